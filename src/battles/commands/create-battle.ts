import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import { recordOpening, Seed } from '@skald/engine';
import type { BattleSetup } from '@skald/engine';
import { StoreUnavailable, VersionConflict } from '@skald/event-store';
import { ContentLibrary } from '../../content/content-library';
import type { Idempotency } from '../../requests/idempotency';
import type { JsonText } from '../../requests/json-text';
import { Keyring } from '../../secrets/keyring';
import type { Origin } from '../log/append-note';
import { BattleLog } from '../log/battle-log';
import { noteAfter } from '../log/note-after';
import { newSeed } from '../log/seeds';
import type { CreateBattleDto } from './create-battle.dto';
import { encounterOf } from './encounter';
import type { Encounter } from './encounter';
import { NewBattles } from './new-battles';
import type { StoredBattle } from './new-battles';
import { Rosters } from './rosters';

export class CreateBattle extends Command<JsonText> {
  constructor(
    readonly body: CreateBattleDto,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

@CommandHandler(CreateBattle)
export class CreateBattleHandler implements ICommandHandler<CreateBattle> {
  constructor(
    private readonly newBattles: NewBattles,
    private readonly library: ContentLibrary,
    private readonly rosters: Rosters,
    private readonly log: BattleLog,
    private readonly keyring: Keyring,
  ) {}

  execute(request: CreateBattle): Promise<JsonText> {
    return this.newBattles.create('battle', request.idempotency, async (battleId, requireOpen) => {
      const encounter = await encounterOf(this.library, request.body);
      const roster = this.rosters.of(encounter.ruleset.id);
      const isPractice = request.body.seed !== undefined;
      const setup = await roster.enlist(encounter, isPractice ? undefined : battleId);
      try {
        await requireOpen();
        return await this.start(battleId, encounter, setup, request);
      } catch (error) {
        // After either of these the battle may exist after all, and a retry will find out.
        const mayExist = error instanceof StoreUnavailable || error instanceof VersionConflict;
        if (!isPractice && !mayExist) await roster.withdraw(encounter, battleId);
        throw error;
      }
    });
  }

  private async start(
    battleId: string,
    { ruleset, content }: Encounter,
    setup: BattleSetup,
    { body: { seed: chosen, metadata, turnTimeoutSeconds, lootTimeoutSeconds }, idempotency }: CreateBattle,
  ): Promise<StoredBattle> {
    const practice = chosen !== undefined;
    const { seed, recipe } = newSeed(this.keyring, battleId, practice ? Seed.fromText(chosen) : undefined);
    const { battle, sealed } = recordOpening(
      { ruleset, content, setup, seed, practice, metadata, turnTimeoutSeconds, lootTimeoutSeconds },
      battleId,
      { sender: 'operator', keyHash: idempotency?.keyHash, at: new Date().toISOString() },
      this.keyring.newest.signingKey,
    );
    const origin: Origin = { kind: 'created', seed: recipe };

    await this.library.keep(ruleset, content);
    await this.log.append(sealed, { ...noteAfter(battle, idempotency), origin });
    return { battle, origin };
  }
}
