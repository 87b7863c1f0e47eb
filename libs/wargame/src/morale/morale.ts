import { countAtLeast, neededFor, rollDice, rollTest } from '../attacks/dice-test';
import { singleWounds, takeWounds } from '../attacks/take-wounds';
import { isDeployed, unitById } from '../battle/state';
import type { Unit } from '../battle/state';
import { entryAt } from '../entry-at';
import { noteOf } from '../rules/rule-notes';
import type { RuleNote } from '../rules/rule-notes';
import type { Effect } from '../rules/traits';
import type { Cause } from '../rules/vocabulary';
import type { Play } from '../types';
import { fighterOf } from '../units/fighter';
import { spendGifts } from '../units/gifts';
import { isAtHalfStrength, missedBy, nerveOf } from './nerve';
import type { Nerve, Occasion } from './nerve';

/** For wounds from anything but a melee, in a rulebook that tests for them at once. */
export function testAfterWounds(play: Play, unit: Unit, wounds: number, cause: Cause): void {
  if (wounds > 0 && !play.content.rulebook.core.moraleAtActivationEnd) testIfHalved(play, unit, [cause]);
}

/** For all such wounds of the activation, in a rulebook that waits for its end. Those who fought a melee are spared. */
export function testTheWounded(play: Play, spared: readonly Unit[]): void {
  if (!play.content.rulebook.core.moraleAtActivationEnd) return;
  for (const { unitId, causes } of [...(play.state.activation?.wounded ?? [])]) {
    const unit = unitById(play.state, unitId);
    if (!spared.includes(unit)) testIfHalved(play, unit, causes);
  }
}

export function testMorale(play: Play, unit: Unit, occasion: Occasion): void {
  const fighter = fighterOf(play.state, play.content, unit);
  const nerve = nerveOf(fighter, occasion);
  const { passed, roll } = rollMorale(play, unit, nerve);
  if (passed) return;

  const { price, fate } = nerve;
  if (price) {
    const wounds =
      price.kind === 'stand-fast'
        ? unit.woundsLeft - rollNerve(play, unit, price, unit.woundsLeft)
        : missedBy(nerve, roll);
    takeWounds(play, unit, fighter.sheet, {
      wounds: singleWounds(wounds),
      cause: 'morale',
      source: price.rule,
    });
    spendGifts(play, unit, () => [price]);
  } else if (fate) {
    play.emit({ type: fate === 'routed' ? 'UnitRouted' : 'UnitShaken', data: { unitId: unit.id } });
  }
}

/** The test and any second chance, without what a failure does. */
export function rollMorale(
  play: Play,
  unit: Unit,
  nerve: Nerve,
): { passed: boolean; roll: number | undefined } {
  const { secondChance } = nerve;
  if (nerve.failsOutright) play.emit({ type: 'MoraleFailed', data: { unitId: unit.id } });
  const first = nerve.failsOutright ? { passed: false, roll: undefined } : rollDie(play, unit, nerve);
  if (first.passed || !secondChance) return first;
  const passed = rollNerve(play, unit, secondChance, 1) > 0;
  spendGifts(play, unit, () => [secondChance]);
  return { passed, roll: first.roll };
}

function testIfHalved(play: Play, unit: Unit, causes: readonly Cause[]): void {
  if (isDeployed(unit) && isAtHalfStrength(unit)) testMorale(play, unit, { lostMelee: false, causes });
}

function rollDie(play: Play, unit: Unit, nerve: Nerve): { passed: boolean; roll: number } {
  const { test, price, effects } = nerve;
  const rules: RuleNote[] = [];
  const { needed, rolls, rerolled } = rollTest(play.dice, test, 1, neededFor(test), rules);
  const roll = entryAt(rolls, 0);
  const passed = roll >= needed;
  if (!passed && price?.kind === 'wounds-instead') rules.push(noteOf(price, missedBy(nerve, roll)));
  play.emit({
    type: 'MoraleTested',
    data: {
      unitId: unit.id,
      morale: test.value,
      modifiers: test.modifiers,
      needed,
      roll,
      rerolled,
      passed,
      rules,
    },
  });
  spendGifts(play, unit, () => effects);
  return { passed, roll };
}

/** Returns how many of the dice succeed. */
function rollNerve(play: Play, unit: Unit, { rule, kind, needs }: Effect, count: number): number {
  const rolls = rollDice(play.dice, count);
  play.emit({
    type: 'NerveRolled',
    data: {
      unitId: unit.id,
      rule,
      kind: kind === 'stand-fast' ? kind : 'second-chance',
      needed: needs,
      rolls,
    },
  });
  return countAtLeast(rolls, needs);
}
