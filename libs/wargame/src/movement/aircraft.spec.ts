import { itUnderOpr, strip } from '../testing/opr';
import { at, CHARGE, gun, moveTo, pass, SHOOT, skirmish } from '../testing/skirmish';
import type { Scene } from '../testing/skirmish';

const PLANE = { rules: ['Aircraft'], weapons: [gun()] };
const flying = (scene: Scene = {}) => skirmish({ red: PLANE, ...scene });
const FLY = moveTo('advance', at(60, 10));

itUnderOpr('advances before anything else, in one line of 30" or more', () => {
  const tries = [
    SHOOT,
    { type: 'move', unitId: 'red', mode: 'hold' } as const,
    CHARGE,
    moveTo('rush', at(60, 10)),
    moveTo('advance', at(59.9, 10)),
    moveTo('advance', at(50, 10), at(50, 22)),
  ];
  expect(tries.map((command) => flying().refusalOf(command))).toEqual([
    'must-move',
    'must-move',
    'action-forbidden',
    'action-forbidden',
    'invalid-path',
    'invalid-path',
  ]);
});

itUnderOpr('passes over anything, and stops on it', () => {
  const terrain = strip({ width: 30, impassable: true, dangerous: true, difficult: true });
  const game = flying({ table: { terrain }, blue: [{ at: at(45, 10) }, { at: at(60, 10) }] });
  game.play(FLY);
  expect(game.play(pass('red')).types).not.toContain('TerrainTested');
});

itUnderOpr('makes its move while Shaken, attacks nothing, and recovers', () => {
  const game = flying({ red: { ...PLANE, weapons: [gun('Strafing')] }, blue: { at: at(45, 10) } }).shaken(
    'red',
  );
  expect(game.refusalOf({ type: 'rally', unitId: 'red' })).toBe('must-move');
  expect(game.play(FLY).types.slice(1, 4)).toEqual(['UnitMoved', 'UnitRallied', 'ActivationEnded']);
});

itUnderOpr('neither takes nor contests an objective', () => {
  const game = flying({ table: { objectives: [at(60, 10)] }, blue: { at: at(62, 10) } });
  game.play(FLY);
  game.play(pass('red'));
  expect(game.play(pass('blue')).all('ObjectiveSeized')).toMatchObject([{ teamId: 'blue' }]);
});

itUnderOpr("is in the way of nobody's move or shot", () => {
  const game = skirmish({ red: { weapons: [gun()] }, blue: [{}, { ...PLANE, at: at(30, 16) }] });
  expect(game.refusalOf(moveTo('advance', at(30, 16)))).toBeUndefined();
  expect(game.play(SHOOT, [1]).first('AttackDeclared').cover).toBe(false);
});

itUnderOpr('is excused on a table that has no room for its move', () => {
  const game = skirmish({
    red: { ...PLANE, at: at(12, 10) },
    blue: { at: at(12, 22) },
    table: { width: 24, height: 30 },
  });
  expect(game.refusalOf(pass('red'))).toBeUndefined();
  expect(game.shaken('red').refusalOf(moveTo('advance', at(14, 10)))).toBe('unit-shaken');
});
