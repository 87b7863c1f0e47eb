import { BOLT, duel } from '../../../testing/duels';
import { BLUE_SHOOTS, bolt, CASTER, finishRound, use, withTokens, wounded } from '../../../testing/opr';
import { at, blade, CHARGE, gun, hero, moveTo, pass, SHOOT, skirmish } from '../../../testing/skirmish';
import type { Skirmish, Troop } from '../../../testing/skirmish';
import type { RuleCase, RuleCases } from '../rule-case';
import { alike } from './alike';

const AT_BLUE = { targetId: 'blue' };
const rightBy = (inches: number) => ({ position: at(30 + inches, 10) });

const placed = (name: string, bonus: number): RuleCase => ({
  acts: [
    `is placed up to D3${bonus > 0 ? `+${bonus}` : ''}" away, and may still move`,
    () => {
      const ends = [2, 3, 6].map((die) => {
        const game = skirmish({ red: { rules: [name] } });
        game.play(use(name, rightBy(3 + bonus)), [die]);
        expect(game.refusalOf(moveTo('rush', at(40, 10)))).toBeUndefined();
        return game.unit('red').position;
      });
      expect(ends).toEqual([1, 2, 3].map((inches) => rightBy(inches + bonus).position));
    },
  ],
  rests: [
    'goes no further, and not after a move',
    () => {
      const game = skirmish({ red: { rules: [name] } });
      expect(game.refusalOf(use(name, rightBy(3.1 + bonus)))).toBe('too-far');
      game.play(moveTo('advance', at(31, 10)));
      expect(game.refusalOf(use(name, rightBy(2)))).toBe('cannot-use');
    },
  ],
});

/** Red uses the power on an armed blue that is 18" away. */
function afterUsing(name: string, blue: Troop = {}) {
  const game = duel(gun, { model: [name], distance: 18, blue: { weapons: [gun()], ...blue } });
  game.play(use(name, AT_BLUE));
  return game;
}

const onEnemy = (name: string, title: string, test: (game: Skirmish) => void, blue?: Troop): RuleCase => ({
  acts: [title, () => test(afterUsing(name, blue))],
  rests: [
    'reaches no enemy beyond 18" or out of sight, and no friend',
    () => {
      const terrain = [{ x: 28, y: 15, width: 4, height: 1, blocksSight: true }];
      expect(duel(gun, { model: [name], distance: 18.1 }).refusalOf(use(name, AT_BLUE))).toBe('out-of-range');
      expect(duel(gun, { model: [name], terrain }).refusalOf(use(name, AT_BLUE))).toBe('no-line-of-sight');
      expect(duel(gun, { model: [name] }).refusalOf(use(name, { targetId: 'red' }))).toBe('invalid-target');
    },
  ],
});

function expectOneBadShot(game: Skirmish) {
  game.play(pass('red'));
  const needed = () => game.turnOf('blue').play(BLUE_SHOOTS, [1]).first('HitsRolled').needed;
  expect([needed(), needed()]).toEqual([5, 4]);
}

const withFriend = (red: Troop, inches: number, friend: Troop = {}) =>
  skirmish({
    red: [red, { ...friend, at: at(30 + inches, 10) }],
    blue: { size: 10 },
    redArmy: { spells: [bolt()] },
  });
const AT_FRIEND = { targetId: 'red-2' };
const mending = (inches: number) =>
  wounded(withFriend({ rules: ['Mend'] }, inches, { rules: ['Tough(6)'] }), 'red-2', 2);

/** Blue is 12" from the conduit, and beyond the caster's own reach. */
const relayed = (inches: number) =>
  withTokens(
    skirmish({
      red: [CASTER, { rules: ['Spell Conduit'], at: at(30 + inches, 10) }],
      blue: { size: 10, at: at(30 + inches, 22) },
      redArmy: { spells: [bolt()] },
    }),
    1,
  );

function tokensAfter(red: Troop, rounds: number) {
  const game = skirmish({ red });
  for (let round = 0; round < rounds; round++) finishRound(game);
  return game.unit('red').tokens;
}

