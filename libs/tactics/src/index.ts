export { tactics, TACTICS_VERSIONS } from './ruleset';
export { TACTICS_LIMITS } from './limits';

export type { TacticsTargets } from './battle/actions';
export type { TacticsCommand } from './battle/commands';
export type { TacticsEvent } from './battle/events';
export type { RefusalCode as TacticsRefusalCode } from './battle/refusals';
export { areAllies } from './battle/roster';
export { zoneSchema } from './battle/state';
export type { Combatant, TacticsState, UnseenCombatant, Zone } from './battle/state';
export { overlooks } from './fog/sight';
export { TERRAIN_SYMBOLS } from './grid/grid';
export type { Cell } from './grid/grid';
export { directionTo } from './grid/shapes';
export type { Direction } from './grid/shapes';
export { movementLeft } from './movement/ground';
export type { TacticsExamination } from './reports/examine';
export { combatantNames } from './reports/names';
export { describeObjective } from './reports/rule-text';
export type { TacticsStatistics } from './reports/statistics';
export type { TacticsSetupRequest } from './setup/request';
export type { TacticsSetup } from './setup/setup';

export type { TacticsOdds } from './odds/odds';
export { namedZoneSchema, withName, zonesOf } from './zones/query';
export type { NamedZone } from './zones/query';

export { TacticsContent } from './content/content';
export type { TacticsDefinitions } from './content/definitions';
export { characterIdsOf, enteringSchema, withCharacters } from './setup/characters';
export type { CharacterEntry } from './setup/characters';

export * from './characters';
export * from './previews';
