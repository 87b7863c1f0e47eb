import {
  ability,
  adept,
  at,
  bearer,
  bearing,
  but,
  bystander,
  damage,
  event,
  friend,
  given,
  having,
  move,
  on,
  onSelf,
  rolling,
  status,
  statusEntry,
  triggering,
  useAbility,
  walk,
} from '../testing';

const strike = [{ type: 'attack' }];
const moved = (...cells: [number, number][]) =>
  event('CombatantMoved', { path: cells.map(([x, y]) => ({ x, y })) });
const fired = (when: string) => event('TriggerFired', { when, targetId: 'adept' });
const away = walk([1, 2], [1, 3], [1, 4]);
const miss = rolling({ d20: [1] });

describe('`enemy-leaves-reach`', () => {
  const content = triggering(on('enemy-leaves-reach', strike));

  it('fires before the step out, and the move goes on', () => {
    given(adept, bearer, content)
      .when(away, miss)
      .then(moved([1, 2]), fired('enemy-leaves-reach'), moved([1, 3]), moved([1, 4]));
  });

  it('is not raised by a step within reach, by an ally or by a hidden mover', () => {
    given(adept, bearer, content).when(move(1, 2)).thenNo('TriggerFired');
    given(at(1, 1, bystander), bearer, at(9, 9, adept), content)
      .when(away)
      .thenNo('TriggerFired');
    given(but(adept, { statuses: ['unseen'] }), bearer, content)
      .when(away)
      .thenNo('TriggerFired');
  });

  it('stops a mover who falls', () => {
    given(having(adept, { health: 1 }), bearer, content)
      .when(away, rolling({ d20: [10], d6: [1] }))
      .then(moved([1, 2]), event('CombatantDefeated'), event('BattleEnded'));
  });

  it.each([[[status('pinned')]], [[damage('100')]]])('stops a mover where %j lands', (effects) => {
    const revived = statusEntry('undying', {
      triggers: [on('is-defeated', [onSelf({ type: 'revive', healthPercent: 1 })])],
    });
    const scene = given(
      but(adept, { statuses: ['undying'] }),
      bearer,
      bearing({ triggers: [on('enemy-leaves-reach', effects)] }, { statuses: [revived] }),
    );
    expect(
      scene
        .when(away)
        .then(moved([1, 2]))
        .of(adept).condition,
    ).toBe('standing');
  });

  it("puts a mover who is held on an ally's cell back on the last free one", () => {
    given(adept, friend, bearer, triggering(on('enemy-leaves-reach', [status('pinned')])))
      .when(away)
      .then(moved([1, 2]), event('CombatantMoved', { manner: 'step-back', path: [adept.position] }));
  });

  it('is not raised by a leap or a push', () => {
    const abilities = [
      ability('hop', 'cell', [{ type: 'move-user' }]),
      ability('toss', 'ally', [{ type: 'push', cells: 4 }]),
    ];
    const watched = bearing({ triggers: [on('enemy-leaves-reach', [damage('1')])] }, { abilities });
    given(adept, bearer, watched)
      .when(useAbility('hop', { x: 6, y: 6 }))
      .then(moved([6, 6]))
      .thenNo('TriggerFired');
    given(adept, friend, bearer, watched)
      .when(useAbility('toss', friend))
      .then(event('CombatantMoved'))
      .thenNo('TriggerFired');
  });
});

describe('`enemy-enters-reach`', () => {
  const watcher = at(6, 1, bearer);
  const approach = walk([2, 1], [3, 1], [4, 1], [5, 1]);

  it("fires after the step into the range of its bearer's attack", () => {
    given(adept, watcher, bearing({ range: 3, triggers: [on('enemy-enters-reach', strike)] }))
      .when(approach, miss)
      .then(moved([2, 1], [3, 1]), fired('enemy-enters-reach'), moved([4, 1], [5, 1]));
  });

  it('goes by its own `range`, if it has one, and stops a mover whom it holds', () => {
    given(adept, watcher, triggering(on('enemy-enters-reach', [status('pinned')], { range: 2 })))
      .when(approach)
      .then(moved([2, 1], [3, 1], [4, 1]), fired('enemy-enters-reach'));
  });

  it('needs sight', () => {
    const content = triggering(on('enemy-enters-reach', [damage('1')], { range: 9 }));
    given(adept, watcher, content, { map: ['..#', '..#', '..#'] })
      .when(walk([1, 2]))
      .thenNo('TriggerFired')
      .when(walk([1, 3], [2, 3], [3, 3]))
      .then(fired('enemy-enters-reach'));
  });

  it('ends the move of someone whom it pushes back', () => {
    const scene = given(
      adept,
      watcher,
      triggering(on('enemy-enters-reach', [{ type: 'push', cells: 1 }], { range: 2 })),
    );
    expect(scene.when(approach).of(adept).position).toEqual({ x: 3, y: 1 });
  });

  it('fires for each step in, since each is its own chain', () => {
    given(at(4, 1, adept), watcher, triggering(on('enemy-enters-reach', [damage('1')])))
      .when(walk([5, 1], [4, 2], [5, 2]))
      .then(fired('enemy-enters-reach'), fired('enemy-enters-reach'));
  });
});
