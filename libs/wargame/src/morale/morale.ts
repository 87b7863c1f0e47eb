import { diceTest, neededFor, rollTest } from '../attacks/dice-test';
import { singleWounds, takeWounds } from '../attacks/take-wounds';
import { isDeployed } from '../battle/state';
import type { Unit } from '../battle/state';
import { entryAt } from '../entry-at';
import { noteOf } from '../rules/rule-notes';
import type { RuleNote } from '../rules/rule-notes';
import { totalOf } from '../rules/traits';
import type { Play } from '../types';
import { fighterOf, livingKinds, unitTraits } from '../units/fighter';
import type { Fighter } from '../units/fighter';

/** By models, or by wounds for a unit that began as one model. */
export function isAtHalfStrength({ models, modelsLeft, woundsLeft }: Unit): boolean {
  return models.length === 1
    ? 2 * woundsLeft <= entryAt(models, 0).maxWounds
    : 2 * modelsLeft <= models.length;
}

/** The best of the living models'. */
export function moraleValue(fighter: Fighter): number {
  return Math.min(6, ...livingKinds(fighter).map(({ profile }) => profile.morale ?? profile.quality));
}

/** For wounds from anything but a melee. */
export function testAfterWounds(play: Play, unit: Unit, wounds: number): void {
  if (wounds > 0 && isDeployed(unit) && isAtHalfStrength(unit)) testMorale(play, unit, false);
}

export function testMorale(play: Play, unit: Unit, lostMelee: boolean): void {
  const fighter = fighterOf(play.state, play.content, unit);
  const traits = unitTraits(fighter);
  const isHalved = isAtHalfStrength(unit);
  const causes = [
    ...(isHalved ? [{ source: 'half strength', value: -1 }] : []),
    ...(lostMelee ? [{ source: 'lost melee', value: -1 }] : []),
  ];
  const test = diceTest(
    moraleValue(fighter),
    causes,
    traits.in('morale').filter(({ step }) => step === 'morale'),
  );
  const rules: RuleNote[] = [];
  const { needed, rolls, rerolled } = rollTest(play.dice, test, 1, neededFor(test), rules);
  const roll = entryAt(rolls, 0);
  const passed = roll >= needed;
  const standsFast = passed ? undefined : traits.best('morale', 'wounds-instead');
  const missedBy = Math.max(1, test.value - roll - totalOf(test.modifiers));
  if (standsFast) rules.push(noteOf(standsFast, missedBy));

  const unitId = unit.id;
  play.emit({
    type: 'MoraleTested',
    data: { unitId, morale: test.value, modifiers: test.modifiers, needed, roll, rerolled, passed, rules },
  });
  if (passed) return;
  if (standsFast) {
    takeWounds(play, unit, fighter.sheet, {
      wounds: singleWounds(missedBy),
      cause: 'morale',
      source: standsFast.rule,
    });
  } else if (lostMelee && (isHalved || unit.shaken)) {
    play.emit({ type: 'UnitRouted', data: { unitId } });
  } else if (!unit.shaken) {
    play.emit({ type: 'UnitShaken', data: { unitId } });
  }
}
