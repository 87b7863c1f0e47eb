import { Refusal } from '@skald/engine';
import { shippedContent } from '@skald/engine/testing';
import fc from 'fast-check';
import type { RuleDefinition } from '../rules/rule-definition';
import { STEPS } from '../rules/vocabulary';
import { arbitraryCoreFile, arbitraryRulesFile, MADE_UP } from '../testing/arbitrary-rules';
import { BLUE_IN_COVER } from '../testing/duels';
import { expectDistribution, samplesOf } from '../testing/sampling';
import {
  at,
  blade,
  CHARGE,
  gun,
  hero,
  opr,
  Outcome,
  shipped,
  SHOOT,
  skirmish,
  withContent,
} from '../testing/skirmish';
import type { Skirmish } from '../testing/skirmish';
import { wargame } from '../wargame';
import { wargameCommandOdds } from './odds';

const ATTACK_STEPS = STEPS.slice(STEPS.indexOf('declaration'), STEPS.indexOf('death'));
/** The odds are of one side's blows, so nothing may strike before them. */
const isPartOfAnAttack = ({ step, kind }) =>
  ATTACK_STEPS.includes(step) && kind !== 'strike-first' && kind !== 'in-passing';

/** What red's attack did to blue, without what followed it. */
function blowsIn({ events }: Outcome) {
  return new Outcome(events.filter(({ data }) => data.unitId === 'blue' && data.attackerId === 'red'));
}

/** Plays the command many times through `decide`, and holds each count to what the odds allow. */
function expectAgreement(game: Skirmish, command) {
  const odds = wargameCommandOdds(game.state, game.content, command);
  if (odds instanceof Refusal) return false;
  const samples = samplesOf(game, command).map(blowsIn);
  expectDistribution(
    samples.map(({ wounds }) => wounds),
    odds.wounds,
  );
  expectDistribution(
    samples.map(({ killed }) => killed.length),
    odds.kills,
  );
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
      isFatigued: fc.boolean(),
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
          size: drawn.size + Number(drawn.leader !== null),
          defense: drawn.defense,
          rules: [...drawn.troops, `1x ${drawn.some[0]}`],
          heroes: drawn.leader
            ? [
                hero({
                  defense: 3,
                  rules: ['Tough(3)', ...drawn.leader.filter((rule) => !rule.startsWith('Tough'))],
                }),
              ]
            : [],
          at: at(30, 10 + drawn.distance),
        },
        table: { terrain: drawn.hasCover ? BLUE_IN_COVER : [] },
      });
      if (drawn.isShaken) game.shaken('blue');
      if (drawn.isFatigued) game.given({ type: 'UnitFatigued', data: { unitId: 'red' } });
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
  it.each([
    ['the default rulebook', shipped, ['Warbound'], ['Vehicle']],
    [
      'opr-3.5',
      opr,
      ['Impact', 'Ravage', 'Unpredictable', 'Primal', 'Bloodthirsty Fighter', 'Hazardous'],
      ['Regeneration'],
    ],
  ])('over combinations of the rules of %s', (_, content, offence, defence) => {
    const rules = (content.document.definitions.rules as RuleDefinition[]).filter(({ effects }) =>
      effects.every(isPartOfAnAttack),
    );
    const namesOf = (isOffence: boolean) =>
      rules.filter(({ effects }) => (effects[0].affects === 'weapon') === isOffence).map(({ name }) => name);
    const attacks = arbitraryAttack(
      [...namesOf(true), 'Deadly', 'Deadly', 'Blast', ...offence],
      [...namesOf(false), 'Tough', 'Tough', ...defence],
    );
    let compared = 0;
    fc.assert(
      fc.property(attacks, (compare) => void (compared += Number(withContent(content.compiled, compare)))),
      { numRuns: 30, endOnFailure: true },
    );
    expect(compared).toBeGreaterThan(24);
  });

  it('over rules that content makes up', () => {
    let compared = 0;
    fc.assert(
      fc.property(
        arbitraryRulesFile(isPartOfAnAttack),
        arbitraryCoreFile(),
        arbitraryAttack(MADE_UP.slice(0, 3), MADE_UP.slice(1)),
        (file, core, compare) => {
          try {
            compared += Number(withContent(shippedContent(wargame, { ...file, ...core }).compiled, compare));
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
