// `skald/nest`: Skald inside another Nest application.
export {
  type BattleView,
  type Answer,
  type CommandOptions,
  type CreatedBattle,
  isSkaldRoute,
  type NewBattle,
  Rejection,
  type RejectionKind,
  type SkaldAsyncOptions,
  SkaldModule,
  skaldOpenApi,
  type SkaldOptions,
  type SkaldRouting,
  SkaldService,
  type Stall,
} from '@skald/server/for-hosts';
export { TacticsModule } from '@skald/tactics-server';
export { WargameModule } from '@skald/wargame-server';
