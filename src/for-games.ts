// All of the core that a game's server part may import.
export { Allow } from './access/allow';
export { Calling, IdempotencyKey, Routes } from './access/routes';
export { BattlesModule } from './battles/battles.module';
export { type Encounter } from './battles/commands/encounter';
export { type Roster, RosterOf } from './battles/commands/rosters';
export { BattleListProjection } from './battles/list/battle-list.projection';
export { type BattleHead, LiveBattles } from './battles/live/live-battles';
export { BattleHistory } from './battles/log/battle-history';
export { battleIdOf, BattleLog } from './battles/log/battle-log';
export { parseEnvelope } from './battles/log/replay';
export { AtVersionDto } from './battles/queries/get-battle';
export { AfterDto } from './battles/queries/list-events';
export { BattleReader } from './battles/reading/battle-reader';
export { Stalls } from './battles/stalls/stalls';
export { ContentVersionDto } from './catalogue/browse-content';
export { contentChoiceShape } from './content/content-choice';
export { ContentLibrary } from './content/content-library';
export { ContentModule } from './content/content.module';
export { ErasureModule } from './erasure/erasure.module';
export { Traces } from './erasure/traces';
export { FeedsEvents } from './feed/feed-sources';
export { COMMAND_BODY_LIMIT, TakesBody } from './http/body';
export { Accepts, inEnvelopes, Replies } from './http/documented';
export { CheckedBody, CheckedQuery, IdParam } from './http/parameters';
export { EVENT_STORE, LOGGER, READ_MODELS } from './injection';
export { BackgroundWork } from './operations/background-work';
export { Shutdown } from './operations/shutdown';
export { Erasures } from './projections/erasures';
export { type Batch, type Projection, Projects } from './projections/projector';
export { type Caller, claimOf } from './requests/caller';
export { OpenDto } from './requests/dto';
export { Cursor, Id, MAX_PAGE, PageLimit, Search, Text, TrueOrFalse, WholeNumber } from './requests/fields';
export { type Idempotency, type KeyUse, keyUseOf, requireSameRequest } from './requests/idempotency';
export { type JsonText, pageOfEvents, withEvents } from './requests/json-text';
export { FiltersByMetadata, Metadata, metadataFilterIn, metadataTags } from './requests/metadata';
export {
  accepted,
  invalidField,
  MAX_LISTED,
  notFound,
  Rejection,
  parseOrReject,
  versionConflict,
} from './requests/rejection';
export { ABANDONED, idToCreate } from './secrets/derived-ids';
export { Keyring } from './secrets/keyring';
export { SetupError } from './settings/setup-error';
export { KeyEpochs } from './storage/key-epochs';
export { leaseDue } from './storage/lease-due';
export {
  gone,
  idsOfKind,
  isGone,
  isMarker,
  lastMarker,
  MARKER_TYPES,
  unlessGone,
  type Erased,
} from './storage/markers';
export { batchesOf, type ReadModels } from './storage/read-models';
export { readPages } from './storage/read-stream';
export { insertRows } from './storage/select-rows';
export { retryingConflicts, StreamQueue } from './storage/stream-queue';
export { contains, idStartsWith, textIn } from './storage/text-match';
export { isUuid } from './uuid';
export { Workers } from './workers/workers';
