import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import { combatantOf, isStanding } from '../battle/roster';
import type { Combatant, ComboProgress } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { TACTICS_LIMITS } from '../limits';
import { knownAbilityIds } from '../passives/features';
import { parseRequirement } from './requirement-definition';
import { isMet } from './requirements';
import type { ComboDefinition, ComboStep } from './definition';

/** A step of a combo that one use of an ability fills. */
export interface FilledStep {
  readonly combo: ComboDefinition;
  /** Absent when this is the first step. */
  readonly before: ComboProgress | undefined;
  /** Absent when this is the last step. */
  readonly next: ComboStep | undefined;
  /** The latest other combatant that this step or an earlier one targeted. */
  readonly targetId: string | null;
}

function isOpenTo({ requiredClassIds }: ComboDefinition, { classId }: Combatant): boolean {
  return requiredClassIds.length === 0 || (classId !== null && requiredClassIds.includes(classId));
}

/** The combos that are open to a combatant and whose every step it knows. */
export function availableCombos(content: TacticsContent, user: Combatant): ComboDefinition[] {
  const known = knownAbilityIds(content, user);
  return content.combos.all.filter(
    (combo) => isOpenTo(combo, user) && combo.steps.every(({ abilityId }) => known.includes(abilityId)),
  );
}

/** First the combos in progress that a use advances, then those that it opens. */
export function stepsFilledBy(
  content: TacticsContent,
  user: Combatant,
  abilityId: string,
  target: Combatant | undefined,
): FilledStep[] {
  const filled: FilledStep[] = [];
  const fill = (combo: ComboDefinition, before?: ComboProgress): boolean => {
    const done = before?.step ?? 0;
    const step = combo.steps[done];
    const earlierId = before?.targetId ?? null;
    if (step?.abilityId !== abilityId || !meets(step, user, target, earlierId)) return false;
    filled.push({
      combo,
      before,
      next: combo.steps[done + 1],
      targetId: target && target !== user ? target.id : earlierId,
    });
    return true;
  };

  for (const progress of user.comboProgress) {
    const combo = content.combos.get(progress.comboId);
    const isNext = combo.steps[progress.step]?.abilityId === abilityId;
    // An opener is better spent on a new start than on a combo that can no longer be finished.
    const restartsAfter = (done: number): boolean =>
      content.switches.restartsCombos &&
      turnsFor(content, combo.steps.slice(done)) >
        progress.windowRemaining + 1 - turnsFor(content, [{ abilityId }]) &&
      fill(combo);
    if (isNext && restartsAfter(progress.step + 1)) continue;
    if (!fill(combo, progress)) restartsAfter(progress.step);
  }
  let running = user.comboProgress.length;
  for (const combo of content.combos.all) {
    if (running === TACTICS_LIMITS.combosAtOnce) break;
    const isIdle = !user.comboProgress.some(({ comboId }) => comboId === combo.comboId);
    if (isIdle && isOpenTo(combo, user) && fill(combo)) running += 1;
  }
  return filled;
}

/** Each takes a turn's action, unless it is free. */
function turnsFor(content: TacticsContent, steps: readonly { abilityId: string }[]): number {
  return steps.filter(({ abilityId }) => !content.abilities.find(abilityId)?.free).length;
}

function meets(
  step: ComboStep,
  user: Combatant,
  target: Combatant | undefined,
  earlierId: string | null,
): boolean {
  const requirement =
    step.customRequirement === undefined ? undefined : parseRequirement(step.customRequirement);
  if (requirement && !isMet(requirement, user, target)) return false;
  if (step.targetRequirement === 'any') return true;
  if (step.targetRequirement === 'self') return target === user;
  if (!target || target === user) return false;
  return earlierId === null || (target.id === earlierId) === (step.targetRequirement === 'sameTarget');
}

export function announceCompleted(fight: Fight, user: Combatant, steps: readonly FilledStep[]): void {
  for (const { combo, next } of steps) {
    if (next) continue;
    const totalSteps = combo.steps.length;
    fight.emit({
      type: 'ComboCompleted',
      data: { actorId: user.id, comboId: combo.comboId, step: totalSteps, totalSteps },
    });
  }
}

/** Comes after the ability's effects, since it records whom they hit. */
export function recordProgress(
  fight: Fight,
  user: Combatant,
  steps: readonly FilledStep[],
  hit: readonly Combatant[],
): void {
  for (const { combo, before, next, targetId } of steps) {
    if (!next) continue;
    if (!before) failCombos(fight, user, 'restarted', ({ comboId }) => comboId === combo.comboId);
    const needsHits = combo.bonusEffects.some(({ target }) => target === 'allHitTargets');
    const hitIds = [...(before?.hitIds ?? []), ...hit.filter((other) => other !== user).map(({ id }) => id)];
    const data = {
      actorId: user.id,
      comboId: combo.comboId,
      step: next.stepNumber - 1,
      totalSteps: combo.steps.length,
      nextAbilityId: next.abilityId,
      windowRemaining: before?.windowRemaining ?? combo.windowTurns,
      targetId,
      hitIds: needsHits ? [...new Set(hitIds)].slice(-TACTICS_LIMITS.areaTargets) : [],
    };
    fight.emit(before ? { type: 'ComboProgressed', data } : { type: 'ComboStarted', data });
  }
}

export function shrinkWindows(fight: Fight, user: Combatant): void {
  for (const { comboId, windowRemaining } of user.comboProgress) {
    fight.emit({
      type: 'ComboAged',
      data: { actorId: user.id, comboId, windowRemaining: windowRemaining - 1 },
    });
  }
}

export function failCombos(
  fight: Fight,
  user: Combatant,
  reason: EventData<'ComboFailed'>['reason'],
  matches?: (progress: ComboProgress) => boolean,
): void {
  for (const progress of user.comboProgress) {
    if (matches && !matches(progress)) continue;
    // A later departure, or the end, clears what is left here. A window runs out only once.
    if (reason !== 'window-expired' && !fight.hasRoom()) return;
    const { comboId, step, totalSteps } = progress;
    fight.emit({ type: 'ComboFailed', data: { actorId: user.id, comboId, step, totalSteps, reason } });
  }
}

/** Fails the combos of those who have left the fight, and the combos that needed them as a target. */
export function failOrphanedCombos(fight: Fight): void {
  for (const user of fight.state.combatants) {
    if (user.condition !== 'standing') failCombos(fight, user, user.condition);
    else failCombos(fight, user, 'target-lost', (progress) => hasLostItsTarget(fight, progress));
  }
}

function hasLostItsTarget({ state, content }: Fight, { comboId, step, targetId }: ComboProgress): boolean {
  if (targetId === null || isStanding(combatantOf(state, targetId))) return false;
  // The first step to come that can target someone else either needs this target or takes its place.
  const deciding = content.combos
    .get(comboId)
    .steps.slice(step)
    .find(
      ({ abilityId, targetRequirement }) =>
        targetRequirement !== 'self' && content.abilities.get(abilityId).target !== 'self',
    );
  return deciding?.targetRequirement === 'sameTarget';
}
