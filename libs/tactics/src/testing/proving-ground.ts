import { at, hero, monster } from './cast';
import { ability, monsterEntry, withContent, zoneEntry } from './content';

// Plain content to try one mechanic on. Everyone is hit on a 10, and adds nothing to a roll.

/** At (1, 1), with 100 health, 50 mana and a 1d4 punch. */
export const adept = hero('adept');
/** The adept's ally, at (1, 2). */
export const friend = at(1, 2, hero('adept', { id: 'friend' }));
/** At (2, 1), with 20 health and a 1d6 bite. */
export const dummy = monster('dummy');
/** A dummy with the passives under test. */
export const bearer = monster('bearer');
/** A dummy at (9, 9), who keeps the fight going. */
export const bystander = at(9, 9, monster('dummy', { id: 'bystander' }));

type Entries = Parameters<typeof withContent>[0];

export function statusEntry(id: string, fields: object = {}) {
  return { id, name: id, category: 'debuff', duration: 3, ...fields };
}

export const on = (when: string, effects: object[], fields: object = {}) => ({ when, effects, ...fields });
export const onSelf = (effect: object) => ({ ...effect, on: 'self' });
export const pitAt = (x: number, y: number, zoneId = 'pit') => ({ zoneId, position: { x, y } });

export function provingGround({ monsters = [], statuses = [], zones = [], ...entries }: Entries = {}) {
  return withContent({
    ...entries,
    monsters: [monsterEntry('dummy'), ...monsters],
    statuses: [
      statusEntry('branded'),
      statusEntry('cheered', { category: 'buff' }),
      statusEntry('pinned', { preventsMovement: true }),
      statusEntry('numb', { preventsActions: true }),
      statusEntry('unseen', { category: 'buff', untargetable: true, endsOnAttack: true }),
      ...statuses,
    ],
    zones: [
      zoneEntry('pit', { effectType: 'Damage', shape: 'Circle', radius: 0, damageValue: '1d10' }),
      ...zones,
    ],
  });
}

/** The content in which `bearer` has these fields. */
export function bearing(fields: object, { monsters = [], ...entries }: Entries = {}) {
  return provingGround({ ...entries, monsters: [monsterEntry('bearer', fields), ...monsters] });
}

export const triggering = (...triggers: object[]) => bearing({ triggers });

/** The content in which `adept` knows `spell`, which by default is aimed at an enemy and never misses. */
export function casting(
  effects: object[],
  fields: object = {},
  { abilities = [], ...entries }: Entries = {},
) {
  return provingGround({ ...entries, abilities: [ability('spell', 'enemy', effects, fields), ...abilities] });
}
