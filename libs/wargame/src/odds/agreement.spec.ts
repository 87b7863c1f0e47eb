import { CommittedDice, Refusal, Seed } from '@skald/engine';
import { resolve, shippedContent } from '@skald/engine/testing';
import fc from 'fast-check';
import type { RuleDefinition } from '../rules/rule-definition';
import { STEPS } from '../rules/vocabulary';
import { arbitraryRulesFile, MADE_UP } from '../testing/arbitrary-rules';
import { BLUE_IN_COVER } from '../testing/duels';
import {
  at,
  blade,
  CHARGE,
  gun,
  hero,
  Outcome,
  shipped,
  SHOOT,
  skirmish,
  withContent,
} from '../testing/skirmish';
import type { Skirmish } from '../testing/skirmish';
import { wargame } from '../wargame';
import { wargameCommandOdds } from './odds';

const SAMPLES = 500;
const ATTACK_STEPS = STEPS.slice(STEPS.indexOf('declaration'), STEPS.indexOf('death'));
/** The odds are of one side's blows, so nothing may strike before them. */
const isPartOfAnAttack = ({ step, kind }) => ATTACK_STEPS.includes(step) && kind !== 'strike-first';

/** Plays the command many times through `decide`, and holds each count to what the odds allow. */
function expectAgreement(game: Skirmish, command) {
  const odds = wargameCommandOdds(game.state, game.content, command);
  if (odds instanceof Refusal) return false;
  const dice = new CommittedDice(Seed.fromText('odds'), 'dice', 1, '');
  const seen = { wounds: [], kills: [] };
  for (let sample = 0; sample < SAMPLES; sample++) {
    const state = {
      ...game.state,
      objectives: [],
      units: game.state.units.map((unit) => ({
        ...unit,
        spentWeapons: [...unit.spentWeapons],
        models: unit.models.map((model) => ({ ...model })),
      })),
    };
    const outcome = new Outcome(
      resolve(wargame, { state, content: game.content, dice }, (play) => wargame.decide(play, command))
        .events,
    );
    seen.wounds[outcome.wounds] = (seen.wounds[outcome.wounds] ?? 0) + 1;
    const kills = outcome.all('ModelKilled').filter(({ unitId }) => unitId === 'blue').length;
    seen.kills[kills] = (seen.kills[kills] ?? 0) + 1;
  }
  for (const measure of ['wounds', 'kills']) {
    const { distribution } = odds[measure];
    expect(distribution.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 12);
    seen[measure].forEach((_, count) => expect(distribution[count]).toBeGreaterThan(0));
    let [chance, times] = [0, 0];
    distribution.forEach((each, count) => {
      [chance, times] = [chance + each, times + (seen[measure][count] ?? 0)];
      const deviation = Math.sqrt(SAMPLES * chance * Math.max(0, 1 - chance));
      expect(Math.abs(times - SAMPLES * chance)).toBeLessThanOrEqual(4 * deviation + 2);
    });
  }
  return true;
}

function arbitraryAttack(offence: string[], defence: string[]) {
  const rated = (names: string[], maxLength: number) =>
    fc
      .array(fc.tuple(fc.constantFrom(...names), fc.integer({ min: 1, max: 3 })), { minLength: 1, maxLength })
      .map((list) => list.map(([name, rating]) => `${name}(${rating})`));
  const roll = fc.integer({ min: 2, max: 5 });
  return fc
    .record({
      weapons: fc.array(rated(offence, 4), { minLength: 1, maxLength: 3 }),
      model: rated(offence, 2),
      troops: rated(defence, 3),
      some: rated(defence, 1),
      leader: fc.option(rated(defence, 3), { freq: 2 }),
      size: fc.integer({ min: 1, max: 4 }),
      quality: roll,
      defense: roll,
      distance: fc.constantFrom(9, 12, 13),
      isMelee: fc.boolean(),
      isShaken: fc.boolean(),
      isWounded: fc.boolean(),
      hasCover: fc.boolean(),
    })
    .map((drawn) => () => {
      const arm = drawn.isMelee ? blade : gun;
      const game = skirmish({
        red: {
          size: 2,
          quality: drawn.quality,
          rules: drawn.model,
          weapons: drawn.weapons.map((rules) => ({ ...arm(...rules), count: 2 })),
        },
        blue: {
          size: drawn.size,
          defense: drawn.defense,
          rules: [...drawn.troops, `1x ${drawn.some[0]}`],
          heroes: drawn.leader ? [hero({ defense: 3, rules: ['Tough(3)', ...drawn.leader] })] : [],
          at: at(30, 10 + drawn.distance),
        },
        table: { terrain: drawn.hasCover ? BLUE_IN_COVER : [] },
      });
      if (drawn.isShaken) game.shaken('blue');
      const { id: modelId, maxWounds } = game.unit('blue').models[0];
      if (drawn.isWounded && maxWounds > 1) {
        const models = [{ modelId, ignoreRolls: [], taken: 1, woundsLeft: maxWounds - 1 }];
        game.given({
          type: 'WoundsAllocated',
          data: { unitId: 'blue', cause: 'terrain', source: '', taken: 1, lost: 0, models, rules: [] },
        });
      }
      return expectAgreement(game, drawn.isMelee ? CHARGE : SHOOT);
    });
}

describe('the exact odds sum to 1 and agree with play', () => {
  it('over combinations of the shipped rules', () => {
    const rules = (shipped.document.definitions.rules as RuleDefinition[]).filter(({ effects }) =>
      effects.every(isPartOfAnAttack),
    );
    const namesOf = (isOffence: boolean) =>
      rules.filter(({ effects }) => (effects[0].affects === 'weapon') === isOffence).map(({ name }) => name);
    const attacks = arbitraryAttack(
      [...namesOf(true), 'Deadly', 'Deadly', 'Blast', 'Warbound'],
      [...namesOf(false), 'Tough', 'Tough', 'Vehicle'],
    );
    let compared = 0;
    fc.assert(
      fc.property(attacks, (compare) => void (compared += Number(compare()))),
      { numRuns: 30, endOnFailure: true },
    );
    expect(compared).toBeGreaterThan(24);
  });

  it('over rules that content makes up', () => {
    let compared = 0;
    fc.assert(
      fc.property(
        arbitraryRulesFile(isPartOfAnAttack),
        arbitraryAttack(MADE_UP.slice(0, 3), MADE_UP.slice(1)),
        (file, compare) => {
          try {
            compared += Number(withContent(shippedContent(wargame, file).compiled, compare));
          } catch (error) {
            if (!String(error).includes('more dice than can be stored')) throw error;
          }
        },
      ),
      { numRuns: 12, endOnFailure: true },
    );
    expect(compared).toBeGreaterThan(6);
  });
});
