import type { Terrain } from '../../table/table';
import { BOLT, casting } from '../../testing/duels';
import { at, CHARGE, moveTo, pass, Skirmish, skirmish } from '../../testing/skirmish';
import type { RuleCase, RuleCases } from './rule-case';

/** The furthest that red may advance, rush and charge, found by asking the rules. */
function reachOf(rules: string[]) {
  const inches = Array.from({ length: 20 }, (_, inch) => inch + 1);
  const game = skirmish({ red: { rules } });
  const furthest = (mode: 'advance' | 'rush') =>
    inches.findLast((inch) => !game.refusalOf(moveTo(mode, at(30 + inch, 10))));
  const charge = inches.findLast(
    (inch) => !skirmish({ red: { rules }, blue: { at: at(30, 11.2 + inch) } }).refusalOf(CHARGE),
  );
  return [furthest('advance'), furthest('rush'), charge];
}

const movesAt = (rule: string, reach: number[]): RuleCase => ({
  acts: [`advances, rushes and charges ${reach.join('", ')}"`, () => expect(reachOf([rule])).toEqual(reach)],
  rests: [
    'does nothing unless every model has it',
    () => {
      const game = skirmish({ red: { size: 2, rules: [`1x ${rule}`] } });
      expect([12, 12.1].map((inch) => game.refusalOf(moveTo('rush', at(30 + inch, 10))))).toEqual([
        undefined,
        'too-far',
      ]);
    },
  ],
});

/** Red has a strip of terrain from 2" to 4" to its right. */
const beside = (rules: string[], kinds: Partial<Terrain>) =>
  skirmish({ red: { rules }, table: { terrain: [{ x: 32, y: 5, width: 2, height: 10, ...kinds }] } });

const deployAt = (y: number) => ({ type: 'deploy', unitId: 'red', position: at(30, y) }) as const;
const RESERVE = { type: 'reserve', unitId: 'red' } as const;

function ambushInRoundTwo() {
  const game = new Skirmish({ red: { rules: ['Ambush'] } });
  game.play(RESERVE);
  game.play({ type: 'deploy', unitId: 'blue', position: at(30, 40) });
  return { game, before: game.refusalOf(deployAt(20)), after: game.play(pass('blue')) };
}

export const MOVEMENT_CASES: RuleCases = {
  Scout: {
    acts: [
      'deploys 12" beyond the zone',
      () =>
        expect(
          new Skirmish({ red: { rules: ['Scout'] } }).play(deployAt(24)).first('UnitDeployed').rules,
        ).toMatchObject([{ rule: 'Scout' }]),
    ],
    rests: [
      'deploys no further',
      () =>
        expect(new Skirmish({ red: { rules: ['Scout'] } }).refusalOf(deployAt(24.1))).toBe('outside-zone'),
    ],
  },
  Ambush: {
    acts: [
      'waits, and arrives in round 2 over 9" from the enemy',
      () => expect(ambushInRoundTwo().game.play(deployAt(30.9)).types).toContain('UnitDeployed'),
    ],
    rests: [
      'arrives neither sooner nor nearer',
      () => {
        const { game, before } = ambushInRoundTwo();
        expect([before, game.refusalOf(deployAt(31))]).toEqual(['not-your-turn', 'too-close']);
      },
    ],
  },
  Fast: movesAt('Fast', [9, 18, 18]),
  Slow: movesAt('Slow', [4, 8, 8]),
  Agile: movesAt('Agile', [7, 14, 14]),
  RapidCharge: movesAt('RapidCharge', [6, 12, 16]),
  Highborn: movesAt('Highborn', [8, 14, 14]),
  Flying: {
    acts: [
      'moves over terrain and units',
      () => {
        expect(
          beside(['Flying'], { impassable: true, difficult: true, dangerous: true }).play(
            moveTo('rush', at(42, 10)),
          ).types,
        ).not.toContain('TerrainTested');
        expect(
          skirmish({ red: { rules: ['Flying'] }, blue: { at: at(33, 10) } }).refusalOf(
            moveTo('advance', at(36, 10)),
          ),
        ).toBeUndefined();
      },
    ],
    rests: [
      'cannot land in impassable terrain',
      () =>
        expect(beside(['Flying'], { impassable: true }).refusalOf(moveTo('advance', at(33, 10)))).toBe(
          'impassable-terrain',
        ),
    ],
  },
  Strider: {
    acts: [
      'rushes through difficult terrain',
      () =>
        expect(
          beside(['Strider'], { difficult: true })
            .play(moveTo('rush', at(42, 10)))
            .first('UnitMoved').distance,
        ).toBe(12),
    ],
    rests: [
      'still rolls for dangerous terrain',
      () =>
        expect(
          beside(['Strider'], { dangerous: true }).play(moveTo('rush', at(42, 10)), [2]).types,
        ).toContain('TerrainTested'),
    ],
  },
  Casting: {
    acts: ['casts on 4+', () => expect(casting({ model: ['Caster(1)'] }, [4, 1]).wounds).toBe(1)],
    rests: [
      'fails on a 3, and tries no more than X a round',
      () => {
        const game = skirmish({ red: { rules: ['Casting(2)'] } });
        const lash = { ...BOLT, spellId: 'ember-lash' };
        expect([game.play(lash, [3]).wounds, game.play(lash, [3]).wounds]).toEqual([0, 0]);
        expect(game.refusalOf(lash)).toBe('cannot-cast');
      },
    ],
  },
};
