// What another Nest application needs. It loads neither Fastify nor Skald's own server.
export { isSkaldRoute } from './access/routes';
export { type Stall } from './battles/stalls/stall';
export {
  type SkaldAsyncOptions,
  SkaldModule,
  type SkaldOptions,
  type SkaldRouting,
} from './embedding/skald.module';
export {
  type BattleView,
  type Answer,
  type CommandOptions,
  type CreatedBattle,
  type NewBattle,
  SkaldService,
} from './embedding/skald.service';
export { skaldOpenApi } from './openapi/openapi';
export { Rejection, type RejectionKind } from './requests/rejection';
