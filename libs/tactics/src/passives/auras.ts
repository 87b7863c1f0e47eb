import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import { isAffected, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { Feature, TacticsContent } from '../content/content';
import type { Affected } from '../content/fields';
import { distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { TACTICS_LIMITS } from '../limits';
import { removeSpentStatuses } from '../statuses/endings';
import { statusOn } from '../statuses/modifiers';
import { holdByAura } from '../statuses/statuses';
import { featuresOf } from './features';

export interface ActiveAura {
  readonly bearer: Combatant;
  readonly feature: Feature;
  readonly radius: number;
  readonly affects: Affected;
  readonly statusId: string;
}

const NONE: readonly ActiveAura[] = [];
const NO_AURAS: ReadonlyMap<string, ActiveAura> = new Map();

export function aurasOf(content: TacticsContent, bearer: Combatant): ActiveAura[] {
  const auras: ActiveAura[] = [];
  if (!isStanding(bearer)) return auras;
  for (const feature of featuresOf(content, bearer)) {
    // An aura that an aura gives could hold itself up for ever.
    if (!feature.aura || isLent(bearer, feature)) continue;
    const { radius, statusId } = feature.aura;
    auras.push({ bearer, feature, radius, statusId, affects: affectedBy(content, feature.aura) });
  }
  return auras;
}

export function affectedBy(
  content: TacticsContent,
  { affects, statusId }: NonNullable<Feature['aura']>,
): Affected {
  return affects ?? (content.statuses.get(statusId).category === 'buff' ? 'allies' : 'enemies');
}

/** Whether it is a status that only an aura holds. */
function isLent(bearer: Combatant, { source, sourceId }: Feature): boolean {
  const status = source === 'status' ? statusOn(bearer, sourceId) : undefined;
  return status?.remainingDuration === 0 && status.zoneInstanceIds.length === 0;
}

export function activeAuras({ state, content }: Board): ActiveAura[] {
  const auras: ActiveAura[] = [];
  if (!content.hasAuras) return auras;
  for (const bearer of state.combatants) for (const aura of aurasOf(content, bearer)) auras.push(aura);
  return auras;
}

/** Whether a step takes someone into or out of an aura: the walker, or those near its own. */
export function crossesAuraEdge(
  { state }: Board,
  auras: readonly ActiveAura[],
  walker: Combatant,
  [from, to]: readonly [Cell, Cell],
): boolean {
  return auras.some(({ bearer, radius, affects }) => {
    const isCrossed = ({ position }: Combatant): boolean =>
      distance(from, position) <= radius !== distance(to, position) <= radius;
    if (bearer !== walker) return isAffected(affects, bearer, walker) && isCrossed(bearer);
    return state.combatants.some(
      (other) =>
        other !== walker && isStanding(other) && isAffected(affects, walker, other) && isCrossed(other),
    );
  });
}

/** Brings the statuses that auras hold up to date with where everyone stands. What a full command leaves undone, the next does. */
export function refreshAuras(fight: Fight): void {
  const { state, content } = fight;
  if (!content.hasAuras) return;
  const auras = fight.mayHaveFeatures ? activeAuras(fight) : NONE;
  for (const combatant of state.combatants) {
    if (!isStanding(combatant) || (auras.length === 0 && combatant.statuses.length === 0)) continue;
    const around = aurasOn(content, auras, combatant);
    for (const { statusId, heldByAura } of combatant.statuses) {
      if (!heldByAura || around.has(statusId) || !fight.hasRoomToChain()) continue;
      fight.emit({ type: 'AuraExited', data: { targetId: combatant.id, statusId } });
      removeSpentStatuses(fight, combatant, 'aura');
    }
    if (around.size === 0) continue;
    for (const { bearer, feature, statusId } of around.values()) {
      if (statusOn(combatant, statusId)?.heldByAura || !fight.hasRoomToChain()) continue;
      const { source, sourceId } = feature;
      holdByAura(fight, { source, sourceId, actorId: bearer.id, teamId: bearer.teamId }, combatant, statusId);
    }
  }
}

/** The first aura of each status that reaches a combatant, by that status. */
function aurasOn(
  content: TacticsContent,
  auras: readonly ActiveAura[],
  combatant: Combatant,
): ReadonlyMap<string, ActiveAura> {
  let around: Map<string, ActiveAura> | undefined;
  for (const aura of auras) {
    const { bearer, radius, affects, statusId } = aura;
    const isReached =
      distance(bearer.position, combatant.position) <= radius && isAffected(affects, bearer, combatant);
    if (isReached && !around?.has(statusId)) (around ??= new Map()).set(statusId, aura);
    if (around?.size === TACTICS_LIMITS.statuses) break;
  }
  if (!around) return NO_AURAS;

  // What auras give now is not asked, or two that bar each other would come and go with every step.
  for (const feature of featuresOf(content, combatant)) {
    if (!isLent(combatant, feature)) {
      for (const barred of feature.statusImmunities ?? []) around.delete(barred);
    }
  }
  for (const statusId of [...around.keys()]) {
    for (const barred of content.statuses.get(statusId).statusImmunities ?? []) {
      if (barred !== statusId) around.delete(barred);
    }
  }
  return around;
}