export const POWER_CASES: RuleCases = {
  ...alike(['Wolfborn', 'Wave-Step', 'Rapid Blink'], (name) => placed(name, 0)),
  Bounding: placed('Bounding', 1),
  Teleport: {
    acts: [
      'is placed 3" away with an advance or a charge, and 6" with a rush',
      () => {
        const charger = duel(blade, { model: ['Teleport'], distance: 15 });
        charger.play(use('Teleport', { position: at(30, 13) }));
        expect(charger.refusalOf(CHARGE)).toBeUndefined();
        const runner = duel(gun, { model: ['Teleport'] });
        runner.play(moveTo('rush', at(42, 10)));
        runner.play(use('Teleport', rightBy(18)));
        expect(runner.unit('red').position).toEqual(at(48, 10));
      },
    ],
    rests: [
      'goes no more than 3" in an activation with an attack or an advance',
      () => {
        const [before, after] = [0, 1].map(() => duel(gun, { model: ['Teleport'] }));
        before.play(use('Teleport', rightBy(3.1)));
        for (const command of [SHOOT, CHARGE, moveTo('advance', at(35, 10))]) {
          expect(before.refusalOf(command)).toBe('action-forbidden');
        }
        after.play(moveTo('advance', at(31, 10)));
        expect(after.refusalOf(use('Teleport', rightBy(4.1)))).toBe('too-far');
      },
    ],
  },
  Ethereal: {
    acts: [
      'is placed 6" away, and moves 6" less',
      () => {
        const game = skirmish({ red: { rules: ['Ethereal'] } });
        game.play(use('Ethereal', rightBy(6)));
        const tries = [
          moveTo('advance', at(36.1, 10)),
          moveTo('rush', at(42, 10)),
          moveTo('rush', at(42.1, 10)),
        ];
        expect(tries.map((command) => game.refusalOf(command))).toEqual(['too-far', undefined, 'too-far']);
      },
    ],
    rests: [
      'is placed once in an activation',
      () => {
        const game = skirmish({ red: { rules: ['Ethereal'] } });
        game.play(use('Ethereal', rightBy(1)));
        expect(game.refusalOf(use('Ethereal', rightBy(2)))).toBe('cannot-use');
      },
    ],
  },
  'Breath Attack': {
    acts: [
      'deals a hit of AP 1 and Blast(3) on 2+, and may then shoot',
      () => {
        const game = duel(gun, { model: ['Breath Attack'], distance: 6 });
        expect(game.play(use('Breath Attack', AT_BLUE), [2, 4, 4, 5]).wounds).toBe(2);
        expect(game.refusalOf(SHOOT)).toBeUndefined();
      },
    ],
    rests: [
      'does nothing on a 1, a second time, or beyond 6"',
      () => {
        const [near, far] = [6, 6.1].map((distance) => duel(gun, { model: ['Breath Attack'], distance }));
        const breathe = use('Breath Attack', AT_BLUE);
        expect(near.play(breathe, [1]).types).not.toContain('HitsInflicted');
        expect([near.refusalOf(breathe), far.refusalOf(breathe)]).toEqual(['cannot-use', 'out-of-range']);
      },
    ],
  },
  Mend: {
    acts: [
      'gives a friend within 3" D3 wounds back, up to those that it lost',
      () =>
        expect(
          [2, 3, 6].map((die) => mending(3).play(use('Mend', AT_FRIEND), [die]).first('WoundsHealed').healed),
        ).toEqual([1, 2, 2]),
    ],
    rests: [
      'reaches no further, and no unit that is whole',
      () => {
        expect(mending(3.1).refusalOf(use('Mend', AT_FRIEND))).toBe('out-of-range');
        expect(mending(3).refusalOf(use('Mend', { targetId: 'red' }))).toBe('invalid-target');
      },
    ],
  },
  'Mind Control': {
    acts: [
      'moves an enemy that fails a morale test by 6"',
      () => {
        const game = duel(gun, { model: ['Mind Control'], distance: 18 });
        game.play(use('Mind Control', { ...AT_BLUE, position: at(36, 28) }), [3]);
        expect(game.unit('blue').position).toEqual(at(36, 28));
      },
    ],
    rests: [
      'moves none that passes, and none further',
      () => {
        const game = duel(gun, { model: ['Mind Control'] });
        const to = (x: number) => use('Mind Control', { ...AT_BLUE, position: at(x, 22) });
        expect(game.refusalOf(to(36.1))).toBe('too-far');
        expect(game.play(to(36), [4]).types).not.toContain('UnitMoved');
      },
    ],
  },
  ...alike(['Inquisitorial Agent', 'Martial Prowess'], (name) => ({
    acts: [
      'is activated a second time in the round, free of fatigue',
      () => {
        const game = duel(blade, { model: [name] });
        game.play(use(name));
        game.play(CHARGE, [1]);
        game.play(pass('blue'));
        expect([game.state.round, game.play(CHARGE, [4, 6]).hits]).toEqual([1, 1]);
      },
    ],
    rests: [
      'is so once in a game, and not if the hero lacks it',
      () => {
        const game = duel(blade, { model: [name] });
        game.play(use(name));
        for (const unitId of ['red', 'blue', 'red']) game.play(pass(unitId));
        expect([game.state.round, game.turnOf('red').refusalOf(use(name))]).toEqual([2, 'cannot-use']);
        expect(duel(blade, { model: [name], red: { size: 2, heroes: [hero()] } }).refusalOf(use(name))).toBe(
          'cannot-use',
        );
      },
    ],
  })),

  Buff: {
    acts: [
      'gives a friend within 12" the rule until it first applies',
      () => {
        const game = withFriend({ rules: ['Precise Buff'] }, 12, { weapons: [gun()] });
        game.play(use('Precise Buff', AT_FRIEND));
        game.play(pass('red'));
        const needed = () =>
          game
            .nextRound()
            .play({ ...SHOOT, unitId: 'red-2' }, [1])
            .first('HitsRolled').needed;
        expect([needed(), needed()]).toEqual([3, 4]);
      },
    ],
    rests: [
      'reaches no further, and no enemy',
      () => {
        const game = withFriend({ rules: ['Precise Buff'] }, 12.1);
        expect([AT_FRIEND, AT_BLUE].map((target) => game.refusalOf(use('Precise Buff', target)))).toEqual([
          'out-of-range',
          'invalid-target',
        ]);
      },
    ],
  },
  Debuff: onEnemy('Bad Shot Debuff', 'gives an enemy the rule until it first applies', expectOneBadShot),
  Mark: onEnemy('Precise Mark', 'gives the next attack on an enemy the rule', (game) => {
    const needed = () => game.play(SHOOT, [1]).first('HitsRolled').needed;
    expect(needed()).toBe(3);
    game.nextRound();
    expect(needed()).toBe(4);
  }),
  'Precision Debuff': onEnemy(
    'Precision Debuff',
    "takes 1 from an enemy's next rolls to hit",
    expectOneBadShot,
  ),
  'Morale Debuff': onEnemy(
    'Morale Debuff',
    "takes 1 from an enemy's next morale test",
    (game) =>
      expect(game.play(SHOOT, [4, 1, 4]).types).toEqual(expect.arrayContaining(['UnitShaken', 'GiftSpent'])),
    { size: 2 },
  ),
  'Speed Debuff': onEnemy(
    'Speed Debuff',
    'takes 2" from an enemy\'s next advance, or 4" from its rush',
    (game) => {
      game.play(pass('red'));
      const go = (mode: 'advance' | 'rush', inches: number) =>
        game.refusalOf({ ...moveTo(mode, at(30 + inches, 28)), unitId: 'blue' });
      expect([go('advance', 4), go('advance', 4.1), go('rush', 8), go('rush', 8.1)]).toEqual([
        undefined,
        'too-far',
        undefined,
        'too-far',
      ]);
    },
  ),

  Caster: {
    acts: [
      'gains X tokens a round, and casts on 4+',
      () => {
        expect([1, 2].map((rounds) => tokensAfter(CASTER, rounds))).toEqual([2, 4]);
        expect(withTokens(withFriend(CASTER, 5), 1).play(BOLT, [4, 1]).wounds).toBe(1);
      },
    ],
    rests: [
      'keeps no more than 6, and fails on a 3',
      () => {
        expect(tokensAfter({ rules: ['Caster(4)'] }, 2)).toBe(6);
        expect(withTokens(withFriend(CASTER, 5), 1).play(BOLT, [3]).types).not.toContain('HitsInflicted');
      },
    ],
  },
  'Caster Group': {
    acts: [
      'has a token for each model with it',
      () => expect(tokensAfter({ size: 5, rules: ['3x Caster Group'] }, 1)).toBe(3),
    ],
    rests: [
      'saves none for the next round',
      () => expect(tokensAfter({ size: 3, rules: ['Caster Group'] }, 2)).toBe(3),
    ],
  },
  'Spell Conduit': {
    acts: [
      'lets a friend within 12" cast from its place, at +1',
      () => expect(relayed(12).play(BOLT, [3, 1]).wounds).toBe(1),
    ],
    rests: [
      'does not from further, or while Shaken',
      () =>
        expect([relayed(12.1), relayed(12).shaken('red-2')].map((game) => game.refusalOf(BOLT))).toEqual([
          'out-of-range',
          'out-of-range',
        ]),
    ],
  },
};
