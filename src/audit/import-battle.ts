import { Inject } from '@nestjs/common';
import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import { battleEndedSchema, isStorable, Rulesets, textOfEnvelope, verifyExport } from '@skald/engine';
import type { BattleExport, Envelope, SealedEvent, Trust, Verification } from '@skald/engine';
import { MAX_APPEND_BYTES } from '@skald/event-store';
import type { EventStore } from '@skald/event-store';
import { noteOn } from '../battles/log/append-note';
import { BattleLog } from '../battles/log/battle-log';
import { writeContentText } from '../content/stored-content';
import { EVENT_STORE } from '../injection';
import { Erasures } from '../projections/erasures';
import { accepted, Rejection } from '../requests/rejection';
import { markerIn, unlessGone } from '../storage/markers';
import { retryingConflicts } from '../storage/stream-queue';
import { isUuid } from '../uuid';

/** Leaves room in an append for the event's type and note. */
const MAX_EVENT_BYTES = MAX_APPEND_BYTES - 512;

export interface ImportedBattle {
  readonly battleId: string;
  readonly version: number;
  /** False when the store had it already. */
  readonly isNew: boolean;
  readonly verification: Verification;
}

export class ImportBattle extends Command<ImportedBattle> {
  constructor(
    readonly file: BattleExport,
    readonly trust: Trust,
  ) {
    super();
  }
}

@CommandHandler(ImportBattle)
export class ImportBattleHandler implements ICommandHandler<ImportBattle> {
  constructor(
    private readonly log: BattleLog,
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly rulesets: Rulesets,
    private readonly erasures: Erasures,
  ) {}

  async execute({ file, trust }: ImportBattle): Promise<ImportedBattle> {
    const { verification, content } = verifyExport(this.rulesets, file, trust);
    if (!verification.ok) {
      throw refused('not-verified', `it fails verification: ${String(verification.reason)}`);
    }
    const envelopes = file.events as readonly Envelope[];
    const last = envelopes.at(-1);
    if (last?.type !== 'BattleClosed') {
      throw refused('battle-not-closed', 'only a closed battle can be imported');
    }
    const { battleId, version } = last;
    if (!isUuid(battleId)) throw refused('foreign-file', 'its battle id is not one that Skald gives');
    JSON.stringify(envelopes, requireStorable);

    const events = envelopes.map((envelope): SealedEvent => ({
      ...envelope,
      text: textOfEnvelope(envelope),
    }));
    // Found only when appending, this would leave the chunks before it behind.
    const oversized = events.find(({ text }) => Buffer.byteLength(text) > MAX_EVENT_BYTES);
    if (oversized) throw refused('foreign-file', `its event ${oversized.version} is too large to be stored`);
    const ending = battleEndedSchema.parse(envelopes.find(({ type }) => type === 'BattleEnded'));
    const { winner, winners } = ending.data;
    const origin = { kind: 'imported', winner, ...(winners && { winners }) } as const;
    const isNew = await retryingConflicts(async () => {
      const base = await this.baseFor(last);
      if (await this.isStored(battleId, events).catch(unlessGone)) return false;
      await writeContentText(this.store, accepted(content));
      await this.log.appendInChunks(events, () => ({ origin }), { staged: {}, base });
      return true;
    });
    return { battleId, version, isNew, verification };
  }

  /** The version that the battle's events go after: 0, or that of its marker if it was erased. */
  private async baseFor({ battleId, hash }: Envelope): Promise<number> {
    const marker = await this.log.markerOf(battleId);
    if (!marker) return 0;
    const erasedAt = markerIn(marker).data.hash;
    if (erasedAt !== hash) {
      const detail = `battle ${battleId} was erased at the hash ${String(erasedAt)}, and the file ends in ${hash}`;
      throw refused('battle-exists', detail);
    }
    await this.erasures.finish(marker);
    return marker.version;
  }

  /** False when the store has none of the battle, or only the start of an import of these same events. */
  private async isStored(battleId: string, events: readonly SealedEvent[]): Promise<boolean> {
    let version = 0;
    let isStaged = true;
    let isSame = true;
    for await (const page of this.log.pages(battleId)) {
      for (const stored of page) {
        version = stored.version;
        isSame &&= stored.data === events[version - 1]?.text;
        isStaged = noteOn(stored)?.staged === true;
      }
    }
    if (isSame && (isStaged || version === events.length)) return !isStaged;
    throw refused('battle-exists', `the store has a battle ${battleId} whose events differ from the file's`);
  }
}

function requireStorable(key: string, value: unknown): unknown {
  if (isStorable(key) && (typeof value !== 'string' || isStorable(value))) return value;
  throw refused('foreign-file', 'it holds a NUL or half of a surrogate pair, which Skald never writes');
}

function refused(code: string, detail: string): Rejection {
  return new Rejection('refused', code, detail);
}
