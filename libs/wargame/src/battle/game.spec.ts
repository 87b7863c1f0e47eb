import { BLUE_IN_COVER, charging, duel, shooting } from '../testing/duels';
import { at, blade, CHARGE, gun, moveTo, pass, SHOOT, Skirmish, skirmish } from '../testing/skirmish';

const deploy = (unitId, x, y) => ({ type: 'deploy', unitId, position: at(x, y) }) as const;
const strip = (kinds) => ({ terrain: [{ x: 25, y: 14, width: 10, height: 2, ...kinds }] });
const RALLY = { type: 'rally', unitId: 'red' } as const;

describe('deployment', () => {
  it('alternates, within 12" of the long edges and 1" apart', () => {
    const game = new Skirmish({ red: [{}, {}] });
    expect(game.refusalOf(deploy('red', 5, 12.1))).toBe('outside-zone');
    expect(game.refusalOf({ type: 'reserve', unitId: 'red' })).toBe('cannot-reserve');
    expect(game.refusalOf(pass('red'))).toBe('wrong-phase');
    game.play(deploy('red', 5, 12));
    expect(game.refusalOf(deploy('red-2', 9, 9))).toBe('not-your-turn');
    expect(game.refusalOf(deploy('blue', 5, 35.9))).toBe('outside-zone');
    game.play(deploy('blue', 5, 36));
    expect(game.refusalOf(deploy('red', 9, 9))).toBe('already-placed');
    expect(game.refusalOf(deploy('red-2', 5.7, 11.3))).toBe('too-close');
    expect(game.play(deploy('red-2', 5.6, 11.2)).first('RoundStarted')).toEqual({ round: 1 });
    expect(game.state).toMatchObject({ turn: 4, activeTeamId: 'red', phase: 'activation' });
  });

  it('follows the long edges of a table that is higher than wide', () => {
    const game = new Skirmish({ table: { width: 48, height: 72 } });
    expect([game.refusalOf(deploy('red', 12, 70)), game.refusalOf(deploy('red', 13, 1))]).toEqual([
      undefined,
      'outside-zone',
    ]);
  });

  it('loses a unit that never leaves reserve', () => {
    const game = new Skirmish({ red: { rules: ['Ambush'] }, rounds: 2 });
    for (const command of [
      { type: 'reserve', unitId: 'red' } as const,
      deploy('blue', 5, 40),
      pass('blue'),
      { type: 'reserve', unitId: 'red' } as const,
    ]) {
      game.play(command);
    }
    expect(game.play(pass('blue')).types.slice(-3)).toEqual(['UnitLost', 'BattleEnded', 'BattleClosed']);
    expect(game.state.winner).toBe('blue');
  });
});

describe('a round', () => {
  it('is started by the side that finished the last one first', () => {
    const game = skirmish({ red: [{}, {}] });
    game.play(pass('red'));
    game.play(pass('blue'));
    expect(game.refusalOf(pass('red'))).toBe('already-activated');
    game.play(pass('red-2'));
    expect(game.state).toMatchObject({ round: 2, activeTeamId: 'blue' });
  });

  it('lets one unit move once, and then shoot but not charge', () => {
    const game = skirmish({ red: [{ weapons: [gun()] }, {}] });
    game.play(moveTo('advance', at(30, 16)));
    const tried = [moveTo('advance', at(30, 17)), CHARGE, pass('red-2'), SHOOT];
    expect(tried.map((command) => game.refusalOf(command))).toEqual([
      'already-moved',
      'already-moved',
      'another-unit-active',
      undefined,
    ]);
  });

  it('ends what spells granted', () => {
    const game = skirmish({ red: { rules: ['Casting(2)'] } });
    const tailwind = { type: 'cast', unitId: 'red', spellId: 'tailwind', targetId: 'red' } as const;
    expect(game.refusalOf({ ...tailwind, targetId: 'blue' })).toBe('invalid-target');
    game.play(tailwind, [4]);
    expect(game.refusalOf(tailwind)).toBe('invalid-target');
    game.play(moveTo('rush', at(48, 10)));
    game.play(pass('blue'));
    expect(game.refusalOf(moveTo('rush', at(30, 10)))).toBe('too-far');
  });
});

