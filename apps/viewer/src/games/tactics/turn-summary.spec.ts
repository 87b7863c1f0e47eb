import type { BattleEvent } from '@skald/client';
import { coursesIn, upshotsIn } from './turn-summary';

const turnOf = (...events: [string, object][]) =>
  events.map(([type, data]) => ({ type, data })) as BattleEvent<'tactics'>[];
const cells = (...xs: number[]) => xs.map((x) => ({ x, y: 0 }));

describe("a turn's marks", () => {
  it('join the legs of a walk, and keep apart the one who was pushed meanwhile', () => {
    const opening = [
      { id: 'ayla', position: { x: 0, y: 0 } },
      { id: 'orc', position: { x: 5, y: 0 } },
    ];
    const turn = turnOf(
      ['CombatantMoved', { actorId: 'ayla', path: cells(1) }],
      ['CombatantMoved', { actorId: 'orc', path: cells(6), manner: 'push' }],
      ['CombatantMoved', { actorId: 'ayla', path: cells(2, 3) }],
      ['CombatantMoved', { actorId: 'ayla', path: cells(4), manner: 'pull' }],
    );
    expect(coursesIn(turn, opening)).toEqual([
      { combatantId: 'ayla', isForced: false, cells: cells(0, 1, 2, 3) },
      { combatantId: 'orc', isForced: true, cells: cells(5, 6) },
      { combatantId: 'ayla', isForced: true, cells: cells(3, 4) },
    ]);
  });

  it('leave out the part of a walk that was out of sight', () => {
    const turn = turnOf(
      ['CombatantMoved', { actorId: 'orc', path: cells(1) }],
      ['CombatantLost', { combatantId: 'orc' }],
      ['CombatantSighted', { combatant: { id: 'orc', position: { x: 4, y: 0 } } }],
      ['CombatantMoved', { actorId: 'orc', path: cells(5) }],
    );
    const courses = coursesIn(turn, [{ id: 'orc', position: { x: 0, y: 0 } }]);
    expect(courses.map((course) => course.cells)).toEqual([cells(0, 1), cells(4, 5)]);
  });

  it('tell what a shield took from what health lost, and forget a miss once a blow lands', () => {
    const turn = turnOf(
      ['AttackRolled', { targetId: 'orc', hit: false }],
      ['DamageDealt', { targetId: 'orc', amount: 2, absorbed: 5 }],
      ['DamageDealt', { targetId: 'ayla', amount: 0, absorbed: 3 }],
      ['AttackRolled', { targetId: 'imp', hit: false }],
    );
    expect(Object.fromEntries(upshotsIn(turn))).toEqual({
      orc: { health: -2, absorbed: 5 },
      ayla: { absorbed: 3 },
      imp: { absorbed: 0, news: 'miss' },
    });
  });
});
