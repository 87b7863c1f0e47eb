import type { Dice } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import { entryAt } from '../entry-at';
import { actsOnFace } from '../rules/conditions';
import { noteOf, notesOf } from '../rules/rule-notes';
import type { RuleNote } from '../rules/rule-notes';
import type { RuleRolls } from './attack-events';
import { countAtLeast, neededFor, rollDice, rollTest } from './dice-test';
import type { DiceTest } from './dice-test';
import { countTriggered, hitsByFace } from './hit-rolls';
import type { Hits } from './hit-rolls';
import type { Volley } from './volley';

/** Wounds on their way to a unit: the bundles land first, then the single wounds. */
export interface Wounds {
  readonly bundles: number;
  readonly bundleSize: number;
  readonly singles: number;
}

type DefenseRecord = Omit<EventData<'DefenseRolled'>, 'unitId' | 'attackerId' | 'weapon'>;

/** Steps 4 to 6: AP, the defense dice, and the wounds that come of them. */
export function rollToDefend(
  dice: Dice,
  volley: Volley,
  test: DiceTest,
  hits: Hits,
): { record: DefenseRecord; wounds: Wounds } {
  const counts = hitsByFace(hits);
  const rules: RuleNote[] = notesOf(
    ...volley.apEffects.filter((effect) =>
      counts.some((count, face) => count > 0 && actsOnFace(effect, face)),
    ),
    ...volley.easedBy.filter(({ step }) => step === 'ap'),
    volley.defenseRule,
    volley.coverIgnoredBy,
  );
  let byAp = new Map<number, number>();
  counts.forEach((count, face) => add(byAp, entryAt(volley.apByFace, face), count));

  const apRolls: RuleRolls[] = [];
  for (const effect of volley.apRolls) {
    const lowered = new Map<number, number>();
    const rolls = highestFirst(byAp).flatMap(([ap, count]) => {
      const rolled = rollDice(dice, ap > 0 ? count : 0);
      const successes = countAtLeast(rolled, effect.needs);
      add(lowered, ap, count - successes);
      add(lowered, Math.max(0, ap - effect.value), successes);
      return rolled;
    });
    if (rolls.length > 0) apRolls.push({ rule: effect.rule, needed: effect.needs, rolls });
    byAp = lowered;
  }

  let blocked = 0;
  const groups = highestFirst(byAp).map(([ap, count]) => {
    const { needed, rolls, rerolled } = rollTest(dice, test, count, neededFor(test, ap), rules);
    blocked += countAtLeast(rolls, needed);
    return { ap, needed, rolls, rerolled };
  });

  const bundles = hits.total - blocked;
  const bundleSize = volley.bundle?.value ?? 1;
  if (volley.bundle && bundles > 0) rules.push(noteOf(volley.bundle));
  const defenseFaces = volley.woundsOnDefense.length > 0 ? groups.flatMap(({ rolls }) => rolls) : [];
  const singles =
    countTriggered(volley.woundsOnHit, hits.faces, rules) +
    countTriggered(volley.woundsOnDefense, defenseFaces, rules);
  const { value: defense, modifiers } = test;
  return {
    record: { defense, modifiers, apRolls, groups, blocked, wounds: bundles * bundleSize + singles, rules },
    wounds: { bundles, bundleSize, singles },
  };
}

/** The wounds of hits that nothing may block. */
export function unblocked(
  { bundle, woundsOnHit }: Volley,
  { faces, total }: Hits,
  notes: RuleNote[],
): Wounds {
  return {
    bundles: total,
    bundleSize: bundle?.value ?? 1,
    singles: countTriggered(woundsOnHit, faces, notes),
  };
}

function add(byAp: Map<number, number>, ap: number, count: number): void {
  if (count > 0) byAp.set(ap, (byAp.get(ap) ?? 0) + count);
}

function highestFirst(byAp: ReadonlyMap<number, number>): [ap: number, count: number][] {
  return [...byAp].sort(([a], [b]) => b - a);
}