describe('a move', () => {
  it.each([
    ['is measured along its legs', {}, [at(33, 14), at(34, 14)], undefined],
    ['may start with where the unit stands', {}, [at(30, 10), at(36, 10)], undefined],
    ['goes no further than allowed', {}, [at(33, 14), at(34.1, 14)], 'too-far'],
    ['goes somewhere', {}, [at(30, 10)], 'invalid-path'],
    ['stays on the table', { red: { at: at(1, 1) } }, [at(-0.1, 1), at(1, 2)], 'off-table'],
    ['passes 1" from an enemy', { blue: { at: at(33, 11) } }, [at(36, 10)], undefined],
    ['passes no nearer', { blue: { at: at(33, 10.9) } }, [at(36, 10)], 'too-close'],
    ['passes through a friend', { red: [{}, { at: at(33, 10) }] }, [at(36, 10)], undefined],
    ['does not end beside one', { red: [{}, { at: at(33, 10) }] }, [at(33.9, 10)], 'too-close'],
    [
      'does not clip impassable terrain',
      { table: strip({ impassable: true }), red: { at: at(34, 13) } },
      [at(36, 15)],
      'impassable-terrain',
    ],
  ])('%s', (_, scene, path, refusal) => {
    expect(skirmish(scene).refusalOf(moveTo('advance', ...path))).toBe(refusal);
  });

  it('is capped at 6" by difficult terrain', () => {
    const game = skirmish({ table: strip({ difficult: true }) });
    expect([16, 16.1].map((y) => game.refusalOf(moveTo('rush', at(30, y))))).toEqual([undefined, 'too-far']);
  });

  it('rolls a die for each wound in dangerous terrain, and a charge that is Shaken there does not strike', () => {
    const game = skirmish({
      red: { rules: ['Tough(4)'], weapons: [blade()] },
      table: strip({ dangerous: true }),
    });
    const outcome = game.play(CHARGE, [1, 1, 2, 6, 4]);
    expect(outcome.woundsTo('red')).toBe(2);
    expect(outcome.types.slice(4, 7)).toEqual(['MoraleTested', 'UnitShaken', 'ActivationEnded']);
  });
});

describe('a charge', () => {
  it('ends between 1" and 1.2" from its target', () => {
    const tried = [20.7, 20.8, 21, 21.1].map((y) => skirmish().refusalOf({ ...CHARGE, path: [at(30, y)] }));
    expect(tried).toEqual(['out-of-range', undefined, undefined, 'too-close']);
  });

  it('finds another point of contact when the nearest is taken', () => {
    const game = skirmish({ red: [{}, { at: at(30, 20.5) }] });
    expect(game.play(CHARGE).first('UnitMoved').path).not.toEqual([at(30, 20.8)]);
  });

  it('is answered by the survivors only', () => {
    const blue = { weapons: [{ ...blade(), count: 10 }] };
    expect(charging({ blue }, [4, 1, ...Array(9).fill(1), 6]).all('HitsRolled')[1].attacks).toBe(9);
  });
});

describe('a shot', () => {
  it('needs range, and sight past terrain that neither stands in', () => {
    expect(duel(gun, { distance: 24 }).refusalOf(SHOOT)).toBeUndefined();
    expect(duel(gun, { distance: 24.1 }).refusalOf(SHOOT)).toBe('out-of-range');
    expect(duel(gun, strip({ blocksSight: true })).refusalOf(SHOOT)).toBe('no-line-of-sight');
    expect(duel(gun, { ...strip({ blocksSight: true }), distance: 5 }).refusalOf(SHOOT)).toBeUndefined();
  });

  it("meets cover that the target is in or behind, but not the shooter's own", () => {
    expect(shooting({ terrain: BLUE_IN_COVER }, [4, 3]).wounds).toBe(0);
    expect(shooting(strip({ cover: true }), [4, 3]).wounds).toBe(0);
    expect(shooting({ ...strip({ cover: true }), red: { at: at(30, 15) } }, [4, 3]).wounds).toBe(1);
  });

  it.each([
    [{ targetId: 'red' }, 'invalid-target'],
    [{ targetId: '__proto__' }, 'unknown-unit'],
    [{ weapons: ['Gnu'] }, 'unknown-weapon'],
    [{ modelId: 'h1' }, 'unknown-model'],
  ])('is refused with %j', (fields, code) => {
    expect(duel(gun, {}).refusalOf({ ...SHOOT, ...fields })).toBe(code);
  });
});

