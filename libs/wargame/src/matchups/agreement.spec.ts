import { Refusal } from '@skald/engine/rules';
import { shippedContent } from '@skald/engine/testing';
import fc from 'fast-check';
import type { RuleDefinition } from '../rules/rule-definition';
import { STEPS } from '../rules/vocabulary';
import { arbitraryCoreFile, arbitraryRulesFile, MADE_UP } from '../testing/arbitrary-rules';
import { expectDistribution, expectShare, samplesOf } from '../testing/sampling';
import {
  at,
  blade,
  CHARGE,
  gun,
  hero,
  opr,
  Outcome,
  requestOf,
  shipped,
  SHOOT,
  skirmish,
  withContent,
} from '../testing/skirmish';
import { wargame } from '../wargame';
import { wargameMatchups } from './matchups';

const FIGHT_STEPS = STEPS.slice(STEPS.indexOf('declaration'));
const isPartOfAFight = ({ step, kind }) => FIGHT_STEPS.includes(step) && kind !== 'in-passing';
const POINTS = { model: 10, hero: 60 };
/** The rules that make the two sides' losses depend on each other, which are drawn more often. */
const ENTANGLING = [
  'Counter',
  'Impact',
  'Fear',
  'Fearless',
  'No Retreat',
  'Self-Destruct',
  'Regeneration Aura',
];

function arbitraryUnit(names: string[]) {
  const rules = (maxLength: number) =>
    fc
      .array(fc.tuple(fc.constantFrom(...names), fc.integer({ min: 1, max: 2 })), { maxLength, size: 'max' })
      .map((list) => list.map(([name, rating]) => `${name}(${rating})`));
  const roll = fc.integer({ min: 2, max: 5 });
  return fc
    .record({
      size: fc.integer({ min: 1, max: 4 }),
      quality: roll,
      defense: roll,
      wounds: fc.constantFrom(1, 1, 3),
      all: rules(3),
      one: rules(1),
      blades: fc.array(rules(2), { minLength: 1, maxLength: 2 }),
      guns: rules(2),
      leader: fc.option(rules(2), { freq: 2 }),
    })
    .map(({ size, quality, defense, wounds, all, one, blades, guns, leader }) => ({
      size,
      quality,
      defense,
      points: size * POINTS.model,
      rules: [`Tough(${wounds})`, ...all, ...one.map((rule) => `1x ${rule}`)],
      weapons: [...blades.map((each) => blade(...each)), gun(...guns)].map((weapon) => ({
        ...weapon,
        count: size,
      })),
      heroes:
        leader && size > 1
          ? [hero({ defense: 3, points: POINTS.hero, rules: ['Tough(2)', ...leader], weapons: [blade()] })]
          : [],
    }));
}

const arbitraryScene = (names: string[]) =>
  fc.record({
    red: arbitraryUnit(names),
    blue: arbitraryUnit(names),
    distance: fc.constantFrom(5, 9, 10, 13),
    cover: fc.boolean(),
  });

function expectLosses(samples: Outcome[], { id, models }, losses) {
  const own = samples.map(({ events }) => new Outcome(events.filter(({ data }) => data.unitId === id)));
  const had = (type: string) => own.map(({ types }) => types.includes(type));
  expectDistribution(
    own.map((outcome) => outcome.woundsTo(id)),
    losses.wounds,
  );
  expectDistribution(
    own.map(({ killed }) => killed.length),
    losses.kills,
  );
  expectShare(had('UnitDestroyed'), losses.destroyChance);
  expectShare(had('UnitShaken'), losses.shakenChance ?? 0);
  expectShare(had('UnitRouted'), losses.routChance ?? 0);

  const worth = (modelId: string) => (modelId.startsWith('h') ? POINTS.hero : POINTS.model);
  const whole = models.reduce((sum, model) => sum + worth(model.id), 0);
  const removed = own.map((outcome) =>
    outcome.first('UnitRouted')
      ? whole
      : outcome
          .all('WoundsAllocated')
          .flatMap((event) => event.models)
          .reduce(
            (sum, { modelId, taken }) =>
              sum + (worth(modelId) * taken) / models.find((model) => model.id === modelId).maxWounds,
            0,
          ),
  );
  const mean = removed.reduce((sum, points) => sum + points) / removed.length;
  const spread = Math.sqrt(removed.reduce((sum, points) => sum + (points - mean) ** 2, 0)) / removed.length;
  expect(Math.abs(mean - losses.pointsRemoved)).toBeLessThanOrEqual(
    4 * spread + (3 * whole) / removed.length,
  );
}

