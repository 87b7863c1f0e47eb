import { deploy, itUnderOpr, reserve } from '../testing/opr';
import { pass, Skirmish } from '../testing/skirmish';

const [SCOUT, AMBUSHER] = [{ rules: ['Scout'] }, { rules: ['Ambush'] }];

itUnderOpr('alternates Scouts after all others, from the side that activates first', () => {
  const game = new Skirmish({ red: [{}, {}, SCOUT, SCOUT], blue: [{}, SCOUT] });
  const commands = [
    deploy('red', 10, 10),
    deploy('blue', 10, 40),
    deploy('red-2', 20, 10),
    deploy('red-3', 30, 24),
    deploy('blue-2', 40, 24),
    deploy('red-4', 50, 24),
  ];
  const turns = commands.map((command) => game.play(command).first('TurnStarted').teamId);
  expect(turns).toEqual(['blue', 'red', 'red', 'blue', 'red', 'red']);
});

itUnderOpr('begins the Scouts so too when the last other unit is put aside', () => {
  const game = new Skirmish({ red: [{}, SCOUT], blue: [AMBUSHER, SCOUT] });
  game.play(deploy('red', 10, 10));
  expect(game.play(reserve('blue')).first('TurnStarted').teamId).toBe('red');
});

itUnderOpr('keeps a Scout in its zone while other units wait', () => {
  expect(new Skirmish({ red: [SCOUT, {}] }).refusalOf(deploy('red', 30, 13))).toBe('outside-zone');
});

itUnderOpr('alternates ambushers from the side that activates first, and lets one wait', () => {
  const game = new Skirmish({ red: [{}, {}, AMBUSHER], blue: [{}, AMBUSHER, AMBUSHER] });
  const opening = [
    reserve('red-3'),
    deploy('red', 10, 10),
    reserve('blue-2'),
    reserve('blue-3'),
    deploy('blue', 10, 40),
    deploy('red-2', 20, 10),
    pass('red'),
    pass('blue'),
  ];
  for (const command of opening) game.play(command);
  const commands = [pass('red-2'), deploy('blue-2', 60, 40), deploy('red-3', 60, 10), reserve('blue-3')];
  expect(commands.map((command) => game.play(command).first('TurnStarted'))).toEqual([
    { teamId: 'blue', phase: 'arrival' },
    { teamId: 'red', phase: 'arrival' },
    { teamId: 'blue', phase: 'arrival' },
    { teamId: 'blue', phase: 'activation' },
  ]);
});
