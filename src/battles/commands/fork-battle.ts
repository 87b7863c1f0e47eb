import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import { advance, DICE_ALGORITHM, NO_HASH, recordOf, seal, Seed } from '@skald/engine';
import type { Battle, BattleFork, ChainHead, Entry, Envelope, SealedEvent, Sending } from '@skald/engine';
import type { Idempotency } from '../../requests/idempotency';
import type { JsonText } from '../../requests/json-text';
import { Keyring } from '../../secrets/keyring';
import { LiveBattles } from '../live/live-battles';
import type { Origin } from '../log/append-note';
import { BattleHistory } from '../log/battle-history';
import { BattleLog } from '../log/battle-log';
import { noteAfter } from '../log/note-after';
import { newSeed } from '../log/seeds';
import type { ForkBattleDto } from './create-battle.dto';
import { NewBattles } from './new-battles';

export class ForkBattle extends Command<JsonText> {
  constructor(
    readonly parentId: string,
    readonly body: ForkBattleDto,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

@CommandHandler(ForkBattle)
export class ForkBattleHandler implements ICommandHandler<ForkBattle> {
  constructor(
    private readonly newBattles: NewBattles,
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly log: BattleLog,
    private readonly keyring: Keyring,
  ) {}

  execute({ parentId, body, idempotency }: ForkBattle): Promise<JsonText> {
    return this.newBattles.create(`fork:${parentId}`, idempotency, async (battleId, requireOpen) => {
      const parent = await this.history.forkPoint(await this.battles.head(parentId), body);
      await requireOpen();
      const chosen = body.seed === undefined ? undefined : Seed.forFork(parent.seedHash, body.seed);
      const { seed, recipe } = newSeed(this.keyring, battleId, chosen);
      const data: BattleFork = {
        parentId,
        parentVersion: parent.version,
        parentHash: parent.hash,
        seedHash: seed.hash(),
        diceAlgorithm: DICE_ALGORITHM,
      };
      const sending: Sending = {
        sender: 'operator',
        keyHash: idempotency?.keyHash,
        at: new Date().toISOString(),
      };
      const forked = {
        type: 'BattleForked',
        data,
        at: sending.at,
        command: recordOf({ type: 'fork' }, sending),
        salt: parent.hasSecrets && seed.saltOf(parent.version + 1),
      };

      const battle: Battle = { ...parent, battleId };
      const origin: Origin = { kind: 'forked', seed: recipe };
      const events = this.logOfFork(parent, battle, forked);
      await this.log.appendInChunks(events, () => ({ ...noteAfter(battle, idempotency), origin }), {
        staged: { fork: true, ...(idempotency && { request: idempotency.fingerprint }) },
      });
      return { battle, origin };
    });
  }

  /** The parent's events in envelopes of the fork's own, then the event that parts them, which moves `fork` on. */
  private async *logOfFork(parent: Battle, fork: Battle, forked: Entry): AsyncGenerator<SealedEvent> {
    // Replayed from the first event, with no snapshot, so that the fork vouches for nothing that was tampered with.
    const replay = this.history.from(parent.battleId);
    let head: ChainHead = { battleId: fork.battleId, version: 0, hash: NO_HASH };
    for await (const page of this.log.pages(parent.battleId, 0, parent.version, { owner: parent.battleId })) {
      for (const stored of page) {
        const sealed = seal(head, replay.push(stored));
        head = sealed;
        yield sealed;
      }
    }
    const last = seal(head, forked);
    advance(replay.ruleset, fork, JSON.parse(last.text) as Envelope);
    yield last;
  }
}
