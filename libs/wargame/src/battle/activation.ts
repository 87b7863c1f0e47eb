import { testTheWounded } from '../morale/morale';
import { isInDanger, testDanger } from '../movement/travel';
import { emptyWrecks } from '../transports/wrecks';
import type { Play } from '../types';
import { traitsOf } from '../units/fighter';
import { spendGifts } from '../units/gifts';
import { endIfWipedOut } from './ending';
import { isDeployed } from './state';
import type { Unit } from './state';
import { passTurn } from './turns';

export function beginActivation(play: Play, unit: Unit): void {
  if (!play.state.activation) play.emit({ type: 'ActivationStarted', data: { unitId: unit.id } });
}

/** `fought` are the two sides of its melee, if it had one. */
export function endActivation(play: Play, unit: Unit, fought: readonly Unit[] = []): void {
  spendGifts(play, unit, () =>
    traitsOf(play, unit)
      .in('movement')
      .filter(({ kind }) => kind === 'forbid' || kind === 'compulsory'),
  );
  if (owesDangerTest(play, unit)) testDanger(play, unit, 'dangerous terrain');
  emptyWrecks(play);
  testTheWounded(play, fought);
  // A failed test can cost a transport its last wounds.
  emptyWrecks(play);
  play.emit({ type: 'ActivationEnded', data: { unitId: unit.id } });
  if (!endIfWipedOut(play)) passTurn(play, unit.teamId);
}

/** After a command that does not end an activation by itself: it ends if the unit is now Shaken or gone. */
export function continueActivation(play: Play, unit: Unit): void {
  if (unit.shaken || !isDeployed(unit)) {
    endActivation(play, unit);
    return;
  }
  emptyWrecks(play);
  endIfWipedOut(play);
}

/** Ends the activation that a Shaken unit has spent. */
export function recover(play: Play, unit: Unit): void {
  if (unit.shaken) play.emit({ type: 'UnitRallied', data: { unitId: unit.id } });
  endActivation(play, unit);
}

function owesDangerTest({ state: { activation, table }, content }: Play, unit: Unit): boolean {
  if (!content.rulebook.core.dangerousOnActivation || !activation?.from || activation.terrainTested) {
    return false;
  }
  return isDeployed(unit) && !unit.aloft && isInDanger(table, activation.from);
}
