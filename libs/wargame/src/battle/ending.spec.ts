import { itUnderOpr } from '../testing/opr';
import { at, gun, moveTo, pass, SHOOT, skirmish } from '../testing/skirmish';

/** Blue has taken the objective, and is wiped out in round 2 of 3. */
function afterWipeOut() {
  const game = skirmish({ red: { weapons: [gun()] }, rounds: 3, table: { objectives: [at(30, 22)] } });
  game.play(pass('red'));
  game.play(pass('blue'));
  game.play(SHOOT, [4, 1]);
  return game;
}

itUnderOpr('lets a side that is wiped out win by the objectives that it held', () => {
  const ending = afterWipeOut().play(pass('red')).events.at(-2);
  expect(ending).toEqual({ type: 'BattleEnded', data: { winner: 'blue', reason: 'objectives' } });
});

itUnderOpr('lets the survivor play on, and take them', () => {
  const ending = afterWipeOut()
    .play(moveTo('rush', at(30, 20)))
    .events.at(-2);
  expect(ending).toEqual({ type: 'BattleEnded', data: { winner: 'red', reason: 'objectives' } });
});
