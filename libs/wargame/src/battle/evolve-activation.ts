import type { EventData } from './events';
import type { Unit, WargameState } from './state';

// What the state remembers of the activation that is under way.

export function recordActivationStart(state: WargameState, unit: Unit): void {
  if (unit.secondActivation?.round === state.round) unit.fatigued = false;
  state.activation = {
    unitId: unit.id,
    moved: false,
    mode: null,
    moves: null,
    from: unit.position,
    travelled: false,
    terrainTested: false,
    spells: [],
    powers: [],
    wounded: [],
  };
}

export function recordActivationEnd(state: WargameState, unit: Unit): void {
  unit.activated = unit.secondActivation?.isOwed !== true;
  if (unit.secondActivation) unit.secondActivation.isOwed = false;
  state.activation = null;
}

export function recordMove(
  state: WargameState,
  unit: Unit,
  { mode, from, path }: EventData<'UnitMoved'>,
): void {
  unit.position = path.at(-1) ?? from;
  if (path.length > 0) unit.movedIn = state.round;
  if (mode === 'extra') unit.extraMoveIn = state.round;
  const { activation } = state;
  if (activation?.unitId !== unit.id) return;
  activation.travelled ||= path.length > 0;
  if (mode === 'hold' || mode === 'advance' || mode === 'rush' || mode === 'charge') {
    activation.moved = true;
    activation.mode = mode;
  }
}

export function recordPower(
  { activation, round }: WargameState,
  unit: Unit,
  { rule, kind, moves }: EventData<'PowerUsed'>,
): void {
  if (kind === 'activate-again') unit.secondActivation = { round, isOwed: true };
  if (!activation) return;
  activation.powers.push(rule);
  if (moves) activation.moves = moves.filter((move) => activation.moves?.includes(move) ?? true);
}

export function recordWounds(
  { activation }: WargameState,
  { unitId, taken, cause }: EventData<'WoundsAllocated'>,
): void {
  if (!activation || taken === 0) return;
  const earlier = activation.wounded.find((wounded) => wounded.unitId === unitId);
  if (!earlier) {
    activation.wounded.push({ unitId, wounds: taken, causes: [cause] });
    return;
  }
  earlier.wounds += taken;
  if (!earlier.causes.includes(cause)) earlier.causes.push(cause);
}
