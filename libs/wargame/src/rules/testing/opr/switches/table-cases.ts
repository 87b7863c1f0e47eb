import { shooting } from '../../../../testing/duels';
import { deploy, embark, finishRound, reserve, strip, wounded } from '../../../../testing/opr';
import { at, gun, hero, moveTo, pass, SHOOT, Skirmish, skirmish } from '../../../../testing/skirmish';
import type { Troop } from '../../../../testing/skirmish';
import type { SwitchCase } from './switch-case';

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

const BOG = { terrain: [{ x: 28, y: 8, width: 4, height: 4, dangerous: true }] };

export const TABLE_SWITCH_CASES: Record<string, SwitchCase> = {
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
};
