import fc from 'fast-check';
import { Ground, IMPASSABLE } from './ground';
import { cheapestRoute } from './pathfinding';
import {
  at,
  endTurn,
  event,
  given,
  goblin,
  mage,
  move,
  orc,
  rogue,
  rolling,
  useAbility,
  walk,
} from '../testing';

const farOrc = at(11, 11, orc);
const cells = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

describe('a move', () => {
  it('costs 1 a step in any direction, up to 5 for a hero and 4 for a monster', () => {
    given(mage, farOrc)
      .when(move(7, 7))
      .thenRefused('not-enough-movement', 'costs 6, and mage has 5')
      .when(move(6, 6))
      .then(event('CombatantMoved', { cost: 5, path: cells([2, 2], [3, 3], [4, 4], [5, 5], [6, 6]) }))
      .after(endTurn)
      .when(move(6, 11))
      .thenRefused('not-enough-movement')
      .when(move(7, 11))
      .then(event('CombatantMoved', { cost: 4 }));
  });

  it('costs 2 into difficult terrain, and goes round it when that is cheaper', () => {
    const map = ['', '..~'];
    given(mage, farOrc, { map })
      .when(move(2, 1))
      .then(event('CombatantMoved', { cost: 2 }));
    given(mage, farOrc, { map })
      .when(move(3, 1))
      .then(event('CombatantMoved', { cost: 2, path: cells([2, 0], [3, 1]) }));
  });

  it('goes round a wall without cutting its corner', () => {
    given(mage, farOrc, { map: ['', '..#'] })
      .when(walk([2, 2]))
      .thenRefused('invalid-path', 'cuts a corner')
      .when(move(2, 2))
      .then(event('CombatantMoved', { path: cells([1, 2], [2, 2]) }));
  });

  it('passes through allies but not enemies', () => {
    const map = ['####', '#...', '####'];
    given(mage, at(2, 1, rogue), farOrc, { map })
      .when(move(3, 1))
      .then(event('CombatantMoved', { cost: 2 }));
    given(mage, orc, { map })
      .when(move(3, 1))
      .thenRefused('no-path')
      .when(walk([2, 1], [3, 1]))
      .thenRefused('invalid-path', 'the enemy orc');
  });

  it('does not end on anyone, on a wall, off the grid or where it began', () => {
    given(mage, at(2, 1, rogue), farOrc, { map: ['#'] })
      .when(move(2, 1))
      .thenRefused('cell-occupied')
      .when(move(0, 0))
      .thenRefused('cell-blocked')
      .when(move(-1, 1))
      .thenRefused('out-of-bounds')
      .when(move(1, 1))
      .thenRefused('already-there');
  });

  it('follows a given path, with or without its starting cell', () => {
    given(mage, farOrc)
      .when(walk([3, 1]))
      .thenRefused('invalid-path', 'not to a neighbouring cell')
      .when({ ...walk([2, 1]), to: { x: 2, y: 2 } })
      .thenRefused('invalid-path', 'ends at (2, 1)')
      .when(walk([1, 2], [2, 2], [2, 1]))
      .then(event('CombatantMoved', { cost: 3 }))
      .when(walk([2, 1], [3, 1]))
      .then(event('CombatantMoved', { cost: 1, path: cells([3, 1]) }));
  });

  it('avoids a harmful zone on a tie, but not at a price', () => {
    const scene = (direction) =>
      given(at(5, 5, mage), at(0, 1, orc)).after(
        useAbility('wall-of-fire', { x: 1, y: 1 }, direction),
        endTurn,
      );
    scene('e').when(move(2, 2)).thenNo('ZoneTicked');
    scene('n')
      .when(move(2, 1))
      .then(event('CombatantMoved', { path: cells([1, 2], [2, 1]) }));
    given(at(5, 5, mage), at(0, 2, orc))
      .after(useAbility('wall-of-fire', { x: 1, y: 0 }, 's'), endTurn, move(2, 2))
      .then(event('ZoneTicked'));
  });

  it('is cut short by being slowed on the way', () => {
    const scene = given(at(8, 3, mage), at(0, 1, orc))
      .after(useAbility('slow-field', { x: 4, y: 1 }), endTurn)
      .when(walk([1, 1], [2, 1], [3, 1], [4, 1]));
    expect(scene.of(orc).position).toEqual({ x: 2, y: 1 });
  });

  it("steps back when it is stopped on an ally's cell", () => {
    const scene = given(at(8, 3, mage), at(0, 1, orc), goblin)
      .after(useAbility('web', { x: 4, y: 1 }), endTurn)
      .when(walk([1, 1], [2, 1], [1, 2]), rolling({ d20: [1] }))
      .then(
        event('CombatantMoved', { cost: 3 }),
        event('CombatantMoved', { manner: 'step-back' }),
        event('ZoneExited'),
      );
    expect(scene.of(orc).position).toEqual({ x: 1, y: 1 });
  });

  it('costs what an exhaustive search finds, on any map', () => {
    const row = fc.string({ unit: fc.constantFrom('.', '.', '~', '#'), minLength: 6, maxLength: 6 });
    const { state, content } = given(at(0, 0, mage), farOrc);
    fc.assert(
      fc.property(fc.array(row, { minLength: 6, maxLength: 6 }), fc.nat(35), (rows, goal) => {
        const ground = new Ground(
          { state: { ...state, grid: { width: 6, height: 6, rows } }, content },
          state.combatants[0],
        );
        const best = [0, ...Array(35).fill(Infinity)];
        for (let pass = 0; pass < 36; pass++) {
          best.forEach((cost, from) => {
            const [x, y] = [from % 6, Math.floor(from / 6)];
            for (const dx of [-1, 0, 1]) {
              for (const dy of [-1, 0, 1]) {
                const step = ground.stepCost(x, y, x + dx, y + dy);
                if (step !== IMPASSABLE) {
                  best[from + dy * 6 + dx] = Math.min(best[from + dy * 6 + dx], cost + step);
                }
              }
            }
          });
        }
        expect(
          cheapestRoute(ground, { x: goal % 6, y: Math.floor(goal / 6) }, Infinity)?.cost ?? Infinity,
        ).toBe(best[goal]);
      }),
    );
  });
});
