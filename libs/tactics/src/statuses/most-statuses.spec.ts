import { TACTICS_LIMITS } from '../limits';
import {
  ability,
  at,
  endTurn,
  event,
  given,
  hero,
  laying,
  move,
  ogre,
  rolling,
  status,
  useAbility,
  withContent,
  zoneEntry,
} from '../testing';

const limit = TACTICS_LIMITS.statuses;
const adept = hero('adept');
const marks = Array.from({ length: limit }, (_, i) => `mark-${i}`);
const hexes = Array.from({ length: limit / 5 }, (_, i) =>
  ability(
    `hex-${i}`,
    'enemy',
    marks.slice(5 * i, 5 * i + 5).map((id) => status(id)),
  ),
);
const content = withContent({
  statuses: marks.map((id) => ({ id, name: id, category: 'debuff', duration: 100, stacking: 'stack' })),
  abilities: [
    ...hexes,
    ability('slow', 'enemy', [status('slowed', { chance: 0.5 })]),
    ability('swap', 'enemy', [{ type: 'remove-status', statusId: 'mark-0' }, status('slowed')]),
    laying('mire'),
    laying('snare'),
  ],
  zones: [
    zoneEntry('mire', { effectType: 'Debuff', statusEffectId: 'slowed' }),
    zoneEntry('snare', { effectType: 'Terrain', statusEffectId: 'entangled' }),
  ],
});
const laden = () =>
  given(adept, at(5, 5, ogre), content).afterTurns(...hexes.map(({ id }) => useAbility(id, ogre)));

describe('a combatant that bears the most statuses', () => {
  it('resists another with no roll, and the log says why', () => {
    const scene = laden()
      .when(useAbility('slow', ogre))
      .then(event('StatusResisted', { statusId: 'slowed', limit }));
    expect(scene.statusesOf(ogre)).toEqual(marks);
    expect(scene.log).toContain('Slowed does not land on Orc (nobody bears more than 50 statuses).');
  });

  it('still stacks those that it has', () => {
    laden()
      .when(useAbility('hex-0', ogre))
      .then(...marks.slice(0, 5).map((statusId) => event('StatusApplied', { statusId, stacks: 2 })));
  });

  it('takes another once one has gone', () => {
    laden()
      .when(useAbility('swap', ogre))
      .then(event('StatusApplied', { statusId: 'slowed' }));
  });

  it('takes what a zone holds, which nothing can make outlast the zone', () => {
    laden()
      .after(useAbility('mire', { x: 5, y: 5 }))
      .then(event('StatusApplied', { statusId: 'slowed' }))
      .untilTurnOf(adept)
      .when(useAbility('slow', ogre))
      .then(event('StatusResisted', { limit }));
  });

  it("resists a Terrain zone's status, and so walks on", () => {
    const scene = laden()
      .after(useAbility('snare', { x: 7, y: 5 }), endTurn)
      .when(move(8, 5), rolling({ d20: [1] }))
      .then(event('StatusResisted', { statusId: 'entangled', limit }));
    expect(scene.of(ogre).position).toEqual({ x: 8, y: 5 });
  });
});
