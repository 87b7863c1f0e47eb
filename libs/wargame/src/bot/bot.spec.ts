import { distanceBetween } from '../table/geometry';
import type { Point } from '../table/table';
import { botGame } from '../testing/bot-game';
import { at, blade, gun, requestOf, Skirmish, skirmish } from '../testing/skirmish';
import type { Troop } from '../testing/skirmish';
import { wargame } from '../wargame';

const choiceIn = (scene) => {
  const { state, content } = skirmish(scene);
  return wargame.bot(state, content, { roll: () => 1 });
};
const CHARGE_REACH = 13.2;
const held = { objectives: [at(30, 10)] };

describe('the bot', () => {
  it('stays on its objective, and shoots where it expects most wounds', () => {
    const blue = [
      { size: 5, defense: 2 },
      { size: 5, defense: 6, at: at(35, 28) },
    ];
    expect(choiceIn({ table: held, red: { weapons: [gun()] }, blue })).toEqual({
      type: 'shoot',
      unitId: 'red',
      targetId: 'blue-2',
    });
  });

  it('charges an enemy that stands on the objective', () => {
    expect(choiceIn({ table: { objectives: [at(30, 22)] }, red: { weapons: [blade()] } })).toMatchObject({
      type: 'charge',
    });
  });

  it('gives up a shot to reach an objective in the last round', () => {
    const red = { weapons: [{ ...gun(), attacks: 20 }] };
    expect(
      choiceIn({ rounds: 1, table: { objectives: [at(43, 10)] }, red, blue: { size: 10 } }),
    ).toMatchObject({ mode: 'rush' });
  });

  it('takes cover from which it still holds its objective, and stays in it', () => {
    const table = { ...held, terrain: [{ x: 32, y: 8, width: 4, height: 4, cover: true }] };
    expect(choiceIn({ table })).toMatchObject({ mode: 'advance', path: [at(32, 10)] });
    expect(choiceIn({ table, red: { at: at(32, 10) } })).toMatchObject({ type: 'end-activation' });
  });

  it.each([{ impassable: true }, { dangerous: true }])('charges round terrain that is %j', (kind) => {
    const table = { objectives: [at(30, 18)], terrain: [{ x: 28, y: 13, width: 4, height: 2, ...kind }] };
    const scene = { table, red: { weapons: [{ ...blade(), attacks: 4 }] }, blue: { at: at(30, 18) } };
    expect(skirmish(scene).play(choiceIn(scene), [1, 1, 1, 1]).types).toContain('MeleeResolved');
  });

  describe('with an enemy that hits hard in melee', () => {
    const brute = { rules: ['Tough(12)'], weapons: [{ ...blade(), attacks: 12 }] };
    const riders = { size: 3, rules: ['Fast'], weapons: [blade()] };
    const scene = { table: { objectives: [at(30, 24)] }, red: riders, blue: { ...brute, at: at(30, 34) } };
    const gapAfter = (move, enemy: Point) => distanceBetween(move.path.at(-1), enemy);

    it('stops short of its charge while the objective can wait', () => {
      expect(gapAfter(choiceIn(scene), at(30, 34))).toBeGreaterThan(CHARGE_REACH);
    });

    it('goes to the objective all the same in the last round', () => {
      expect(choiceIn({ ...scene, rounds: 1 })).toMatchObject({ mode: 'rush', path: [at(30, 24)] });
    });

    it('goes there at once if that enemy is harmless', () => {
      expect(choiceIn({ ...scene, blue: { at: at(30, 34) } })).toMatchObject({ path: [at(30, 24)] });
    });

    it('backs away from it, and does not charge it for an objective', () => {
      const move = choiceIn({ ...scene, blue: { ...brute, at: at(30, 22) } });
      expect(move.type).toBe('move');
      expect(gapAfter(move, at(30, 22))).toBeGreaterThan(CHARGE_REACH);
    });

    it("deploys a frail unit beyond a charge from the enemy's zone, and a sturdy one at the front", () => {
      const depthOf = (red: Troop) => {
        const { state, content } = new Skirmish({ table: { width: 48, height: 36 }, red, blue: brute });
        return wargame.bot(state, content, { roll: () => 1 }).position.y;
      };
      expect(24 - depthOf(riders)).toBeGreaterThan(CHARGE_REACH);
      expect(depthOf(brute)).toBe(12);
    });
  });

  it('shoots the dearer of two like targets', () => {
    const blue = [
      { size: 5, points: 50 },
      { size: 5, points: 200, at: at(35, 28) },
    ];
    expect(choiceIn({ table: held, red: { weapons: [gun()] }, blue })).toMatchObject({ targetId: 'blue-2' });
  });

  it('activates a unit in a fight first, and otherwise keeps its fastest for last', () => {
    const red = [{ rules: ['Fast'] }, {}];
    expect(choiceIn({ red }).unitId).toBe('red');
    expect(choiceIn({ red, blue: { at: at(30, 40) } }).unitId).toBe('red-2');
  });

  it('finds its way round a wall', () => {
    const terrain = [
      { x: 26, y: 16, width: 20, height: 2, impassable: true },
      { x: 0, y: 30, width: 72, height: 2, impassable: true },
    ];
    expect(botGame(requestOf({ table: { terrain, objectives: [at(36, 22)] } }), 'wall').state.winner).toBe(
      'red',
    );
  });
});
