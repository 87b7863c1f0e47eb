import { deploy, embark, finishRound, reserve } from '../../../testing/opr';
import { gun, pass, SHOOT, Skirmish } from '../../../testing/skirmish';
import type { Troop } from '../../../testing/skirmish';
import type { RuleCases } from '../rule-case';
import { alike } from './alike';

/** Red has gone into reserve, and blue has deployed at (30, 40). */
function waiting(rule: string, blue: Troop = {}) {
  const game = new Skirmish({ red: { rules: [rule], weapons: [gun()] }, blue });
  game.play(reserve('red'));
  game.play(deploy('blue', 30, 40));
  return game;
}

function inRoundTwo(rule: string, blue?: Troop) {
  const game = waiting(rule, blue);
  game.play(pass('blue'));
  return game;
}

const arrival = (game: Skirmish, inches: number) => game.refusalOf(deploy('red', 30 + inches, 40));

/** Blue has deployed, so red places last. */
function last(rule: string) {
  const game = new Skirmish({ red: { rules: [rule] } });
  game.play(deploy('blue', 30, 40));
  return game;
}

function piercingShots() {
  const game = inRoundTwo('Ambushing Piercing Shot');
  const ap = () => game.turnOf('red').play(SHOOT, [4, 6]).first('DefenseRolled').groups[0].ap;
  game.play(deploy('red', 30, 30));
  const onArrival = ap();
  finishRound(game);
  return [onArrival, ap()];
}

const uniques = (...names: string[]) =>
  new Skirmish({ red: names.map((name) => ({ name, rules: ['Unique'] })) });
const boarding = (size: number) =>
  new Skirmish({ red: [{ size }, { id: 'truck', rules: ['Transport(5)'] }] }).refusalOf(
    embark('red', 'truck'),
  );

export const DEPLOYMENT_CASES: RuleCases = {
  Ambush: {
    acts: [
      'arrives as round 2 opens, over 9" from enemies',
      () => expect(arrival(inRoundTwo('Ambush'), 9.1)).toBeUndefined(),
    ],
    rests: [
      'arrives neither sooner nor nearer',
      () =>
        expect([arrival(waiting('Ambush'), 20), arrival(inRoundTwo('Ambush'), 9)]).toEqual([
          'not-your-turn',
          'too-close',
        ]),
    ],
  },
  Infiltrate: {
    acts: [
      'arrives over 3" from enemies',
      () => expect(arrival(inRoundTwo('Infiltrate'), 3.1)).toBeUndefined(),
    ],
    rests: [
      'arrives neither sooner nor nearer',
      () =>
        expect([arrival(waiting('Infiltrate'), 20), arrival(inRoundTwo('Infiltrate'), 3)]).toEqual([
          'not-your-turn',
          'too-close',
        ]),
    ],
  },
  'Rapid Ambush': {
    acts: ['arrives in round 1', () => expect(arrival(waiting('Rapid Ambush'), 9.1)).toBeUndefined()],
    rests: ['arrives no nearer', () => expect(arrival(waiting('Rapid Ambush'), 9)).toBe('too-close')],
  },
  'Ambushing Piercing Shot': {
    acts: ['shoots with 1 AP in the round of its arrival', () => expect(piercingShots()[0]).toBe(1)],
    rests: ['has none in the next', () => expect(piercingShots()[1]).toBe(0)],
  },
  'Repel Ambushers': {
    acts: [
      'keeps arrivals over 12" away',
      () => {
        for (const rule of ['Ambush', 'Infiltrate']) {
          expect(arrival(inRoundTwo(rule, { size: 3, rules: ['1x Repel Ambushers'] }), 12)).toBe('too-close');
        }
      },
    ],
    rests: [
      'keeps them no further',
      () => expect(arrival(inRoundTwo('Ambush', { rules: ['Repel Ambushers'] }), 12.1)).toBeUndefined(),
    ],
  },
  Scout: {
    acts: [
      'deploys after all others, up to 12" beyond its zone',
      () => {
        expect(new Skirmish({ red: { rules: ['Scout'] } }).state.activeTeamId).toBe('blue');
        expect(last('Scout').refusalOf(deploy('red', 30, 24))).toBeUndefined();
      },
    ],
    rests: [
      'deploys no further',
      () => expect(last('Scout').refusalOf(deploy('red', 30, 24.1))).toBe('outside-zone'),
    ],
  },
  ...alike(['Fanatic', 'Vanguard', 'Drakesworn'], (name) => {
    const refusalAt = (y: number) => new Skirmish({ red: { rules: [name] } }).refusalOf(deploy('red', 30, y));
    return {
      acts: ['starts up to 9" beyond its zone', () => expect(refusalAt(21)).toBeUndefined()],
      rests: ['starts no further', () => expect(refusalAt(21.1)).toBe('outside-zone')],
    };
  }),
  Transport: {
    acts: ['carries X models', () => expect(boarding(5)).toBeUndefined()],
    rests: ['carries no more', () => expect(boarding(6)).toBe('cannot-embark')],
  },
  Unique: {
    acts: ['is once in an army', () => expect(() => uniques('Warlord', 'Warlord')).toThrow('may have one')],
    rests: [
      'stands beside another unique unit',
      () => expect(uniques('Warlord', 'Seer').state.units).toHaveLength(3),
    ],
  },
};
