import { duel } from '../testing/duels';
import { gun, pass, shipped, SHOOT } from '../testing/skirmish';
import { wargameCommandOdds, wargameOdds, wargameOddsRequestSchema } from './odds';
import { wargameOddsSchema } from './odds-reply';

const line = (size, rules = '') => `Squad [${size}] Q4+ D4+ | 50pts | ${rules}`;
const ask = (attacker, defender, situation = {}) =>
  wargameOdds(
    wargameOddsRequestSchema.parse({
      ruleset: 'wargame',
      attacker,
      defender,
      situation: { kind: 'shoot', distance: 10, ...situation },
    }),
    shipped.compiled,
  );
const closeTo = (chances) => chances.map((chance) => expect.closeTo(chance, 12));

describe('exact odds', () => {
  it('are binomial for plain attacks', () => {
    const odds = wargameOddsSchema.parse(ask(`${line(2)}\n2x Gun (24", A1)`, line(5)));
    expect(odds.wounds).toEqual({
      mean: expect.closeTo(0.5, 12),
      distribution: closeTo([9 / 16, 6 / 16, 1 / 16]),
    });
  });

  it('count no overkill, against models of one wound or a wounded Tough one', () => {
    expect(ask(`${line(1)}\nGun (24", A1, Deadly(6))`, line(5)).wounds.distribution).toEqual(
      closeTo([3 / 4, 1 / 4]),
    );

    const game = duel(gun, { red: { weapons: [gun(), gun('Deadly(3)')] }, target: ['Tough(3)'] });
    game.play({ ...SHOOT, weapons: ['w1'] }, [4, 1]);
    const odds = wargameCommandOdds(game.nextRound().state, game.content, { ...SHOOT, weapons: ['w2'] });
    expect(odds.wounds.distribution).toEqual(closeTo([3 / 4, 0, 1 / 4]));
  });

  it('name the rules that apply at each step, and those that are unknown', () => {
    const odds = ask(
      `${line(1, 'Furious, Surge, Warp')}\nGun (24", A1, AP(1), Bane)`,
      line(2, 'Tough(2), Regeneration, Stealth'),
    );
    expect(odds.steps).toEqual([
      { step: 'extra-hits', rules: ['Surge'] },
      { step: 'ap', rules: ['AP'] },
      { step: 'allocation', rules: ['Tough'] },
      { step: 'regeneration', rules: ['Bane'] },
    ]);
    expect(odds.unknownRules).toEqual(['Warp']);
  });

  it('warn of what they had to leave out', () => {
    const attacker = `${line(1, 'Relentless')}\nGun (24", A1)`;
    expect(ask(attacker, line(1), { distance: 25 })).toMatchObject({
      wounds: { distribution: [1] },
      warnings: [expect.stringContaining('no weapon')],
    });
    expect(ask(attacker, line(1), { distance: undefined }).warnings).toEqual([
      'Relentless is left out, since no distance is given',
    ]);
  });

  it.each([
    '',
    'Deadly(3), Rupture, Shred, Surge',
    'Blast(3), Deadly(2), Shred, Rending',
    'PredatorFighter, Deadly(3), Rupture',
  ])('answer for 200 attacks with "%s" against 20 Tough models', (rules) => {
    const odds = ask(`${line(20)}\n20x Claw (A10, ${rules})`, line(20, 'Tough(6), Regeneration'), {
      kind: 'melee',
    });
    expect(odds.wounds.distribution.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 9);
  });

  it('refuse what is too large, unreadable, or more than one unit', () => {
    expect(
      ask(`${line(100)}\n1000x Gun (24", A100, Blast(50), Deadly(9), Shred)`, line(100, 'Tough(100)')).code,
    ).toBe('odds-too-large');
    expect(() => ask(line(1), 'Squad Q4+')).toThrow(/line 1: expected a unit/);
    expect(() => ask(line(1), line(101))).toThrow(/line 1: size must be at most 100/);
    expect(ask(line(1), `${line(1)}\n| Joined to:\n${line(1)}`).detail).toMatch(
      /^the defender: line 1: cannot join/,
    );
    expect(ask(`2x ${line(1)}`, line(1)).detail).toMatch(/must be one unit/);
  });

  it('give a command in a battle less work than a matchup, but enough for 200 attacks on 20 Tough models', () => {
    const oddsWith = (...rules) => {
      const red = { size: 20, weapons: [{ ...gun(...rules), count: 20, attacks: 10 }] };
      const { state, content } = duel(gun, { red, blue: { size: 20 }, target: ['Tough(6)', 'Regeneration'] });
      return wargameCommandOdds(state, content, SHOOT);
    };
    expect(oddsWith('Deadly(3)', 'Rupture', 'Shred', 'Surge')).toHaveProperty('wounds');
    expect(oddsWith('Blast(3)', 'Deadly(2)', 'Shred', 'Rending').code).toBe('odds-too-large');
  });

  it('refuse a command that is not a legal attack', () => {
    const { state, content } = duel(gun, { distance: 30 });
    expect([SHOOT, pass('red')].map((command) => wargameCommandOdds(state, content, command).code)).toEqual([
      'out-of-range',
      'not-an-attack',
    ]);
  });
});
