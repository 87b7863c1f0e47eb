import { resolve, ScriptedDice } from '@skald/engine/testing';
import {
  at,
  blade,
  CHARGE,
  gun,
  moveTo,
  pass,
  requestOf,
  shipped,
  SHOOT,
  Skirmish,
  skirmish,
} from '../testing/skirmish';
import { wargame } from '../wargame';

const deploy = (unitId, x, y) => ({ type: 'deploy', unitId, position: at(x, y) }) as const;
const reserve = (unitId) => ({ type: 'reserve', unitId }) as const;
const ambusher = { rules: ['Ambush'] };

function played(scene, ...commands) {
  const game = new Skirmish(scene);
  for (const command of commands) game.play(command);
  return game;
}

describe('the roll-off', () => {
  it('is rolled again after a tie, and its winner deploys first and starts round 1', () => {
    const content = shipped.compiled;
    const setup = wargame.prepare(requestOf({}), content);
    const table = {
      state: wargame.initialState(setup),
      content,
      dice: new ScriptedDice({ d6: [3, 3, 2, 5] }),
    };
    resolve(wargame, table, (play) => wargame.start(play, setup));
    for (const command of [deploy('blue', 5, 40), deploy('red', 5, 5)]) {
      resolve(wargame, table, (play) => wargame.decide(play, command));
    }
    expect(table.state).toMatchObject({ round: 1, activeTeamId: 'blue' });
  });
});

describe('reserves', () => {
  it('arrive by turns, act in that round, and may wait for a later one', () => {
    const game = played(
      { red: [ambusher, ambusher], blue: [ambusher, {}] },
      ...['red', 'blue', 'red-2'].map(reserve),
      deploy('blue-2', 5, 40),
      pass('blue-2'),
    );
    expect(game.state).toMatchObject({ round: 2, phase: 'arrival', activeTeamId: 'red' });
    game.play(deploy('red', 50, 45));
    expect(game.refusalOf(deploy('blue', 50, 36))).toBe('too-close');
    for (const command of [deploy('blue', 50, 35.9), reserve('red-2'), pass('red')]) game.play(command);
    expect(game.refusalOf(deploy('blue', 9, 9))).toBe('wrong-phase');
    for (const command of [pass('blue'), pass('blue-2')]) game.play(command);
    expect(game.refusalOf(deploy('red-2', 9, 9))).toBeUndefined();
  });

  it('keep a side in the game when all its other units are gone', () => {
    const scene = { red: { weapons: [gun()] }, blue: [{}, ambusher] };
    const game = played(scene, deploy('red', 5, 12), deploy('blue', 5, 36), reserve('blue-2'));
    game.play(SHOOT, [4, 1]);
    expect(game.state).toMatchObject({ status: 'active', phase: 'arrival', activeTeamId: 'blue' });
  });
});

describe('an activation', () => {
  it.each([
    ['a shot, which needs no move before it', SHOOT, [1]],
    ['a charge, which needs no path', CHARGE, [1]],
    ['a charge with an empty path', { ...CHARGE, path: [] }, [1]],
    ['a rush', moveTo('rush', at(30, 12)), []],
  ])('is ended by %s, and a late end-activation is told so', (_, command, dice) => {
    const game = skirmish({ red: [{ weapons: [gun(), blade()] }, {}] });
    game.play(command, dice);
    expect(() => game.play(pass('red'))).toThrow(/^not-your-turn: .* ends an activation by itself/);
    game.play(pass('blue'));
    expect(() => game.play(pass('red'))).toThrow(/^already-activated: .* ends an activation by itself/);
  });

  it('is ended by becoming Shaken on an advance', () => {
    const terrain = [{ x: 25, y: 14, width: 10, height: 2, dangerous: true }];
    const game = skirmish({ red: { size: 2 }, table: { terrain } });
    game.play(moveTo('advance', at(30, 15)), [1, 2, 4]);
    expect(game.state).toMatchObject({ activation: null, activeTeamId: 'blue' });
  });
});
