import { tactics } from '../ruleset';
import {
  adept,
  but,
  casting,
  defend,
  dummy,
  endTurn,
  event,
  given,
  rolling,
  statusEntry,
  useAbility,
} from '../testing';

const spell = useAbility('spell', dummy);
const listed = ({ state, content }) => tactics.actions(state, content).actions;
const offers = (scene) =>
  listed(scene).some((action) => 'abilityId' in action && action.abilityId === 'spell');

it('an ability with `uses` is used that many times a battle', () => {
  const scene = given(adept, dummy, casting([], { uses: 2 })).afterTurns(spell);
  scene
    .when(spell)
    .then(event('AbilityUsed', { usesLeft: 0 }))
    .untilTurnOf(adept);
  expect(offers(scene)).toBe(false);
  scene.when(spell).thenRefused('no-uses-left');
});

it('an ability with `recharge` is ready again on that or more on a d6, as a turn starts', () => {
  const scene = given(adept, dummy, casting([], { recharge: 5 })).after(spell, endTurn);
  scene.when(endTurn, rolling({ d6: [4] })).then(event('RechargeRolled', { recharged: false }));
  expect(offers(scene)).toBe(false);
  scene.when(spell).thenRefused('recharging');
  scene.after(endTurn).when(endTurn, rolling({ d6: [5] }));
  expect(offers(scene)).toBe(true);
  scene.after(endTurn).when(endTurn).thenNo('RechargeRolled');
});

describe('a `free` ability', () => {
  const content = casting([], { free: true, rollsToHit: true });

  it('leaves the action, though it rolls to hit', () => {
    expect(given(adept, dummy, content).after(spell).state.hasActed).toBe(false);
  });

  it('is used once a turn', () => {
    const scene = given(adept, dummy, content).after(spell);
    expect(offers(scene)).toBe(false);
    scene.when(spell).thenRefused('no-uses-left');
    expect(offers(scene.untilTurnOf(adept))).toBe(true);
  });

  it.each(['enemy', 'cell'])('aimed at a %s is listed, and accepted, after the action', (target) => {
    const scene = given(adept, dummy, casting([], { free: true, target })).after(defend);
    expect(offers(scene)).toBe(true);
    expect(listed(scene).map(({ type }) => type)).not.toContain('attack');
    scene.when(spell).then(event('AbilityUsed', { free: true }));
  });

  it('is not for someone who cannot act', () => {
    const scene = given(but(adept, { statuses: ['numb'] }), dummy, content);
    expect(offers(scene)).toBe(false);
    scene.when(spell).thenRefused('cannot-act');
  });
});

it('a granted ability is known, and listed, for as long as what grants it lasts', () => {
  const statuses = [statusEntry('inspired', { duration: 1, grantsAbilityIds: ['spell'] })];
  const scene = given(but(dummy, { statuses: ['inspired'] }), adept, casting([], {}, { statuses }));
  expect(offers(scene)).toBe(true);
  scene.afterTurns(useAbility('spell', adept));
  expect(offers(scene)).toBe(false);
  scene.when(useAbility('spell', adept)).thenRefused('ability-not-known');
});

it('a cone from its user is listed in each direction', () => {
  const scene = given(adept, dummy, casting([], { target: 'self', area: { shape: 'Cone', radius: 2 } }));
  const ways = listed(scene).flatMap((action) => (action.type === 'use-ability' ? action.direction : []));
  expect(ways.sort()).toEqual(['e', 'n', 'ne', 'nw', 's', 'se', 'sw', 'w']);
});
