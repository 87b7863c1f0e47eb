import { Inject, Injectable } from '@nestjs/common';
import { battleStartedSchema } from '@skald/engine';
import type { EventStore, StoredEvent } from '@skald/event-store';
import { LiveBattles } from '../battles/live/live-battles';
import { SecretForks } from '../battles/reading/audiences';
import { BattleTokens } from '../access/battle-tokens';
import { Rosters } from '../battles/commands/rosters';
import { originOn } from '../battles/log/append-note';
import type { Origin } from '../battles/log/append-note';
import { battleStream } from '../battles/log/battle-log';
import { parseEnvelope } from '../battles/log/replay';
import { EVENT_STORE } from '../injection';
import { Erasures } from '../projections/erasures';
import { notFound, Rejection } from '../requests/rejection';
import { gone, isMarker, markerIn } from '../storage/markers';
import { readPages } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';

/** A battle's stream as it is stored, since one that cannot be loaded has to be erasable too. */
interface Survey {
  readonly last: StoredEvent;
  readonly marker: StoredEvent | undefined;
  /** Undefined for the start of a fork or an import that was cut short. */
  readonly origin: Origin | undefined;
  readonly ruleset: string;
  /** Whether it can reward a character. */
  readonly isReal: boolean;
}

export interface ErasedBattle {
  readonly battleId: string;
  readonly hash: string;
  readonly erasedAt: string;
}

/** Decides whether a battle may be erased, and erases it. The read models follow, as they do any event. */
@Injectable()
export class BattleEraser {
  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly erasures: Erasures,
    private readonly rosters: Rosters,
    private readonly battles: LiveBattles,
    private readonly secretForks: SecretForks,
    tokens: BattleTokens,
  ) {
    erasures.handle('battle', (battleId) => tokens.anonymise(battleId));
  }

  /** Only a closed one, and with `hash` only one that ends in it. */
  erase(battleId: string, hash?: string): Promise<ErasedBattle> {
    return this.eraseIf(battleId, async ({ last, marker, origin }) => {
      if (!origin && !marker) throw notFound('battle', battleId);
      if (origin && last.type !== 'BattleClosed') throw notClosed(battleId);
      if (hash !== undefined && hash !== parseEnvelope(last.data)?.hash) {
        throw new Rejection(
          'conflict',
          'log-tampered',
          `battle ${battleId} does not end in the hash ${hash}`,
        );
      }
      if (origin?.kind !== 'created') await this.requireNoLinkToSecrets(battleId);
    });
  }

  /** Also a practice battle or a fork that is still running, since nothing is at stake in one. */
  eraseUnlessAtStake(battleId: string): Promise<ErasedBattle> {
    return this.eraseIf(battleId, (survey) => requireNothingAtStake(battleId, survey));
  }

  /** Throws what `eraseUnlessAtStake` would, and pays what the battle owes. */
  async prepare(battleId: string): Promise<void> {
    const survey = await this.survey(battleId);
    if (isMarker(survey.last)) return;
    requireNothingAtStake(battleId, survey);
    await this.settle(battleId, survey);
  }

  private eraseIf(battleId: string, check: (survey: Survey) => Promise<void> | void): Promise<ErasedBattle> {
    return retryingConflicts(async () => {
      const survey = await this.survey(battleId);
      const { last, marker: earlier } = survey;
      if (isMarker(last)) {
        await this.erasures.finish(last);
        throw gone(last);
      }
      await check(survey);
      await this.settle(battleId, survey);
      const hash = (earlier ? markerIn(earlier).data.hash : parseEnvelope(last.data)?.hash) ?? '';
      const marker = await this.erasures.mark({ kind: 'battle', id: battleId }, last.version, { hash });
      await this.erasures.finish(marker);
      return { battleId, hash, erasedAt: markerIn(marker).at };
    });
  }

  private async requireNoLinkToSecrets(battleId: string): Promise<void> {
    const battle = await this.battles.head(battleId).catch((error: unknown) => {
      if (!(error instanceof Rejection)) throw error;
    });
    const running = battle?.hasSecrets ? await this.secretForks.runningAncestorOf(battle) : undefined;
    if (running === undefined) return;
    const detail = `battle ${battleId} is a fork of ${running}, which has secrets, so it cannot be erased until that has ended`;
    throw new Rejection('refused', 'battle-not-ended', detail);
  }

  private async settle(battleId: string, { ruleset, isReal }: Survey): Promise<void> {
    if (!isReal) return;
    await this.rosters
      .of(ruleset)
      .settle(battleId)
      .catch((error: unknown) => {
        if (!(error instanceof Rejection)) throw error;
        const detail = `battle ${battleId} owes rewards that cannot be paid: ${error.message}`;
        throw new Rejection('refused', 'rewards-unsettled', detail);
      });
  }

  private async survey(battleId: string): Promise<Survey> {
    let [first, last, marker]: (StoredEvent | undefined)[] = [];
    let origin: Origin | undefined;
    for await (const page of readPages(this.store, battleStream(battleId))) {
      for (last of page) {
        if (isMarker(last)) [marker, first, origin] = [last, undefined, undefined];
        else [first, origin] = [first ?? last, origin ?? originOn(last)];
      }
    }
    if (!last) throw notFound('battle', battleId);
    const opening = battleStartedSchema.safeParse(first && parseEnvelope(first.data)).data?.data;
    const isReal = origin?.kind === 'created' && opening?.practice !== true;
    return { last, marker, origin, ruleset: opening?.ruleset ?? '', isReal };
  }
}

function requireNothingAtStake(battleId: string, { isReal, last }: Survey): void {
  if (isReal && last.type !== 'BattleClosed') throw notClosed(battleId);
}

function notClosed(battleId: string): Rejection {
  const detail = `battle ${battleId} is not closed, so it cannot be erased: play it out, or abort it`;
  return new Rejection('refused', 'battle-not-closed', detail);
}
