import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { addAmounts } from '../items/belongings';
import { EQUIPMENT_SLOTS } from '../items/equipment';
import { newCombatant } from '../setup/new-combatant';
import type { HeroMember } from '../setup/setup';
import { abilityIdsAt, maxHealthAt } from './levels';

/** A hero as its class and level make it, before its equipment counts. */
export function newHero(content: TacticsContent, teamId: string, member: HeroMember): Combatant {
  const heroClass = content.classes.get(member.classId);
  const maxHealth = maxHealthAt(heroClass, member.level);
  return {
    ...newCombatant('hero', { id: member.id, teamId, name: member.name, position: { ...member.position } }),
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
  };
}

/** Equipment cannot change during a battle, so what it adds is added once. */
export function withEquipment(content: TacticsContent, hero: Combatant): Combatant {
  const equipped = { ...hero };
  for (const itemId of EQUIPMENT_SLOTS.flatMap((slot) => hero.equipment[slot] ?? [])) {
    const { stats, resistances } = content.items.get(itemId);
    equipped.attack += stats.attack;
    equipped.defense += stats.defense;
    equipped.might += stats.might;
    equipped.finesse += stats.finesse;
    equipped.initiativeModifier += stats.finesse;
    equipped.speed += stats.speed;
    equipped.resistances = addAmounts(equipped.resistances, resistances);
  }
  return equipped;
}
