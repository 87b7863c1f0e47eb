import {
  adept,
  at,
  bystander,
  casting,
  dummy,
  event,
  given,
  having,
  pitAt,
  useAbility,
  zoneEntry,
} from '../testing';

const spell = useAbility('spell', dummy);
const pushing = (cells: number, fields: object = {}) => casting([{ type: 'push', cells, ...fields }]);
const pulling = (cells: number) => casting([{ type: 'pull', cells }]);
const endsAt = (scene, dice = {}) => scene.when(spell, dice).of(dummy).position;

describe('a push', () => {
  it.each([
    [[2, 1], { x: 5, y: 1 }],
    [[2, 2], { x: 5, y: 5 }],
    [[6, 2], { x: 9, y: 2 }],
  ])('takes someone at %j straight away, to %j, and costs no movement', ([x, y], end) => {
    const scene = given(adept, at(x, y, dummy), pushing(3, { collisionDice: '1d8' }));
    expect(endsAt(scene)).toEqual(end);
    expect(scene.thenNo('CombatantCollided').state).toMatchObject({ movementSpent: 0, cellsMoved: 0 });
  });

  it.each([
    ['wall', [{ map: ['', '....#'] }], 3],
    ['combatant', [at(4, 1, bystander)], 3],
    ['edge', [], 11],
  ])('is stopped by a %s, for `collisionDice`', (obstacle, parts, x) => {
    const scene = given(adept, dummy, ...parts, pushing(20, { collisionDice: '1d8' }));
    expect(endsAt(scene, { d8: [5] })).toEqual({ x, y: 1 });
    scene.then(
      event('CombatantCollided', { obstacle }),
      event('DamageDealt', { targetId: 'dummy', damageType: 'physical', amount: 5 }),
    );
  });

  it('does no harm without `collisionDice`', () => {
    given(adept, dummy, pushing(1), { map: ['', '...#'] })
      .when(spell)
      .then(event('CombatantCollided'))
      .thenNo('DamageDealt', 'CombatantMoved');
  });

  it('is stopped by a zone that bars the way', () => {
    const zones = [zoneEntry('bars', { effectType: 'Terrain', terrainModifier: 'BlockingTerrain' })];
    given(adept, dummy, casting([{ type: 'push', cells: 5 }], {}, { zones }), {
      zones: [pitAt(5, 1, 'bars')],
    })
      .when(spell)
      .then(
        event('CombatantMoved', { path: [{ x: 3, y: 1 }] }),
        event('CombatantCollided', { obstacle: 'zone' }),
      );
  });

  it('lets the zones on the way act', () => {
    const scene = given(adept, dummy, pushing(3), { zones: [pitAt(3, 1)] });
    expect(endsAt(scene, { d10: [7] })).toEqual({ x: 5, y: 1 });
    scene.then(
      event('ZoneEntered'),
      event('DamageDealt', { amount: 7, source: 'zone' }),
      event('ZoneExited'),
    );
  });

  it('ends where a hazard defeats its victim, and the pusher earns that', () => {
    const scene = given(adept, having(dummy, { health: 1 }), pushing(3), { zones: [pitAt(3, 1)] });
    expect(endsAt(scene, { d10: [1] })).toEqual({ x: 3, y: 1 });
    scene.then(event('CombatantDefeated', { actorId: 'adept', creditedTeamId: 'heroes' }));
  });

  it('goes half as far after a save for half, rounded up', () => {
    const content = pushing(3, { save: { difficulty: 10, onSuccess: 'half' } });
    expect(endsAt(given(adept, dummy, content), { d20: [10] })).toEqual({ x: 4, y: 1 });
  });
});

describe('a pull', () => {
  it('brings its target so many cells nearer', () => {
    expect(endsAt(given(adept, at(8, 1, dummy), pulling(2)))).toEqual({ x: 6, y: 1 });
  });

  it('turns towards the puller, who stops it', () => {
    const scene = given(adept, at(8, 3, dummy), pulling(20));
    expect(endsAt(scene).x).toBe(2);
    scene.then(event('CombatantCollided', { obstacle: 'combatant', obstacleId: 'adept' }));
  });
});
