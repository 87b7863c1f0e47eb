import { pointsOf } from '../armies/army';
import type { Unit } from '../battle/state';
import { clamp } from '../numbers';
import { maxWoundsOf } from '../units/fighter';

// The bot's measure is one wound of an ordinary unit.
const ORDINARY_POINTS = 20;
/** Points are whatever a list says, so they are trusted only this far. */
const LEAST_WORTH = 0.5;
const MOST_WORTH = 2.5;
// The share of what is left of a unit that a morale test costs, counting its chance to pass.
const MAY_BE_SHAKEN = 0.2;
const MAY_ROUT = 0.7;

/** What it is worth to wound a unit in an attack that is no melee. */
export function harmOf(unit: Unit, wounds: number): number {
  return lossOf(unit, wounds, (halved) => halved * MAY_BE_SHAKEN * Math.min(1, wounds));
}

/** What it is worth to wound a unit in a melee in which it deals `answer` back. */
export function meleeHarmOf(unit: Unit, wounds: number, answer: number): number {
  const loses = chanceToLose(wounds, answer);
  return lossOf(unit, wounds, (halved) => loses * (MAY_BE_SHAKEN + halved * (MAY_ROUT - MAY_BE_SHAKEN)));
}

/** A rough chance that a unit loses a melee: the closer the fight, the nearer to even, and none if it is not hurt. */
export function chanceToLose(wounds: number, answer: number): number {
  return (wounds * wounds) / (wounds * wounds + answer * answer + 1);
}

/** The share of its attacks that a unit should keep after these wounds. A lone model has all until it dies. */
export function strengthAfter({ modelsLeft, woundsLeft }: Unit, wounds: number): number {
  const lost = Math.min(1, wounds / woundsLeft);
  return 1 - (modelsLeft === 1 ? lost * lost : lost);
}

/** The wounds, and the share of the rest that morale puts at risk, given the chance of ending at half strength. */
function lossOf(unit: Unit, wounds: number, atRisk: (halved: number) => number): number {
  if (wounds === 0) return 0;
  const full = maxWoundsOf(unit.models);
  const points = pointsOf(unit.profile);
  const each = points > 0 ? clamp(points / full / ORDINARY_POINTS, LEAST_WORTH, MOST_WORTH) : 1;
  const taken = Math.min(wounds, unit.woundsLeft);
  const rest = unit.woundsLeft - taken;
  const halved = clamp(0.5 + (full / 2 - rest) / (1 + taken), 0, 1);
  return each * (taken + rest * atRisk(halved));
}
