import { cached } from '../cached';
import { boutsOf, burnOutOf, reprisalsOf, swayOf } from '../melee/exchange';
import type { Bout, Melee } from '../melee/exchange';
import { failuresOf, LOST_MELEE, missedBy, nerveOf } from '../morale/nerve';
import type { Nerve } from '../morale/nerve';
import { sum } from '../numbers';
import type { Reckoner } from '../odds/attack-outcome';
import type { Budget } from '../odds/budget';
import { binomial } from '../odds/casualty-graph';
import { totalOf } from '../rules/traits';
import { woundsLeftOf } from '../units/fighter';
import type { Belligerent, Condition } from './belligerent';
import { addTo, Harm } from './harm';
import type { Prospects } from './harm';

type Role = Bout['by'];

/** How a melee leaves one side. */
export interface Fate {
  readonly condition: Condition;
  readonly morale: Nerve['fate'];
  readonly chance: number;
}

/** The chance of each pair of conditions: by the charger's, and then by the defender's. */
class Joint {
  private readonly chances = new Map<Condition, Map<Condition, number>>();

  /** `own` is the condition of the side that has `role`. */
  add(role: Role, own: Condition, other: Condition, chance: number): void {
    const [charger, defender] = role === 'charger' ? [own, other] : [other, own];
    const row = cached(this.chances, charger, () => new Map());
    addTo(row, defender, chance);
  }

  forEach(role: Role, visit: (own: Condition, other: Condition, chance: number) => void): void {
    for (const [charger, row] of this.chances) {
      for (const [defender, chance] of row) {
        if (role === 'charger') visit(charger, defender, chance);
        else visit(defender, charger, chance);
      }
    }
  }
}

interface Reckoning {
  readonly melee: Melee;
  readonly harm: Readonly<Record<Role, Harm>>;
  readonly budget: Budget;
}

const OTHER = { charger: 'defender', defender: 'charger' } as const;
/** What planning an attack, and carrying one pair of conditions on, cost in multiplications. */
const PLAN_COST = 3000;
const PAIR_COST = 60;

/** The exact outcome of a whole melee between two units, carried bout by bout over every pair of conditions. */
export function meleeOutcome(
  melee: Melee,
  charger: Belligerent,
  defender: Belligerent,
  given: Reckoner,
): Record<Role, Fate[]> {
  const reckoner = { ...given, countsBackfires: true };
  const harm = { charger: new Harm(charger, reckoner), defender: new Harm(defender, reckoner) };
  const reckoning = { melee, harm, budget: reckoner.budget };
  let joint = new Joint();
  joint.add('charger', charger.start, defender.start, 1);
  for (const bout of boutsOf(melee, charger.start.fighter, defender.start.fighter)) {
    joint = afterBout(reckoning, bout, joint);
  }
  joint = afterBurnOut(reckoning, joint);
  return { charger: fatesOf(reckoning, 'charger', joint), defender: fatesOf(reckoning, 'defender', joint) };
}

function afterBout({ melee, harm, budget }: Reckoning, bout: Bout, before: Joint): Joint {
  const after = new Joint();
  const { by } = bout;
  before.forEach(by, (striker, target, chance) => {
    if (striker.isGone || target.isGone) {
      after.add(by, striker, target, chance);
      return;
    }
    budget.spend(PLAN_COST + 10 * (striker.fighter.sheet.armaments.length * striker.fighter.models.length));
    const attack = bout.plan(striker.fighter, target.fighter, budget);
    const hitsBack = target.fighter.sheet.kinds.some(({ traits }) => traits.best('melee', 'inflict-hits'));
    for (const { condition, casualties, backfires, chance: share } of harm[OTHER[by]].byAttack(
      target,
      attack,
    )) {
      budget.spend(PAIR_COST);
      if (backfires === 0 && !hitsBack) {
        after.add(by, striker, condition, chance * share);
        continue;
      }
      const reprisals = reprisalsOf(target.fighter, casualties.models, casualties.killed, melee);
      const prospects = harm[by].byHits(harm[by].byOwnWounds(striker, backfires, 'melee'), reprisals);
      budget.spend(PAIR_COST * (prospects.size + casualties.models.length));
      for (const [own, part] of prospects) after.add(by, own, condition, chance * share * part);
    }
  });
  return after;
}