describe('morale', () => {
  it('is tested at half strength, at -1, and shooting never routs', () => {
    expect(shooting({ blue: { size: 3 } }, [4, 1]).types).not.toContain('MoraleTested');
    expect(shooting({ blue: { size: 2 } }, [4, 1, 5]).types).not.toContain('UnitShaken');
    expect(shooting({ blue: { size: 2 } }, [4, 1, 4]).types).toContain('UnitShaken');
    expect(shooting({ blue: { size: 2, morale: 3 } }, [4, 1, 4]).types).not.toContain('UnitShaken');
  });

  it('routs the loser of a melee that is at half strength or Shaken', () => {
    expect(charging({ blue: { size: 2 } }, [4, 1, 5]).types).toContain('UnitRouted');
    expect(duel(blade, {}).shaken('blue').play(CHARGE, [4, 4, 4]).types).toContain('UnitRouted');
  });

  it('leaves a Shaken unit only its rally, and -1 to strike back', () => {
    const game = duel(blade, {});
    expect(game.refusalOf(RALLY)).toBe('not-shaken');
    game.shaken('red').turnOf('blue');
    expect(game.play({ type: 'charge', unitId: 'blue', targetId: 'red' }, [4]).hits).toBe(0);
    expect(game.refusalOf(pass('red'))).toBe('unit-shaken');
    expect(game.play(RALLY).types).toContain('UnitRallied');
  });
});

describe('objectives', () => {
  const table = { objectives: [at(30, 13)] };

  it('are taken from 3", kept when left, and lost when contested', () => {
    const game = skirmish({ table });
    const round = (red, blue) =>
      [red, blue].map((command) => game.play(command)) && game.state.objectives[0].teamId;
    expect(round(pass('red'), pass('blue'))).toBe('red');
    expect(round(moveTo('rush', at(30, 5)), pass('blue'))).toBe('red');
    expect(round(moveTo('rush', at(30, 10)), { ...moveTo('rush', at(30, 16)), unitId: 'blue' })).toBeNull();
    round(pass('red'), pass('blue'));
    expect(game.state).toMatchObject({ status: 'ended', closed: true, winner: null });
  });

  it('are not contested by a Shaken unit, and decide the game', () => {
    const game = skirmish({
      table,
      rounds: 1,
      red: { weapons: [gun()] },
      blue: { size: 2, at: at(30, 15) },
    }).turnOf('blue');
    game.play(pass('blue'));
    game.play(SHOOT, [4, 1, 1]);
    expect(game.state.winner).toBe('red');
  });
});

describe('the end', () => {
  it('comes at once when a side has no unit, and is a draw when neither has', () => {
    expect(shooting({ blue: { size: 1 } }, [4, 1]).events.at(-2).data).toEqual({
      winner: 'red',
      reason: 'wiped-out',
    });
    expect(
      charging({ blue: { size: 1 }, target: ['SelfDestruct(1)'] }, [4, 1, 1]).events.at(-2).data,
    ).toMatchObject({ winner: null });
  });

  it('comes when a side concedes, on any turn, and nothing follows', () => {
    const game = skirmish();
    game.play({ type: 'concede', teamId: 'blue' });
    expect(game.state.winner).toBe('red');
    expect([game.refusalOf(pass('red')), game.refusalOf({ type: 'concede', teamId: 'red' })]).toEqual([
      'battle-ended',
      'battle-ended',
    ]);
  });
});
