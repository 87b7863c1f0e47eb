import type { State, Unit } from '@skald/client';
import { unitNames } from '@skald/wargame';
import type { Fighter } from '../game';

const FATES = new Set<Unit['status']>(['destroyed', 'routed', 'lost']);

export function fighterOf({ activation, status: battle }: State<'wargame'>, unit: Unit): Fighter {
  const { id, teamId, name, status, models } = unit;
  const fate = FATES.has(status) ? status : undefined;
  return {
    id,
    teamId,
    name,
    health: fate ? 0 : unit.woundsLeft,
    maxHealth: models.reduce((wounds, { maxWounds }) => wounds + maxWounds, 0),
    isActive: battle === 'active' && activation?.unitId === id,
    fate,
  };
}

export function findUnit({ units }: State<'wargame'>, id: string | undefined): Unit | undefined {
  return units.find((unit) => unit.id === id);
}

export function nameOfUnit(state: State<'wargame'>, id: string): string {
  return unitNames(state).get(id) ?? id;
}

/** The state with each unit under the name that the log gives it. */
export function withDistinctNames(state: State<'wargame'>): State<'wargame'> {
  const names = unitNames(state);
  return { ...state, units: state.units.map((unit) => ({ ...unit, name: names.get(unit.id) ?? unit.name })) };
}