function afterBurnOut({ melee, harm, budget }: Reckoning, before: Joint): Joint {
  const known = new Map<Condition, ReturnType<typeof burnOutOf>>();
  const burnOut = (
    { unit }: Harm,
    condition: Condition,
  ): { left: Prospects; hits: ReturnType<typeof burnOutOf>['hits'] } => {
    const { fighter, selfInflicted } = condition;
    const { models: doomed, hits } = cached(known, condition, () => burnOutOf(fighter, melee));
    const models = fighter.models.map((model, index) =>
      doomed.includes(index) ? { ...model, woundsLeft: 0 } : model,
    );
    const left = unit.with(models, selfInflicted + woundsLeftOf(fighter.models) - woundsLeftOf(models));
    return { left: new Map([[left, 1]]), hits };
  };
  const isPossible = Object.values(harm).some(
    ({ unit }) => burnOutOf(unit.start.fighter, melee).models.length > 0,
  );
  if (!isPossible) return before;

  const after = new Joint();
  before.forEach('charger', (charger, defender, chance) => {
    const [ours, theirs] = [burnOut(harm.charger, charger), burnOut(harm.defender, defender)];
    const [chargers, defenders] = [
      harm.charger.byHits(ours.left, theirs.hits),
      harm.defender.byHits(theirs.left, ours.hits),
    ];
    budget.spend(PLAN_COST + PAIR_COST * chargers.size * defenders.size);
    for (const [one, share] of chargers) {
      for (const [other, part] of defenders) after.add('charger', one, other, chance * share * part);
    }
  });
  return after;
}

function fatesOf({ harm }: Reckoning, role: Role, joint: Joint): Fate[] {
  const [spared, beaten] = [new Map<Condition, number>(), new Map<Condition, number>()];
  const sways = new Map<Condition, number>();
  const scoreOf = (by: Role, own: Condition, { wounds, selfInflicted }: Condition): number => {
    const sway = cached(sways, own, () => totalOf(swayOf(own.fighter)));
    const countsDealt = own.fighter.sheet.rulebook.core.meleeJudgedBy === 'dealt';
    return sway + wounds + (countsDealt ? -selfInflicted : harm[OTHER[by]].unit.earlierWounds);
  };
  joint.forEach(role, (own, other, chance) => {
    const hasLost =
      !own.isGone && !other.isGone && scoreOf(role, own, other) < scoreOf(OTHER[role], other, own);
    addTo(hasLost ? beaten : spared, own, chance);
  });
  return [
    ...[...spared].map(([condition, chance]) => ({ condition, morale: undefined, chance })),
    ...[...beaten].flatMap(([condition, chance]) =>
      afterTest(harm[role], condition).map((fate) => ({ ...fate, chance: chance * fate.chance })),
    ),
  ];
}

function afterTest(harm: Harm, condition: Condition): Fate[] {
  const nerve = nerveOf(condition.fighter, LOST_MELEE);
  const { price, fate } = nerve;
  const failures = failuresOf(nerve);
  const failure = sum(failures.map(({ chance }) => chance));
  const passed = { condition, morale: undefined, chance: 1 - failure };
  if (!price) return [passed, { condition, morale: fate, chance: failure }];

  const costs =
    price.kind === 'stand-fast'
      ? binomial(woundsLeftOf(condition.fighter.models), (price.needs - 1) / 6, harm.reckoner.budget).map(
          (chance, wounds) => ({ wounds, chance: chance * failure }),
        )
      : failures.map(({ face, chance }) => ({ wounds: missedBy(nerve, face), chance }));
  return [
    passed,
    ...costs.flatMap(({ wounds, chance }) =>
      [...harm.byOwnWounds(condition, wounds)].map(([left, share]) => ({
        condition: left,
        morale: undefined,
        chance: chance * share,
      })),
    ),
  ];
}
