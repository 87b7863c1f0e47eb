import { BOLT, charging, duel, shooting, STEADY } from '../../../testing/duels';
import {
  BLUE_CHARGES,
  bolt,
  CASTER,
  deploy,
  embark,
  fatigued,
  finishRound,
  reserve,
  strip,
  withTokens,
  wounded,
} from '../../../testing/opr';
import {
  at,
  blade,
  CHARGE,
  gun,
  hero,
  moveTo,
  pass,
  SHOOT,
  Skirmish,
  skirmish,
  withContent,
} from '../../../testing/skirmish';
import type { Troop } from '../../../testing/skirmish';
import type { Setting } from '../../core';
import { Rulebook } from '../../rulebook';
import { OPR } from './definitions';

/** What opr-3.5 does, and a value of the switch with which it does not. */
type SwitchCase = readonly [title: string, other: Setting['value'], test: () => void];

const TRUCK = { id: 'truck', rules: ['Transport(6)'] };
const boarding = (...riders: Troop[]) =>
  riders.map((red) => new Skirmish({ red: [red, TRUCK] }).refusalOf(embark('red', 'truck')));

function expectJoins(allowed: Troop, refused: Troop) {
  expect(() => new Skirmish({ red: allowed })).not.toThrow();
  expect(() => new Skirmish({ red: refused })).toThrow('cannot join');
}
const toughHero = (wounds: number) => hero({ rules: [`Tough(${wounds})`] });

/** A second red unit stands this far to the side of red's line of fire. */
const screened = (inches: number) =>
  skirmish({ red: [{ weapons: [gun()] }, { at: at(30 + inches, 16) }], blue: { size: 10 } });

const ARMED = { weapons: [blade()] };
const BOG = { terrain: [{ x: 28, y: 8, width: 4, height: 4, dangerous: true }] };

