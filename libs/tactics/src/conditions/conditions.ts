import { areAllies, isStanding } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import { distance } from '../grid/grid';
import { statusOn } from '../statuses/modifiers';
import type { Condition, Description } from './definition';

/** An attack, or some damage, as conditions ask about it. */
export interface Blow {
  readonly isMelee: boolean;
  /** It would be melee if its target were nearer, and Flying counts against it all the same. */
  readonly isFromGround?: boolean;
  readonly isCritical: boolean;
  readonly damageType?: string | undefined;
  readonly abilityId?: string | undefined;
}

/** What a condition is tested on. A part that asks about a target or a blow fails when there is none. */
export interface Occasion {
  readonly bearer: Combatant;
  readonly target?: Combatant | undefined;
  readonly blow?: Blow | undefined;
}

/** Tests all of a condition but its `chance`. */
export function holds(
  state: TacticsState,
  condition: Condition,
  { bearer, target, blow }: Occasion,
): boolean {
  const { within, movedAtLeast = 0, roundAtLeast = 0 } = condition;
  return (
    fits(state, bearer, condition.self) &&
    fits(state, target, condition.target) &&
    (within === undefined ||
      (target !== undefined && distance(bearer.position, target.position) <= within)) &&
    movedAtLeast <= (state.activeId === bearer.id ? state.cellsMoved : 0) &&
    isAsAsked(condition.melee, blow?.isMelee) &&
    isAsAsked(condition.critical, blow?.isCritical) &&
    isAsAsked(condition.damageType, blow?.damageType) &&
    isAsAsked(condition.abilityId, blow?.abilityId) &&
    roundAtLeast <= state.round
  );
}

function isAsAsked<Value>(asked: Value | undefined, actual: Value | undefined): boolean {
  return asked === undefined || asked === actual;
}

function fits(state: TacticsState, combatant: Combatant | undefined, description?: Description): boolean {
  if (!description) return true;
  if (!combatant) return false;
  const { healthAtMost = 100, healthAtLeast = 0, hasStatus, lacksStatus, tag, flanked } = description;
  const { health, maxHealth } = combatant;
  return (
    health * 100 <= maxHealth * healthAtMost &&
    health * 100 >= maxHealth * healthAtLeast &&
    (hasStatus === undefined || statusOn(combatant, hasStatus) !== undefined) &&
    (lacksStatus === undefined || statusOn(combatant, lacksStatus) === undefined) &&
    (tag === undefined || combatant.tags.includes(tag)) &&
    (flanked === undefined || flanked === isFlanked(state, combatant))
  );
}

function isFlanked({ combatants }: TacticsState, combatant: Combatant): boolean {
  const beside = combatants.filter(
    (other) =>
      distance(other.position, combatant.position) <= 1 && isStanding(other) && !areAllies(other, combatant),
  );
  return beside.length >= 2;
}
