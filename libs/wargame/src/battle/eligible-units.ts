import { Refusal, suggestName } from '@skald/engine/rules';
import { refuse } from '../refusals';
import { atStandpoint, findUnit, isDeployed } from './state';
import type { DeployedUnit, Unit, WargameState } from './state';

export function battleEnded(): Refusal {
  return refuse('battle-ended', 'the battle has ended');
}

/** The unit that a command is for, if it is the active team's. */
export function orderedUnit(state: WargameState, unitId: string): Unit | Refusal {
  if (state.status !== 'active') return battleEnded();
  const unit = knownUnit(state, unitId);
  if (unit instanceof Refusal || unit.teamId === state.activeTeamId) return unit;
  return refuse(
    'not-your-turn',
    `${unitId} belongs to ${unit.teamId}, and it is the turn of ${state.activeTeamId ?? 'nobody'}`,
  );
}

/** A unit that can be given a command of its activation. */
export interface Actor {
  readonly unit: Unit;
  /** The same unit, or for a rider a copy of it that stands where its transport does. */
  readonly standing: DeployedUnit;
}

/** The unit, if it can be activated or is the one that has been. */
export function activatableUnit(state: WargameState, unitId: string): Actor | Refusal {
  const unit = orderedUnit(state, unitId);
  if (unit instanceof Refusal) return unit;
  if (state.phase !== 'activation') {
    return refuse('wrong-phase', `units are being placed (${state.phase}); send deploy or reserve`);
  }
  const standing = atStandpoint(state, unit);
  if (!standing) return refuse('not-on-table', `${unitId} is not on the table (${unit.status})`);
  if (unit.activated) return refuse('already-activated', `${unitId} has been activated this round`);
  if (state.activation && state.activation.unitId !== unitId) {
    return refuse('another-unit-active', `${state.activation.unitId} must finish its activation first`);
  }
  return { unit, standing };
}

/** The unit, if it is free to do something other than rally. */
export function readyUnit(state: WargameState, unitId: string): Actor | Refusal {
  const actor = activatableUnit(state, unitId);
  if (actor instanceof Refusal || !actor.unit.shaken) return actor;
  return refuse('unit-shaken', `${unitId} is Shaken, and can only rally`);
}

/** The unit, if it is also on the table itself. */
export function exposedUnit(state: WargameState, unitId: string): DeployedUnit | Refusal {
  const actor = readyUnit(state, unitId);
  if (actor instanceof Refusal) return actor;
  return isDeployed(actor.unit) ? actor.unit : embarked(actor.unit);
}

export function embarked({ id, transportId }: Unit): Refusal {
  return refuse(
    'embarked',
    `${id} rides in ${transportId ?? ''}, and can only advance, rush or charge out of it, or end its activation`,
  );
}

export function unmovedUnit(state: WargameState, unitId: string, evenIfShaken = false): Actor | Refusal {
  const actor = evenIfShaken ? activatableUnit(state, unitId) : readyUnit(state, unitId);
  if (actor instanceof Refusal || !state.activation?.moved) return actor;
  if (state.activation.mode === 'rush') {
    return refuse('already-moved', `${unitId} has rushed, and can move no further`);
  }
  return refuse(
    'already-moved',
    `${unitId} has held or advanced, and can only cast, shoot or end its activation`,
  );
}

export function targetUnit(
  state: WargameState,
  actor: Unit,
  targetId: string,
  side: 'enemy' | 'friend',
): DeployedUnit | Refusal {
  const target = knownUnit(state, targetId);
  if (target instanceof Refusal) return target;
  if ((target.teamId === actor.teamId) !== (side === 'friend')) {
    return refuse(
      'invalid-target',
      `${targetId} is not ${side === 'friend' ? 'a friend' : 'an enemy'} of ${actor.id}`,
    );
  }
  return isDeployed(target)
    ? target
    : refuse('invalid-target', `${targetId} is not on the table (${target.status})`);
}

export function knownUnit(state: WargameState, unitId: string): Unit | Refusal {
  const unit = findUnit(state, unitId);
  if (unit) return unit;
  return refuse(
    'unknown-unit',
    `there is no unit "${unitId}"${suggestName(
      unitId,
      state.units.map(({ id }) => id),
    )}`,
  );
}
