import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startBattle, verify } from 'skald/engine';
import { checkConformance, given } from 'skald/testing';
import game from './game.js';

test('a hit takes health, and passes the turn', () => {
  given(game)
    .when({ type: 'strike', weaponId: 'sword' }, { d20: [6], d8: [5] })
    .then({ type: 'Struck', data: { targetId: 'blue', damage: { total: 5 } } })
    .thenState({ fighters: { blue: { health: 15 } }, activeTeamId: 'blue' });
});

test('a low roll misses', () => {
  given(game)
    .when({ type: 'strike', weaponId: 'maul' }, { d20: [11] })
    .then({ type: 'Missed' });
});

test('the last blow wins', () => {
  given(game, { state: { fighters: { blue: { health: 3 } } } })
    .when({ type: 'strike', weaponId: 'sword' }, { d20: [20], d8: [3] })
    .then({ type: 'BattleEnded', data: { winner: 'red' } });
});

test('a fighter has one potion', () => {
  given(game)
    .when({ type: 'drink' }, { d4: [1] })
    .when({ type: 'drink' }, { d4: [4] })
    .when({ type: 'drink' })
    .thenRefused('no-potion');
});

test("random play breaks none of Skald's laws", () => {
  checkConformance(game);
});

test('a whole fight verifies', () => {
  const battle = startBattle(game, { seed: 'first' });
  while (battle.state.status === 'active') battle.send({ type: 'auto' });
  assert.equal(verify(game, battle.export()).ok, true);
});
