import type { ContentReport } from '@skald/engine/rules';
import { resolveAbility } from '../abilities/definition';
import { resolveCombo } from '../combos/definition';
import { checkLevels, resolveClass } from '../heroes/definition';
import { resolveItem } from '../items/definition';
import { resolveLootTable } from '../loot/definition';
import { resolveMonster } from '../monsters/definition';
import { resolveTrait } from '../monsters/trait-definition';
import { resolveStatus } from '../statuses/definition';
import { resolveZone } from '../zones/definition';
import type { TacticsDefinitions } from './definitions';
import { References } from './references';
import type { KnownIds } from './references';

/** Leaves out what is undefined and spells everything one way, so that the rules can trust every reference. */
export function resolveDefinitions(written: TacticsDefinitions, report: ContentReport): TacticsDefinitions {
  const known = knownIdsOf(written);
  const entry = (kind: keyof TacticsDefinitions, id: string | number): References =>
    new References(known, report, { kind, id, path: [] });

  checkLevels(written.levels, (level) => entry('levels', level));
  const abilities = written.abilities.map((ability) =>
    resolveAbility(ability, entry('abilities', ability.id)),
  );
  return {
    ...written,
    abilities,
    // A damage type of the same name takes the place of an alias.
    aliases: written.aliases.filter(
      ({ alias, damageType }) =>
        entry('aliases', alias).defines('damage type', damageType) && known.aliases.has(alias),
    ),
    classes: written.classes.map((heroClass) =>
      resolveClass(heroClass, abilities, entry('classes', heroClass.id)),
    ),
    combos: written.combos.flatMap((combo) => resolveCombo(combo, entry('combos', combo.comboId)) ?? []),
    items: written.items.map((item) => resolveItem(item, entry('items', item.id))),
    lootTables: written.lootTables.map((table) => resolveLootTable(table, entry('lootTables', table.id))),
    monsters: written.monsters.map((monster) => resolveMonster(monster, entry('monsters', monster.id))),
    statuses: written.statuses.map((status) => resolveStatus(status, entry('statuses', status.id))),
    traits: written.traits.map((trait) => resolveTrait(trait, entry('traits', trait.id))),
    zones: written.zones.map((zone) => resolveZone(zone, entry('zones', zone.zoneId))),
  };
}

function knownIdsOf(definitions: TacticsDefinitions): KnownIds {
  const ids = (entries: readonly { id: string }[]): Set<string> => new Set(entries.map(({ id }) => id));
  const damageTypes = ids(definitions.damageTypes);
  const aliases = definitions.aliases.filter(
    ({ alias, damageType }) => !damageTypes.has(alias) && damageTypes.has(damageType),
  );
  return {
    ability: ids(definitions.abilities),
    class: ids(definitions.classes),
    currency: ids(definitions.currencies),
    'damage type': damageTypes,
    item: ids(definitions.items),
    'loot table': ids(definitions.lootTables),
    monster: ids(definitions.monsters),
    resource: ids(definitions.classes.flatMap(({ resources }) => resources)),
    status: ids(definitions.statuses),
    tag: new Set([...definitions.monsters, ...definitions.classes].flatMap(({ tags }) => tags)),
    tier: ids(definitions.tiers),
    trait: ids(definitions.traits),
    zone: new Set(definitions.zones.map(({ zoneId }) => zoneId)),
    aliases: new Map(aliases.map(({ alias, damageType }) => [alias, damageType])),
  };
}
