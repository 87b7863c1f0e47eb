import type { ContentFormat } from '@skald/engine/rules';
import { abilitySchema } from '../abilities/definition';
import type { AbilityDefinition } from '../abilities/definition';
import { comboSchema } from '../combos/definition';
import type { ComboDefinition } from '../combos/definition';
import { damageAliasSchema, damageTypeSchema } from '../damage/definition';
import type { DamageAlias, DamageTypeDefinition } from '../damage/definition';
import { classSchema, levelEntrySchema } from '../heroes/definition';
import type { ClassDefinition, LevelEntry } from '../heroes/definition';
import { itemSchema } from '../items/definition';
import type { ItemDefinition } from '../items/definition';
import { currencySchema, sharedLootTableSchema } from '../loot/definition';
import type { CurrencyDefinition, SharedLootTable } from '../loot/definition';
import { monsterSchema, tierSchema } from '../monsters/definition';
import type { MonsterDefinition, TierDefinition } from '../monsters/definition';
import { resolvedTraitSchema, traitSchema } from '../monsters/trait-definition';
import type { TraitDefinition } from '../monsters/trait-definition';
import { statusSchema } from '../statuses/definition';
import type { StatusDefinition } from '../statuses/definition';
import { zoneDefinitionSchema } from '../zones/definition';
import type { ZoneDefinition } from '../zones/definition';

export type TacticsDefinitions = Readonly<{
  abilities: readonly AbilityDefinition[];
  aliases: readonly DamageAlias[];
  classes: readonly ClassDefinition[];
  combos: readonly ComboDefinition[];
  currencies: readonly CurrencyDefinition[];
  damageTypes: readonly DamageTypeDefinition[];
  items: readonly ItemDefinition[];
  levels: readonly LevelEntry[];
  lootTables: readonly SharedLootTable[];
  monsters: readonly MonsterDefinition[];
  statuses: readonly StatusDefinition[];
  tiers: readonly TierDefinition[];
  traits: readonly TraitDefinition[];
  zones: readonly ZoneDefinition[];
}>;

export const CONTENT_KINDS: ContentFormat<TacticsDefinitions>['kinds'] = {
  abilities: { files: ['abilities.json'], idField: 'id', entry: abilitySchema },
  classes: { files: ['classes.json'], idField: 'id', entry: classSchema },
  combos: { files: ['combos.json'], idField: 'comboId', entry: comboSchema },
  currencies: { files: ['currency.json'], idField: 'id', entry: currencySchema },
  damageTypes: { files: ['damage-types.json'], idField: 'id', entry: damageTypeSchema },
  aliases: {
    files: ['damage-types.json'],
    idField: 'alias',
    entry: damageAliasSchema,
    mapValueField: 'damageType',
  },
  items: { files: ['items.json'], idField: 'id', entry: itemSchema },
  levels: { files: ['levels.json'], idField: 'level', entry: levelEntrySchema },
  monsters: { files: ['monsters.json'], idField: 'id', entry: monsterSchema },
  lootTables: { files: ['monsters.json'], idField: 'id', entry: sharedLootTableSchema },
  statuses: { files: ['statuses.json'], idField: 'id', entry: statusSchema },
  tiers: {
    files: ['tiers.json'],
    idField: 'id',
    entry: tierSchema,
    inherited: ['traitCount', 'generatesUniqueName', 'randomSpawn'],
  },
  traits: { files: ['traits.json'], idField: 'id', entry: traitSchema, resolvedEntry: resolvedTraitSchema },
  zones: { files: ['zones.json'], idField: 'zoneId', entry: zoneDefinitionSchema },
};