export const SWITCH_CASES: Record<string, SwitchCase> = {
  'reserves-take-turns': [
    'putting an ambusher aside keeps the turn',
    true,
    () => {
      const game = new Skirmish({ red: [{ rules: ['Ambush'] }, {}] });
      expect(game.play(reserve('red')).first('TurnStarted').teamId).toBe('red');
    },
  ],
  'arrivals-hold-objectives': [
    'an ambusher takes an objective in the round after it arrives',
    true,
    () => {
      const game = new Skirmish({ red: { rules: ['Ambush'] } });
      for (const command of [reserve('red'), deploy('blue', 30, 40), pass('blue'), deploy('red', 18, 24)]) {
        game.play(command);
      }
      expect(
        [finishRound(game), finishRound(game)].map((round) => round.all('ObjectiveSeized').length),
      ).toEqual([0, 1]);
    },
  ],
  'wipe-out-wins': [
    "the battle goes on after a side's last unit",
    true,
    () => expect(shooting({ blue: { size: 1 } }, [4, 1]).types).toContain('RoundStarted'),
  ],
  'heroes-in-unit-rules': [
    'a unit has Stealth only if its hero does',
    false,
    () => {
      const hits = (rules: string[], dice: number[]) =>
        shooting({ target: ['Stealth'], blue: { heroes: [hero({ rules })] } }, dice).hits;
      expect([hits([], [4, 6]), hits(['Stealth'], [4])]).toEqual([1, 0]);
    },
  ],
  'heroes-per-unit': [
    'one hero joins a unit',
    2,
    () => expectJoins({ size: 2, heroes: [hero()] }, { size: 2, heroes: [hero(), hero()] }),
  ],
  'hero-toughness': [
    'a hero joins with Tough(6) at most',
    7,
    () => expectJoins({ size: 2, heroes: [toughHero(6)] }, { size: 2, heroes: [toughHero(7)] }),
  ],
  'least-models-joined': [
    'a hero joins no lone model',
    1,
    () => expectJoins({ size: 2, heroes: [hero()] }, { heroes: [hero()] }),
  ],
  'friends-block-moves': [
    'no unit moves through a friend',
    false,
    () => expect(screened(0).refusalOf(moveTo('rush', at(30, 19)))).toBe('too-close'),
  ],
  'dangerous-dice': [
    'a wounded Tough(3) model rolls three dice in dangerous ground',
    'wounds-left',
    () => {
      const game = skirmish({ red: { rules: ['Tough(3)'] }, table: { terrain: strip({ dangerous: true }) } });
      expect(
        wounded(game, 'red', 1)
          .play(moveTo('advance', at(36, 10)), [2, 2, 1])
          .woundsTo('red'),
      ).toBe(1);
    },
  ],
  'dangerous-on-activation': [
    'a unit that is activated in dangerous ground tests once, whether it stays or leaves',
    false,
    () => {
      for (const command of [pass('red'), moveTo('rush', at(40, 10))]) {
        expect(
          skirmish({ red: { size: 3 }, table: BOG })
            .play(command, [1, 2, 2])
            .woundsTo('red'),
        ).toBe(1);
      }
    },
  ],
  'transport-reach': [
    'a rider gets out within 6", even with a rush',
    7,
    () => {
      const game = skirmish({ red: [{}, TRUCK] }).given({
        type: 'UnitEmbarked',
        data: { unitId: 'red', transportId: 'truck' },
      });
      expect([51, 51.1].map((x) => game.refusalOf(moveTo('rush', at(x, 10))))).toEqual([
        undefined,
        'too-far',
      ]);
    },
  ],
  'rider-hero-toughness': [
    'a hero rides in one place with Tough(6) at most',
    7,
    () =>
      expect(boarding({ size: 5, heroes: [toughHero(6)] }, toughHero(7))).toEqual([
        undefined,
        'cannot-embark',
      ]),
  ],
  'rider-toughness': [
    'any other model rides with Tough(3) at most',
    4,
    () =>
      expect(boarding({ rules: ['Tough(3)'] }, { rules: ['Tough(4)'] })).toEqual([
        undefined,
        'cannot-embark',
      ]),
  ],
  'large-rider-places': [
    'such a model takes three places',
    2,
    () =>
      expect(boarding({ size: 4, rules: ['1x Tough(3)'] }, { size: 5, rules: ['1x Tough(3)'] })).toEqual([
        undefined,
        'cannot-embark',
      ]),
  ],
  'units-block-sight': [
    'a unit on the line of a shot blocks it',
    0,
    () =>
      expect([0.4, 0.5].map((inches) => screened(inches).refusalOf(SHOOT))).toEqual([
        'no-line-of-sight',
        undefined,
      ]),
  ],
  'units-give-cover': [
    'a unit beside the line gives cover',
    0,
    () => expect([0.9, 1].map((inches) => screened(inches).play(SHOOT, [4, 3]).wounds)).toEqual([0, 1]),
  ],
  'split-fire': [
    'a unit shoots at two targets',
    false,
    () => {
      const game = skirmish({ red: { weapons: [gun(), { ...gun(), name: 'Cannon' }] }, blue: [{}, {}] });
      expect(
        game.refusalOf({ ...SHOOT, split: { targetId: 'blue-2', weapons: ['Cannon'] } }),
      ).toBeUndefined();
    },
  ],
  'copies-keep-ap': [
    "Blast's copies have the AP of their 6",
    false,
    () => expect(shooting({ weapon: ['Blast(3)', 'Rending'] }, [6, 5, 5, 5]).wounds).toBe(3),
  ],
  'unit-ignores-wounds': [
    'a model does not regenerate in a unit that does not',
    false,
    () => expect(shooting({ target: ['Regeneration'], blue: { heroes: [hero()] } }, [4, 1]).wounds).toBe(1),
  ],
  'distance-before-charge': [
    'a charge is far by where it began',
    false,
    () => expect(charging({ target: ['Screened'], distance: 9.1 }, [4]).hits).toBe(0),
  ],
  'charge-rolls-first': [
    'Counter strikes before Impact',
    true,
    () => {
      const outcome = charging(
        { model: ['Impact(2)'], blue: { weapons: [{ ...blade('Counter'), name: 'Pike' }] } },
        [1, 1, 1],
      );
      expect(outcome.all('HitsRolled').map(({ weapon }) => weapon)).toEqual(['Pike', 'Impact', 'Blade']);
    },
  ],
  'optional-strike-back': [
    'a unit may be told not to strike back',
    false,
    () => {
      const game = duel(blade, { blue: ARMED });
      game.play({ type: 'set-orders', unitId: 'blue', strikeBack: 'never' });
      expect(game.play(CHARGE, [1]).all('AttackDeclared')).toHaveLength(1);
    },
  ],
  'strike-back-spends': [
    'a Limited weapon strikes back, once',
    false,
    () => {
      const game = duel(blade, { weapon: ['Limited'] });
      expect(game.turnOf('blue').play(BLUE_CHARGES, [4, 6]).hits).toBe(1);
      expect(game.nextRound().play(CHARGE).types).not.toContain('HitsRolled');
    },
  ],
  fatigue: [
    'a unit that has struck hits only on natural 6s until the round ends',
    false,
    () => {
      const game = duel(blade, { weapon: ['Reliable', 'Precise'] });
      game.play(CHARGE, [1]);
      expect(game.play(BLUE_CHARGES, [5]).hits).toBe(0);
      expect(game.play(CHARGE, [2, 6]).hits).toBe(1);
    },
  ],
  'fatigued-sixes-trigger': [
    'a fatigued 6 sets off Furious',
    false,
    () => expect(fatigued(duel(blade, { model: ['Furious'] })).play(CHARGE, [6, 6, 6]).hits).toBe(2),
  ],
  'melee-judged-by': [
    'wounds from the ground on the way do not lose a melee',
    'taken',
    () => {
      const terrain = [{ x: 28, y: 14, width: 4, height: 1, dangerous: true }];
      expect(charging({ red: { size: 3 }, terrain }, [1, 2, 2, 1]).first('MeleeResolved').loserId).toBeNull();
    },
  ],
  'step-back': [
    'a charger steps back 1" if both stay',
    0,
    () =>
      expect(
        charging({ order: { path: [at(30, 21)] } }, [1])
          .all('UnitMoved')
          .at(-1),
      ).toMatchObject({ mode: 'step-back', path: [at(30, 20)] }),
  ],
  consolidation: [
    'a charger whose enemy is gone may move 3"',
    4,
    () => {
      const game = duel(blade, { blue: { size: 1 } });
      const to = (y: number) => ({ ...CHARGE, path: [at(30, 21)], consolidateTo: at(30, y) });
      expect(game.refusalOf(to(24.1))).toBe('too-far');
      game.play(to(24), [4, 1]);
      expect(game.unit('red').position).toEqual(at(30, 24));
    },
  ],
  'half-strength-morale': [
    'half strength takes nothing from a test',
    -1,
    () => expect(shooting({ blue: { size: 2 } }, [4, 1, 4]).first('MoraleTested').passed).toBe(true),
  ],
  'lost-melee-morale': [
    'a lost melee takes nothing from a test',
    -1,
    () => expect(charging({}, [4, 1, 4]).first('MoraleTested').passed).toBe(true),
  ],
  'morale-at-activation-end': [
    'a spell and a shot cause one test, after both',
    false,
    () => {
      const game = duel(gun, {
        model: CASTER.rules,
        blue: { size: 2, rules: ['1x Tough(3)'] },
        redArmy: { spells: [bolt()] },
      });
      expect(withTokens(game, 1).play(BOLT, [4, 1]).killed).toEqual(['m2']);
      expect(game.play(SHOOT, [4, 1, STEADY]).all('MoraleTested')).toHaveLength(1);
    },
  ],
  'shaken-to-hit': [
    'being Shaken takes nothing from a roll to hit',
    -1,
    () => {
      // Fatigue would hide any modifier.
      const game = withoutShakenFatigue(() => duel(blade, { blue: ARMED }));
      expect(game.shaken('blue').play(CHARGE, [1, 1]).all('HitsRolled')[1].needed).toBe(4);
    },
  ],
  'shaken-to-defend': [
    'being Shaken takes nothing from a roll to block',
    -1,
    () => expect(duel(gun, {}).shaken('blue').play(SHOOT, [4, 4]).wounds).toBe(0),
  ],
  'shaken-is-fatigued': [
    'a Shaken unit strikes back on 6s',
    false,
    () =>
      expect(duel(blade, { blue: ARMED }).shaken('blue').play(CHARGE, [1, 5]).all('HitsRolled')[1].hits).toBe(
        0,
      ),
  ],
  'shaken-fails-morale': [
    'a Shaken unit fails a test without a roll',
    false,
    () =>
      expect(
        duel(blade, { blue: { size: 2 } })
          .shaken('blue')
          .play(CHARGE, [4, 1]).types,
      ).toContain('UnitRouted'),
  ],
  'shaken-routs': [
    'a Shaken loser above half strength stays',
    true,
    () => expect(duel(blade, {}).shaken('blue').play(CHARGE, [4, 1]).types).not.toContain('UnitRouted'),
  ],
  'spells-last': [
    "a spell's bonus outlasts the round, and is gone once it has applied",
    'round',
    () => {
      const game = duel(gun, { model: CASTER.rules, redArmy: { spells: [bolt({ grants: 'Precise' })] } });
      withTokens(game, 1).play({ ...BOLT, targetId: 'red' }, [4]);
      finishRound(game);
      const needed = () => game.nextRound().play(SHOOT, [1]).first('HitsRolled').needed;
      expect([needed(), needed()]).toEqual([3, 4]);
    },
  ],
  'token-reach': [
    'a friend boosts a spell from within 18"',
    19,
    () => {
      const refusals = [18, 18.1].map((inches) => {
        const game = skirmish({
          red: [CASTER, { ...CASTER, at: at(30 + inches, 10) }],
          redArmy: { spells: [bolt()] },
        });
        return withTokens(withTokens(game, 1), 1, 'red-2').refusalOf({ ...BOLT, boost: 1 });
      });
      expect(refusals).toEqual([undefined, 'cannot-cast']);
    },
  ],
};

function withoutShakenFatigue(stage: () => Skirmish) {
  const { content } = stage();
  const rulebook = new Rulebook(OPR.rules, { ...content.rulebook.core, shakenIsFatigued: false });
  return withContent({ ...content, rulebook }, stage);
}
