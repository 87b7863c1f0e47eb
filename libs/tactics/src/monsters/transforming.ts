import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import { newMonster } from './spawning';

/** Makes a monster another of the same tier. What it had beside its kind's own traits and abilities, it keeps. False if it stays as it is. */
export function transform(fight: Fight, monster: Combatant, monsterId: string): boolean {
  const { content } = fight;
  if (monster.monsterId === null || monster.tierId === null || monster.monsterId === monsterId) return false;
  const tier = content.tiers.get(monster.tierId);
  const [former, next] = [content.monsters.get(monster.monsterId), content.monsters.get(monsterId)];
  const was = newMonster(monster, { monster: former, tier });
  const {
    maxHealth,
    attack,
    defense,
    speed,
    initiativeModifier,
    resistances,
    tags,
    abilityIds,
    behavior,
    experienceValue,
  } = newMonster(monster, { monster: next, tier });
  const exchanged = (ids: string[], lost: string[], gained: string[]): string[] => [
    ...new Set([...gained, ...ids.filter((id) => !lost.includes(id))]),
  ];

  const form = {
    monsterId,
    // "Grok the Orc" stays Grok, and a name from the set-up stays whole.
    name: monster.name.replace(former.name, () => next.name),
    health: Math.max(
      1,
      Math.floor((2 * monster.health * maxHealth + monster.maxHealth) / (2 * monster.maxHealth)),
    ),
    maxHealth,
    attack,
    defense,
    speed,
    initiativeModifier,
    resistances,
    tags,
    abilityIds: exchanged(monster.abilityIds, was.abilityIds, abilityIds),
    behavior,
    traitIds: exchanged(monster.traitIds, former.innateTraitIds, next.innateTraitIds),
    experienceValue: monster.summonerId === null ? experienceValue : 0,
  };
  if (!fight.hasRoomToChain(JSON.stringify(form).length)) return false;
  fight.emit({
    type: 'CombatantTransformed',
    data: { combatantId: monster.id, formerName: monster.name, form },
  });
  return true;
}
