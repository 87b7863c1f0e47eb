import { compileDice, Refusal, suggestName } from '@skald/engine/rules';
import type { DiceExpression } from '@skald/engine/rules';
import type { AbilityDefinition } from '../abilities/definition';
import type { ComboDefinition } from '../combos/definition';
import type { ClassDefinition, LevelEntry } from '../heroes/definition';
import type { ItemDefinition } from '../items/definition';
import type { CurrencyDefinition, SharedLootTable } from '../loot/definition';
import type { MonsterDefinition, TierDefinition } from '../monsters/definition';
import type { TraitDefinition } from '../monsters/trait-definition';
import { hasPassives } from '../passives/definition';
import type { Passives } from '../passives/definition';
import type { StatusDefinition } from '../statuses/definition';
import type { Switches } from '../switches';
import type { Moment, Trigger } from '../triggers/definition';
import type { ZoneDefinition } from '../zones/definition';
import type { TacticsDefinitions } from './definitions';

/** The entries of one kind, by id. */
export class ContentTable<Entry> {
  private readonly byId: ReadonlyMap<string, Entry>;

  constructor(
    private readonly noun: string,
    readonly all: readonly Entry[],
    idOf: (entry: Entry) => string,
  ) {
    this.byId = new Map(all.map((entry) => [idOf(entry), entry]));
  }

  find(id: string): Entry | undefined {
    return this.byId.get(id);
  }

  /** For an id that has been checked: one from resolved content, or from a battle's state. */
  get(id: string): Entry {
    const entry = this.byId.get(id);
    if (entry === undefined) throw new RangeError(`The content has no ${this.noun} "${id}"`);
    return entry;
  }

  /** For an id that a client sent. */
  lookUp<Code extends string>(id: string, code: Code): Entry | Refusal<Code> {
    const wanted = id.toLowerCase();
    return (
      this.byId.get(wanted) ??
      new Refusal(code, `there is no ${this.noun} "${id}"${suggestName(wanted, this.byId.keys())}`)
    );
  }
}

/** The triggers and passives of one entry, with what it is. */
export interface Feature extends Passives {
  readonly source: 'class' | 'monster' | 'trait' | 'item' | 'status';
  readonly sourceId: string;
  readonly name: string;
}

/** Resolved content, as the rules read it. */
export class TacticsContent {
  readonly abilities: ContentTable<AbilityDefinition>;
  readonly classes: ContentTable<ClassDefinition>;
  readonly combos: ContentTable<ComboDefinition>;
  readonly currencies: ContentTable<CurrencyDefinition>;
  readonly items: ContentTable<ItemDefinition>;
  readonly lootTables: ContentTable<SharedLootTable>;
  readonly monsters: ContentTable<MonsterDefinition>;
  readonly statuses: ContentTable<StatusDefinition>;
  readonly tiers: ContentTable<TierDefinition>;
  readonly traits: ContentTable<TraitDefinition>;
  readonly zones: ContentTable<ZoneDefinition>;
  /** Each damage type under its id and under each of its aliases. */
  readonly damageTypes: ContentTable<{ readonly spelling: string; readonly id: string }>;
  /** From level 1, without gaps. */
  readonly levels: readonly LevelEntry[];
  /** By id, and only the entries that have any. */
  readonly features: Readonly<Record<Feature['source'], ReadonlyMap<string, Feature>>>;
  /** The moments that any trigger waits for. Like `hasAuras`, it spares the rules a search of the board. */
  readonly moments: ReadonlySet<Moment>;
  readonly hasAuras: boolean;
  private readonly parsedDice = new Map<string, DiceExpression>();

  constructor(
    definitions: TacticsDefinitions,
    readonly switches: Switches,
  ) {
    const idOf = ({ id }: { id: string }): string => id;
    this.abilities = new ContentTable('ability', definitions.abilities, idOf);
    this.classes = new ContentTable('class', definitions.classes, idOf);
    this.combos = new ContentTable('combo', definitions.combos, ({ comboId }) => comboId);
    this.currencies = new ContentTable('currency', definitions.currencies, idOf);
    this.items = new ContentTable('item', definitions.items, idOf);
    this.lootTables = new ContentTable('loot table', definitions.lootTables, idOf);
    this.monsters = new ContentTable('monster', definitions.monsters, idOf);
    this.statuses = new ContentTable('status', definitions.statuses, idOf);
    this.tiers = new ContentTable('tier', definitions.tiers, idOf);
    this.traits = new ContentTable('trait', definitions.traits, idOf);
    this.zones = new ContentTable('zone', definitions.zones, ({ zoneId }) => zoneId);
    this.levels = definitions.levels;
    this.features = {
      class: featuresIn('class', definitions.classes),
      monster: featuresIn('monster', definitions.monsters),
      trait: featuresIn('trait', definitions.traits),
      item: featuresIn('item', definitions.items),
      status: featuresIn('status', definitions.statuses),
    };
    const features = Object.values(this.features).flatMap((byId) => [...byId.values()]);
    const triggers = features.flatMap((feature) => feature.triggers ?? []);
    this.moments = new Set(triggers.map(({ when }) => when));
    this.hasAuras = features.some(({ aura }) => aura);
    const spellings = [
      ...damageTypesIn(definitions, triggers).map((id) => ({ spelling: id, id })),
      ...definitions.aliases.map(({ alias, damageType }) => ({ spelling: alias, id: damageType })),
    ];
    this.damageTypes = new ContentTable('damage type', spellings, ({ spelling }) => spelling);
  }

  /** Notation was checked when the content loaded, and is parsed once. */
  dice(notation: string): DiceExpression {
    let parsed = this.parsedDice.get(notation);
    if (!parsed) this.parsedDice.set(notation, (parsed = compileDice(notation)));
    return parsed;
  }
}

function featuresIn(
  source: Feature['source'],
  entries: readonly (Passives & { id: string; name: string })[],
): Map<string, Feature> {
  return new Map(
    entries
      .filter(hasPassives)
      .map(({ id, name, triggers, modifiers, aura, statusImmunities, grantsAbilityIds }) => [
        id,
        { source, sourceId: id, name, triggers, modifiers, aura, statusImmunities, grantsAbilityIds },
      ]),
  );
}

/** Those that are defined, and those that stand as their own because something deals them. */
function damageTypesIn(definitions: TacticsDefinitions, triggers: readonly Trigger[]): string[] {
  const { abilities, combos, damageTypes, items, monsters, statuses, zones } = definitions;
  const effects = [...abilities, ...triggers, ...items.flatMap(({ use }) => use ?? [])].flatMap(
    (action) => action.effects,
  );
  const dealers = [
    ...[items, monsters, statuses, zones].flat(),
    ...effects.filter((effect) => effect.type === 'damage'),
    ...combos.flatMap(({ bonusEffects }) => bonusEffects),
  ];
  return [
    ...new Set([
      ...damageTypes.map(({ id }) => id),
      ...dealers.flatMap(({ damageType }) => damageType ?? []),
    ]),
  ];
}