/** Whether the charge could be compared. */
function expectAgreement({ red, blue, distance, cover }) {
  const terrain = cover ? [{ x: 29, y: 9.9 + distance, width: 2, height: 2, cover: true }] : [];
  const scene = { red, blue: { ...blue, at: at(30, 10 + distance) }, table: { terrain } };
  const game = skirmish(scene);
  const [attackers, defenders] = requestOf(scene).teams.map(({ army }) => army);
  const reply = wargameMatchups({ attackers, defenders, distance, cover }, game.content);
  if (reply instanceof Refusal) return false;
  const [{ shooting, charge }] = reply.matchups;

  expect(shooting.possible).toBe(game.refusalOf(SHOOT) === undefined);
  if (shooting.possible) {
    const shots = samplesOf(game, SHOOT).map(
      ({ events }) =>
        new Outcome(
          events.filter(
            ({ type, data }, i) =>
              data.attackerId === 'red' ||
              (type === 'UnitDestroyed' && events[i - 1].data.attackerId === 'red'),
          ),
        ),
    );
    expectLosses(shots, game.unit('blue'), shooting);
    expect(shooting.pointsPerPoint).toBeCloseTo(shooting.pointsRemoved / reply.attackers[0].points, 12);
  }
  expect(charge.possible).toBe(game.refusalOf(CHARGE) === undefined);
  if (!charge.possible) return false;
  const melees = samplesOf(game, CHARGE);
  expectLosses(melees, game.unit('blue'), charge);
  expectLosses(melees, game.unit('red'), charge.attacker);
  return true;
}

describe('a matchup agrees with play, for both sides and for morale', () => {
  it.each([
    ['the default rulebook', shipped, [], 12],
    [
      'opr-3.5',
      opr,
      ['Retaliate', 'Hazardous', 'Ravage', 'Unpredictable', 'Bloodthirsty Fighter', 'Versatile Attack'],
      30,
    ],
  ])('over combinations of the rules of %s', (_, content, more, numRuns) => {
    const names = (content.definitions.rules as RuleDefinition[])
      .filter(
        ({ name, effects }) =>
          effects.some(isPartOfAFight) && !['Tough', 'Aircraft', 'Strafing'].includes(name),
      )
      .map(({ name }) => name);
    const often = [...ENTANGLING, ...more];
    let compared = 0;
    fc.assert(
      fc.property(
        arbitraryScene([
          ...names,
          ...Array(Math.ceil(names.length / often.length))
            .fill(often)
            .flat(),
        ]),
        (scene) => {
          compared += Number(withContent(content.compiled, () => expectAgreement(scene)));
        },
      ),
      { numRuns, endOnFailure: true },
    );
    expect(compared).toBeGreaterThan(numRuns * 0.7);
  });

  it('over rules and switches that content makes up', () => {
    const isWanted = (form) => isPartOfAFight(form) && form.kind !== 'toughness';
    let compared = 0;
    fc.assert(
      fc.property(
        arbitraryRulesFile(isWanted),
        arbitraryCoreFile(),
        arbitraryScene([...MADE_UP, ...ENTANGLING]),
        (file, core, scene) => {
          try {
            compared += Number(
              withContent(shippedContent(wargame, { ...file, ...core }, 'opr-3.5').compiled, () =>
                expectAgreement(scene),
              ),
            );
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
