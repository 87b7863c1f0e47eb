export { tactics } from './ruleset';
export type { TacticsTypes } from './ruleset';
export { TACTICS_LIMITS } from './limits';

export type { TacticsTargets } from './battle/actions';
export { tacticsCommandSchema } from './battle/commands';
export type { TacticsCommand } from './battle/commands';
export { tacticsEventSchema } from './battle/events';
export type { EventData as TacticsEventData, TacticsEvent } from './battle/events';
export type { RefusalCode as TacticsRefusalCode } from './battle/refusals';
export { tacticsStateSchema, zoneSchema } from './battle/state';
export type { Combatant, TacticsState, Zone } from './battle/state';
export { TERRAIN_SYMBOLS } from './grid/grid';
export type { Cell } from './grid/grid';
export type { TacticsExamination } from './reports/examine';
export type { TacticsStatistics } from './reports/statistics';
export { tacticsSetupRequestSchema } from './setup/request';
export type { TacticsSetupRequest } from './setup/request';
export type { TacticsSetup } from './setup/setup';

export { tacticsOdds, tacticsOddsSchema } from './odds/odds';
export type { TacticsOdds } from './odds/odds';
export { zonesOf } from './zones/query';
export type { ZoneFilter } from './zones/query';

export { TacticsContent } from './content/content';
export type { TacticsDefinitions } from './content/definitions';
export type { ClassDefinition } from './heroes/definition';
export { levelForExperience, maxHealthAt, nextLevelAt } from './heroes/levels';
export { addAmounts, addItems, amountOf, itemStackSchema } from './items/belongings';
export type { ItemStack } from './items/belongings';
export type { ItemDefinition } from './items/definition';
export { EQUIPMENT_SLOTS, equipmentSchema } from './items/equipment';
export type { Equipment, EquipmentSlot } from './items/equipment';
export type { CurrencyDefinition } from './loot/definition';
export { characterIdsIn, characterIdsOf, withCharacters } from './setup/characters';
export type { CharacterEntry, EnteredSetup } from './setup/characters';

export * from './characters';
