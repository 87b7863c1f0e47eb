import { BOLT } from '../testing/duels';
import {
  BLUE_SHOOTS,
  bolt,
  CASTER,
  deploy,
  embark,
  finishRound,
  itUnderOpr,
  reserve,
  strip,
  withTokens,
} from '../testing/opr';
import { at, blade, CHARGE, gun, hero, moveTo, pass, SHOOT, Skirmish, skirmish } from '../testing/skirmish';
import type { Scene, Troop } from '../testing/skirmish';

const truck = (...rules: string[]): Troop => ({ id: 'truck', rules: ['Transport(6)', ...rules] });
const BOARD = embark('red', 'truck');

/** Red rides in a truck at (30, 10). */
function riding(red: Troop = {}, scene: Scene = {}, carrier = truck()) {
  return skirmish({ red: [red, { ...carrier, at: at(30, 10) }], ...scene }).given({
    type: 'UnitEmbarked',
    data: { unitId: 'red', transportId: 'truck' },
  });
}

describe('deploying loaded', () => {
  itUnderOpr('takes one turn for the transport and its riders', () => {
    const game = new Skirmish({ red: [{}, truck()] });
    expect(game.play(BOARD).first('TurnStarted').teamId).toBe('red');
    game.play(deploy('truck', 30, 10));
    expect(game.play(deploy('blue', 30, 40)).types).toContain('RoundStarted');
    expect(game.unit('red')).toMatchObject({ status: 'embarked', position: null, transportId: 'truck' });
  });

  function inReserve(rounds = 4) {
    const game = new Skirmish({ red: [{}, truck('Ambush')], rounds });
    for (const command of [BOARD, reserve('truck'), deploy('blue', 30, 40)]) game.play(command);
    return game;
  }

  itUnderOpr('keeps riders in reserve with it, and from objectives in the round of its arrival', () => {
    const game = inReserve();
    expect(game.play(pass('blue')).first('TurnStarted')).toEqual({ teamId: 'red', phase: 'arrival' });
    expect(game.refusalOf(deploy('red', 18, 20))).toBe('already-placed');
    game.play(deploy('truck', 18, 18));
    game.play(moveTo('advance', at(18, 24)));
    game.play(pass('red'));
    expect(
      [finishRound(game), finishRound(game)].map((round) => round.all('ObjectiveSeized').length),
    ).toEqual([0, 1]);
  });

  itUnderOpr('loses the riders of a transport that never arrives, and the game is drawn', () => {
    const { events } = inReserve(1).play(pass('blue'));
    expect(events.slice(-4, -1)).toMatchObject([
      { type: 'UnitLost', data: { unitId: 'red' } },
      { type: 'UnitLost', data: { unitId: 'truck' } },
      { type: 'BattleEnded', data: { winner: null } },
    ]);
  });
});

describe('places', () => {
  itUnderOpr('are shared between units', () => {
    const game = new Skirmish({
      red: [{ size: 2, heroes: [hero({ rules: ['Tough(3)'] })] }, { size: 4 }, { size: 3 }, truck()],
    });
    game.play(BOARD);
    expect(['red-2', 'red-3'].map((id) => game.refusalOf(embark(id, 'truck')))).toEqual([
      'cannot-embark',
      undefined,
    ]);
  });

  itUnderOpr('are for no enemy, transport or aircraft, and only a transport has any', () => {
    const game = new Skirmish({
      red: [{}, { rules: ['Transport(2)'] }, { rules: ['Aircraft'] }, truck()],
      blue: { rules: ['Transport(6)'] },
    });
    const tries = [
      embark('red', 'blue'),
      embark('red-2', 'truck'),
      embark('red-3', 'truck'),
      embark('truck', 'truck'),
      embark('red', 'red-3'),
    ];
    for (const command of tries) expect(game.refusalOf(command)).toBe('cannot-embark');
  });
});

describe('boarding', () => {
  const apart = (inches: number, scene: Scene = {}) =>
    skirmish({ red: [{}, { ...truck(), at: at(30 + inches, 10) }], ...scene });

  itUnderOpr('takes a rush into contact, and ends the activation', () => {
    expect(apart(13.3).refusalOf(BOARD)).toBe('out-of-range');
    expect(apart(13.2).play(BOARD).types.slice(0, 4)).toEqual([
      'ActivationStarted',
      'UnitMoved',
      'UnitEmbarked',
      'ActivationEnded',
    ]);
  });

  itUnderOpr('is not for a unit that has moved, is Shaken, or dies on the way', () => {
    const moved = apart(6);
    moved.play(moveTo('advance', at(31, 10)));
    expect([moved, apart(6).shaken('red')].map((game) => game.refusalOf(BOARD))).toEqual([
      'already-moved',
      'unit-shaken',
    ]);
    expect(apart(6, { table: { terrain: strip({ dangerous: true }) } }).play(BOARD, [1]).types).not.toContain(
      'UnitEmbarked',
    );
  });
});

