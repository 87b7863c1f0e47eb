import type { State, Unit } from '@skald/client';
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

/** A list may hold several units of one name. Those are numbered. */
export function withDistinctNames(state: State<'wargame'>): State<'wargame'> {
  const namesakes = new Map<string, Unit[]>();
  for (const unit of state.units) namesakes.set(unit.name, [...(namesakes.get(unit.name) ?? []), unit]);
  const units = state.units.map((unit) => {
    const same = namesakes.get(unit.name) ?? [];
    return same.length > 1 ? { ...unit, name: `${unit.name} ${same.indexOf(unit) + 1}` } : unit;
  });
  return { ...state, units };
}
