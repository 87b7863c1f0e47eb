import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { BattleVerifier, Landmarks, Refusal, Rulesets, UnknownRules } from '@skald/engine';
import type { PinnedContent, Trust, Verification } from '@skald/engine';
import { noteOn } from '../battles/log/append-note';
import type { Origin } from '../battles/log/append-note';
import { BattleLog } from '../battles/log/battle-log';
import { parseEnvelope } from '../battles/log/replay';
import { seedOf } from '../battles/log/seeds';
import { ContentLibrary } from '../content/content-library';
import { ABANDONED } from '../http/ids';
import { notFound } from '../http/problem';
import { Keyring } from '../secrets/keyring';
import { StoreCheck } from './store-check';

export class VerifyBattle extends Query<Verification> {
  constructor(
    readonly battleId: string,
    readonly trust: Trust = {},
  ) {
    super();
  }
}

interface Survey {
  readonly landmarks: Landmarks;
  readonly origin: Origin | undefined;
  readonly version: number;
}

/** Reads the store and nothing else (no cache, no snapshot), so that it judges what is really there. */
@QueryHandler(VerifyBattle)
export class VerifyBattleHandler implements IQueryHandler<VerifyBattle> {
  constructor(
    private readonly log: BattleLog,
    private readonly library: ContentLibrary,
    private readonly rulesets: Rulesets,
    private readonly keyring: Keyring,
  ) {}

  async execute({ battleId, trust }: VerifyBattle): Promise<Verification> {
    const { landmarks, origin, version } = await this.survey(battleId);
    const verifier = new BattleVerifier({
      rulesets: this.rulesets,
      battleId,
      landmarks,
      content: await this.contentOf(landmarks),
      secretSeed: origin && seedOf(this.keyring, battleId, origin),
      trustedKeys: trust.trustedKeys ?? this.keysFor(origin, landmarks),
      receipts: trust.receipts,
    });
    const storeCheck = new StoreCheck(this.keyring);
    for await (const page of this.log.pages(battleId, 0, version)) {
      for (const stored of page) {
        const envelope = parseEnvelope(stored.data);
        verifier.push(envelope);
        storeCheck.push(stored, envelope);
      }
    }
    return verifier.finish([storeCheck.result()]);
  }

  private async survey(battleId: string): Promise<Survey> {
    const landmarks = new Landmarks();
    let origin: Origin | undefined;
    let version = 0;
    let isStaged = false;
    for await (const page of this.log.pages(battleId)) {
      for (const stored of page) {
        if (stored.type === ABANDONED) throw notFound('battle', battleId);
        if (Landmarks.includes(stored.type)) landmarks.note(parseEnvelope(stored.data), stored.version);
        version = stored.version;
        if (origin) continue;
        const note = noteOn(stored);
        origin = note?.origin;
        isStaged = note?.staged === true;
      }
    }
    if (version === 0 || isStaged) throw notFound('battle', battleId);
    return { landmarks, origin, version };
  }

  private async contentOf({ opening }: Landmarks): Promise<PinnedContent | Refusal> {
    if (!opening) return new Refusal('bad-content', 'the log names no content');
    try {
      return await this.library.stored(this.rulesets.pinnedBy(opening), opening.contentHash);
    } catch (error) {
      if (error instanceof UnknownRules) return new Refusal('unknown-rules', error.message);
      throw error;
    }
  }

  /** An import was signed elsewhere. Unless its signer is trusted here, the result says that it was not checked. */
  private keysFor(origin: Origin | undefined, { signer }: Landmarks): readonly string[] | undefined {
    const { trustedKeys } = this.keyring;
    return origin?.kind === 'imported' && !trustedKeys.includes(signer ?? '') ? undefined : trustedKeys;
  }
}