describe('a rider', () => {
  itUnderOpr('neither shoots, casts nor holds, and is no target', () => {
    const game = withTokens(
      riding({ ...CASTER, weapons: [gun()] }, { blue: { weapons: [gun()] }, redArmy: { spells: [bolt()] } }),
      1,
    );
    for (const command of [SHOOT, BOLT, BOARD, { type: 'move', unitId: 'red', mode: 'hold' } as const]) {
      expect(game.refusalOf(command)).toBe('embarked');
    }
    expect(game.turnOf('blue').refusalOf(BLUE_SHOOTS)).toBe('invalid-target');
  });

  itUnderOpr('leaves from where the transport has gone, may shoot, and may not board again', () => {
    const game = riding({ weapons: [gun()] }, { blue: { size: 10 } });
    game.play({ ...moveTo('rush', at(42, 10)), unitId: 'truck' });
    game.play(pass('blue'));
    expect(game.refusalOf(moveTo('advance', at(42.5, 10)))).toBe('too-close');
    expect(game.play(moveTo('advance', at(42, 16))).first('UnitDisembarked').position).toEqual(at(42, 10));
    expect(game.refusalOf(BOARD)).toBe('already-moved');
    expect(game.play(SHOOT, [4, 1]).wounds).toBe(1);
  });

  itUnderOpr('charges out, to within 6" of the transport', () => {
    const facing = (y: number) => riding({ weapons: [blade()] }, { blue: { at: at(30, y) } });
    expect(facing(17.3).refusalOf(CHARGE)).toBe('out-of-range');
    expect(facing(17.2).play(CHARGE, [4, 1]).killed).toEqual(['m1']);
  });

  itUnderOpr('rallies inside', () => {
    const game = riding().shaken('red');
    game.play({ type: 'rally', unitId: 'red' });
    expect(game.unit('red')).toMatchObject({ shaken: false, status: 'embarked' });
  });

  itUnderOpr('takes no objective', () => {
    const game = riding({}, { table: { objectives: [at(30, 10)] } });
    game.play(pass('truck'));
    game.shaken('truck');
    expect(finishRound(game).types).not.toContain('ObjectiveSeized');
  });
});

describe('a wreck', () => {
  const AT_TRUCK = { ...BLUE_SHOOTS, targetId: 'truck' };
  const underFire = (red: Troop, carrier?: Troop) =>
    riding(red, { blue: { weapons: [gun(), blade()] } }, carrier).turnOf('blue');

  itUnderOpr('throws its riders out, Shaken, after a test for dangerous ground', () => {
    const game = underFire({ size: 3 });
    expect(game.play(AT_TRUCK, [4, 1, 1, 2, 2]).woundsTo('red')).toBe(1);
    expect(game.unit('red')).toMatchObject({
      status: 'deployed',
      position: at(30, 10),
      shaken: true,
      transportId: null,
    });
  });

  itUnderOpr('does not rout riders that the test halves', () => {
    const game = underFire({ size: 2 });
    game.play(AT_TRUCK, [4, 1, 1, 2]);
    expect(game.unit('red')).toMatchObject({ status: 'deployed', modelsLeft: 1, shaken: true });
  });

  itUnderOpr('is what a routed transport leaves too', () => {
    const game = underFire({}, truck('Tough(2)'));
    expect(game.play({ ...AT_TRUCK, type: 'charge' }, [4, 1, 1, 2]).types).toContain('UnitRouted');
    expect(game.unit('red')).toMatchObject({ status: 'deployed', shaken: true });
  });

  itUnderOpr('kills riders that have no ground within 6"', () => {
    const terrain = [{ x: 20, y: 0, width: 20, height: 20, impassable: true }];
    const game = riding({ size: 2 }, { blue: { weapons: [gun()] }, table: { terrain } }, truck('Aircraft'));
    game.turnOf('blue').play(AT_TRUCK, [4, 1]);
    expect(game.unit('red').status).toBe('destroyed');
  });
});
