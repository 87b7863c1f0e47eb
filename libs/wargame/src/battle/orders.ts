import { Refusal, suggestName } from '@skald/engine/rules';
import { refuse } from '../refusals';
import type { Play } from '../types';
import { findUnit, isDeployed } from './state';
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

/** The unit, if it can be activated or is the one that has been. */
export function activatableUnit(state: WargameState, unitId: string): DeployedUnit | Refusal {
  const unit = orderedUnit(state, unitId);
  if (unit instanceof Refusal) return unit;
  if (state.phase !== 'activation') {
    return refuse('wrong-phase', `units are being placed (${state.phase}); send deploy or reserve`);
  }
  if (!isDeployed(unit)) return refuse('not-on-table', `${unitId} is not on the table (${unit.status})`);
  if (unit.activated) return refuse('already-activated', `${unitId} has been activated this round`);
  if (state.activation && state.activation.unitId !== unitId) {
    return refuse('another-unit-active', `${state.activation.unitId} must finish its activation first`);
  }
  return unit;
}

/** The unit, if it is free to do something other than rally. */
export function readyUnit(state: WargameState, unitId: string): DeployedUnit | Refusal {
  const unit = activatableUnit(state, unitId);
  if (unit instanceof Refusal || !unit.shaken) return unit;
  return refuse('unit-shaken', `${unitId} is Shaken, and can only rally`);
}

export function unmovedUnit(state: WargameState, unitId: string): DeployedUnit | Refusal {
  const unit = readyUnit(state, unitId);
  if (unit instanceof Refusal || !state.activation?.moved) return unit;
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

export function beginActivation(play: Play, unit: Unit): void {
  if (!play.state.activation) play.emit({ type: 'ActivationStarted', data: { unitId: unit.id } });
}

function knownUnit(state: WargameState, unitId: string): Unit | Refusal {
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
