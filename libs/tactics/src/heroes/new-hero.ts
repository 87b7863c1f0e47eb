import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { copyOfCell } from '../grid/grid';
import { addAmounts } from '../items/belongings';
import { EQUIPMENT_SLOTS } from '../items/equipment';
import { newCombatant } from '../setup/new-combatant';
import type { HeroMember } from '../setup/setup';
import { abilityIdsAt, maxHealthAt } from './levels';

/** A hero as its class and level make it, before its equipment counts. */
export function newHero(content: TacticsContent, teamId: string, member: HeroMember): Combatant {
  const heroClass = content.classes.get(member.classId);
  const maxHealth = maxHealthAt(heroClass, member.level);
  const placement = { id: member.id, teamId, name: member.name, position: copyOfCell(member.position) };
  return Object.assign(newCombatant('hero', placement), {
    health: maxHealth,
    maxHealth,
    defense: heroClass.defense,
    might: heroClass.might,
    finesse: heroClass.finesse,
    speed: heroClass.speed,
    initiativeModifier: heroClass.finesse,
    resistances: { ...heroClass.resistances },
    tags: [...heroClass.tags],
    abilityIds: abilityIdsAt(heroClass, member.level),
    classId: heroClass.id,
    level: member.level,
    characterId: member.characterId ?? null,
    equipment: { ...member.equipment },
    resources: heroClass.resources.map(({ id, max }) => ({ resourceId: id, current: max, max })),
    items: member.items.map((stack) => ({ ...stack })),
  });
}

/** Equipment cannot change during a battle, so what it adds is added once, in place. */
export function equip(content: TacticsContent, hero: Combatant): Combatant {
  for (const slot of EQUIPMENT_SLOTS) {
    const itemId = hero.equipment[slot];
    if (itemId === undefined) continue;
    const { stats, resistances } = content.items.get(itemId);
    hero.attack += stats.attack;
    hero.defense += stats.defense;
    hero.might += stats.might;
    hero.finesse += stats.finesse;
    hero.initiativeModifier += stats.finesse;
    hero.speed += stats.speed;
    hero.resistances = addAmounts(hero.resistances, resistances);
  }
  return hero;
}
