import { Inject, Injectable } from '@nestjs/common';
import { isBotsTurn } from '@skald/engine';
import type { Battle } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { BattleTokens } from '../../access/battle-tokens';
import { EVENT_STORE } from '../../injection';
import { requireSameRequest } from '../../requests/idempotency';
import type { Idempotency } from '../../requests/idempotency';
import { withState } from '../../requests/json-text';
import type { JsonText } from '../../requests/json-text';
import { idToCreate } from '../../secrets/derived-ids';
import { Keyring } from '../../secrets/keyring';
import { KeyEpochs } from '../../storage/key-epochs';
import { retryingConflicts } from '../../storage/stream-queue';
import { LiveBattles } from '../live/live-battles';
import { noteOn } from '../log/append-note';
import type { Origin } from '../log/append-note';
import { BattleHistory } from '../log/battle-history';
import { BattleLog, battleStream } from '../log/battle-log';
import { Answers } from './answers';
import type { Answer } from './answers';

export interface StoredBattle {
  readonly battle: Battle;
  readonly origin: Origin;
}

/** Stores a battle under this id. It calls `requireOpen` once nothing is left that could refuse it. */
type Write = (battleId: string, requireOpen: () => Promise<void>) => Promise<StoredBattle>;

/** What creating and forking share: the id, the retry that meets its first try, the bots' first turns and the reply. */
@Injectable()
export class NewBattles {
  constructor(
    @Inject(EVENT_STORE) readonly store: EventStore,
    readonly keyring: Keyring,
    private readonly log: BattleLog,
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly answers: Answers,
    private readonly tokens: BattleTokens,
    private readonly epochs: KeyEpochs,
  ) {}

  /** `scope` is what an idempotency key is unique within. */
  create(scope: string, idempotency: Idempotency | undefined, write: Write): Promise<JsonText> {
    return this.epochs.decideFinally(idempotency, (current) => this.createOnce(scope, current, write));
  }

  private async createOnce(
    scope: string,
    idempotency: Idempotency | undefined,
    write: Write,
  ): Promise<JsonText> {
    const requireOpen = (): Promise<void> => this.epochs.requireOpen(idempotency);
    const { id, earlier, stored } = await retryingConflicts(async () => {
      const { id, first } = await idToCreate(this, { streamOf: battleStream, scope }, idempotency);
      const earlier = first && idempotency && (await this.originAppendOf(id, idempotency));
      return earlier
        ? { id, earlier: { ...earlier, idempotency } }
        : { id, stored: await write(id, requireOpen) };
    });
    if (earlier) {
      return this.reply(
        id,
        earlier.origin,
        await this.answers.repeat(id, earlier.version, earlier.idempotency),
      );
    }

    const { battle, origin } = stored;
    const own: Answer = {
      version: battle.version,
      hash: battle.hash,
      events: [],
      botsPending: isBotsTurn(battle),
    };
    // Written out before the cache has the battle, where other requests may play on.
    const reply = own.botsPending ? undefined : this.replyText(battle, origin, own);
    this.battles.adopt(battle, origin);
    return reply ?? this.reply(id, origin, await this.answers.withBotTurns(id, own));
  }

  /** The end of the append that made the stream a battle. Undefined when an earlier try at a fork stopped before it. */
  private async originAppendOf(
    battleId: string,
    idempotency: Idempotency,
  ): Promise<{ version: number; origin: Origin } | undefined> {
    for await (const page of this.log.pages(battleId)) {
      for (const event of page) {
        const note = noteOn(event);
        if (note) requireSameRequest(idempotency, note.request);
        if (note?.origin) return { version: event.version, origin: note.origin };
      }
    }
    return undefined;
  }

  private async reply(battleId: string, origin: Origin, answer: Answer): Promise<JsonText> {
    const current = await this.battles.use(battleId, ({ battle }) =>
      battle.version === answer.version ? this.replyText(battle, origin, answer) : undefined,
    );
    return (
      current ?? this.replyText((await this.history.seek(battleId, answer.version)).battle, origin, answer)
    );
  }

  private replyText(
    { battleId, teams, practice, state }: Battle,
    origin: Origin,
    { version, botsPending }: Answer,
  ): JsonText {
    const secretId = origin.kind === 'imported' ? this.keyring.newest.id : origin.seed.secretId;
    const seats = teams
      .filter(({ controller }) => controller === 'client')
      .map(({ id }) => [id, this.tokens.mint(secretId, battleId, id)] as const);
    const spectatorToken = this.tokens.mint(secretId, battleId, undefined);
    return withState({
      battleId,
      version,
      practice,
      botsPending,
      seats: Object.fromEntries(seats),
      spectatorToken,
      state,
    });
  }
}
