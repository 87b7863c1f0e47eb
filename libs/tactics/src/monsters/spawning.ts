import { pick } from '@skald/engine/rules';
import type { Dice } from '@skald/engine/rules';
import { INNATE_HEALING } from '../abilities/definition';
import { drawByWeight, drawSeveral } from '../battle/rolls';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { scale } from '../damage/arithmetic';
import { newCombatant } from '../setup/new-combatant';
import type { Placement } from '../setup/new-combatant';
import type { MonsterDefinition, NameGenerator, TierDefinition } from './definition';

const DEFAULT_NAMES: NameGenerator = {
  prefixes: ['Gr', 'Kr', 'Th', 'Vr', 'Sn', 'M', 'Z', 'Br'],
  suffixes: ['ok', 'ag', 'ash', 'ul', 'ek', 'orn'],
  titleFormat: '{0} the {1}',
};

export interface Breed {
  readonly monster: MonsterDefinition;
  readonly tier: TierDefinition;
}

/** The monsters that a random member may turn out to be. */
export function spawnableMonsters(content: TacticsContent, tag?: string): MonsterDefinition[] {
  return content.monsters.all.filter(
    (monster) =>
      monster.spawnWeight > 0 &&
      (tag === undefined || monster.tags.includes(tag)) &&
      spawnableTiers(content, monster).length > 0,
  );
}

function spawnableTiers(content: TacticsContent, { possibleTiers }: MonsterDefinition): TierDefinition[] {
  return possibleTiers
    .map((id) => content.tiers.get(id))
    .filter((tier) => tier.randomSpawn && tier.spawnWeight > 0);
}

export function drawBreed(dice: Dice, content: TacticsContent, tag?: string): Breed {
  const monster = drawByWeight(dice, spawnableMonsters(content, tag), ({ spawnWeight }) => spawnWeight);
  return {
    monster,
    tier: drawByWeight(dice, spawnableTiers(content, monster), ({ spawnWeight }) => spawnWeight),
  };
}

export function drawTraitIds(dice: Dice, { monster, tier }: Breed): string[] {
  const { innateTraitIds, possibleTraits } = monster;
  const drawable = possibleTraits.filter((id) => !innateTraitIds.includes(id));
  return [...innateTraitIds, ...drawSeveral(dice, drawable, tier.traitCount, () => 1)];
}

export function drawName(dice: Dice, { monster, tier }: Breed): string {
  const name = tier.namePrefix === undefined ? monster.name : `${tier.namePrefix} ${monster.name}`;
  if (!tier.generatesUniqueName) return name;
  const { prefixes, suffixes, titleFormat } = monster.nameGenerator ?? DEFAULT_NAMES;
  const given = pick(dice, prefixes) + pick(dice, suffixes);
  return titleFormat.replace(/\{([01])\}/g, (_, index) => (index === '0' ? given : name));
}

export function newMonster(placement: Placement, { monster, tier }: Breed): Combatant {
  const maxHealth = Math.max(1, scale(monster.baseHealth, tier.healthMultiplier));
  return Object.assign(newCombatant('monster', placement), {
    health: maxHealth,
    maxHealth,
    attack: scale(monster.baseAttack, tier.attackMultiplier),
    defense: scale(monster.baseDefense, tier.defenseMultiplier),
    speed: monster.speed,
    initiativeModifier: monster.initiativeModifier,
    resistances: { ...monster.baseResistances },
    tags: [...monster.tags],
    abilityIds: monster.canHeal ? [...monster.abilityIds, INNATE_HEALING] : [...monster.abilityIds],
    monsterId: monster.id,
    tierId: tier.id,
    color: tier.color,
    behavior: monster.aiBehavior,
    experienceValue: scale(monster.baseExperienceValue, tier.experienceMultiplier),
  });
}
