import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { CqrsModule } from '@nestjs/cqrs';
import { ContentModule } from '../content/content.module';
import { BattleCommandsController } from './battle-commands.controller';
import { BattleQueriesController } from './battle-queries.controller';
import { Answers } from './commands/answers';
import { BattleService } from './commands/battle.service';
import { CreateBattleHandler } from './commands/create-battle';
import { ForkBattleHandler } from './commands/fork-battle';
import { NewBattles } from './commands/new-battles';
import { RefusedCommands } from './commands/refused-commands';
import { ReplaceTokenHandler } from './commands/replace-token';
import { Rosters } from './commands/rosters';
import { SubmitCommandHandler } from './commands/submit-command';
import { BattleListProjection } from './list/battle-list.projection';
import { ListBattlesHandler } from './list/list-battles';
import { LiveBattles } from './live/live-battles';
import { BattleHistory } from './log/battle-history';
import { BattleLog } from './log/battle-log';
import { Showings } from './log/showings';
import { Snapshots } from './log/snapshots';
import { ExamineCombatantHandler } from './queries/examine-combatant';
import { GetBattleHandler } from './queries/get-battle';
import { GetStatisticsHandler } from './queries/get-statistics';
import { ListActionsHandler } from './queries/list-actions';
import { ListEventsHandler } from './queries/list-events';
import { NarrateBattleHandler } from './queries/narrate-battle';
import { SecretForks } from './reading/audiences';
import { BattleReader } from './reading/battle-reader';
import { Stalls } from './stalls/stalls';
import { BattleStreams } from './stream/battle-streams';
import { OpenStreams } from './stream/open-streams';
import { StoreTail } from './stream/store-tail';
import { ServerTurns } from './turns/server-turns';
import { TurnScheduler } from './turns/turn-scheduler';

const SHARED = [
  BattleLog,
  BattleHistory,
  LiveBattles,
  BattleReader,
  Rosters,
  BattleListProjection,
  Stalls,
  OpenStreams,
  BattleStreams,
  SecretForks,
];
/** What a host's `SkaldService` is made of. */
const EMBEDDED = [
  BattleService,
  CreateBattleHandler,
  GetBattleHandler,
  ListActionsHandler,
  StoreTail,
  RefusedCommands,
];

@Module({
  imports: [CqrsModule, DiscoveryModule, ContentModule],
  controllers: [BattleCommandsController, BattleQueriesController],
  providers: [
    ...SHARED,
    ...EMBEDDED,
    Snapshots,
    Showings,
    Answers,
    NewBattles,
    ServerTurns,
    TurnScheduler,
    SubmitCommandHandler,
    ForkBattleHandler,
    ReplaceTokenHandler,
    ListBattlesHandler,
    ListEventsHandler,
    NarrateBattleHandler,
    GetStatisticsHandler,
    ExamineCombatantHandler,
  ],
  exports: [...SHARED, ...EMBEDDED],
})
export class BattlesModule {}
