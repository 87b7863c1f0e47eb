import { duel, STEADY } from '../testing/duels';
import type { Duel } from '../testing/duels';
import { itUnderOpr } from '../testing/opr';
import { at, blade, CHARGE } from '../testing/skirmish';

/** Red charges to (30, 21). Returns where it ends. */
function endOf(scene: Duel, dice: number[]) {
  const game = duel(blade, scene);
  game.play({ ...CHARGE, path: [at(30, 21)], ...scene.order }, dice);
  return game.unit('red').position;
}
const ONWARDS = { consolidateTo: at(30, 24) };

itUnderOpr('steps back, whether it has won or is Shaken', () => {
  expect(endOf({ order: ONWARDS }, [4, 1, STEADY])).toEqual(at(30, 20));
  expect(endOf({ target: ['Fear(1)'] }, [1, 1])).toEqual(at(30, 20));
});

itUnderOpr('steps back only as far as there is room', () => {
  const terrain = [{ x: 29.5, y: 19, width: 1, height: 1.4, impassable: true }];
  expect(endOf({ red: { at: at(25, 21) }, terrain }, [1])).toEqual(at(30, 20.5));
});

itUnderOpr('follows up after a rout, and stays if it names no point', () => {
  expect(endOf({ blue: { size: 2 }, order: ONWARDS }, [4, 1, 1])).toEqual(at(30, 24));
  expect(endOf({ blue: { size: 2 } }, [4, 1, 1])).toEqual(at(30, 21));
});

itUnderOpr('makes no extra move once it is Shaken', () => {
  const scene = { model: ['Harassing'], target: ['Fear(1)'], order: { retreatTo: at(33, 21) } };
  expect(endOf(scene, [1, 1])).toEqual(at(30, 20));
});

itUnderOpr('refuses an extra move that no rule gives', () => {
  expect(duel(blade, {}).refusalOf({ ...CHARGE, retreatTo: at(30, 19) })).toBe('cannot-fall-back');
});
