import type { ContentReport } from '@skald/engine/rules';
import { resolveAbility } from '../abilities/definition';
import { resolveCombo } from '../combos/definition';
import { checkLevels, resolveClass } from '../heroes/definition';
import { resolveItem } from '../items/definition';
import { resolveLootTable } from '../loot/definition';
import { resolveMonster } from '../monsters/definition';
import { resolveTrait } from '../monsters/trait-definition';
import { resolvePassives } from '../passives/definition';
import type { Passives } from '../passives/definition';
import { resolveStatus } from '../statuses/definition';
import { resolveZone } from '../zones/definition';
import type { TacticsDefinitions } from './definitions';
import { withEssentials } from './essentials';
import { References } from './references';
import type { KnownIds } from './references';

/** Leaves out what is undefined and spells everything one way, so that the rules can trust every reference. */
export function resolveDefinitions(given: TacticsDefinitions, report: ContentReport): TacticsDefinitions {
  const written = withEssentials(given);
  const known = knownIdsOf(written);
  const entry = (kind: keyof TacticsDefinitions, id: string | number): References =>
    new References(known, report, { kind, id, path: [] });
  const bearers = <Entry extends Passives & { id: string }>(
    kind: keyof TacticsDefinitions,
    entries: readonly Entry[],
    resolve: (entry: Entry, references: References) => Entry,
  ): Entry[] => entries.map((one) => resolvePassives(resolve(one, entry(kind, one.id)), entry(kind, one.id)));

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
    classes: bearers('classes', written.classes, (heroClass, references) =>
      resolveClass(heroClass, abilities, references),
    ),
    combos: written.combos.flatMap((combo) => resolveCombo(combo, entry('combos', combo.comboId)) ?? []),
    items: bearers('items', written.items, resolveItem),
    lootTables: written.lootTables.map((table) => resolveLootTable(table, entry('lootTables', table.id))),
    monsters: bearers('monsters', written.monsters, resolveMonster),
    statuses: bearers('statuses', written.statuses, resolveStatus),
    traits: bearers('traits', written.traits, resolveTrait),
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
    selfAimed: ids(definitions.abilities.filter(({ target }) => target === 'self')),
    aliases: new Map(aliases.map(({ alias, damageType }) => [alias, damageType])),
  };
}
