import type { EffectOf } from '../abilities/effect-definition';
import { circleAround, combatantsIn } from '../abilities/targeting';
import type { Mark } from '../abilities/targeting';
import type { Board } from '../battle/board';
import { findCombatant } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import type { Factor } from '../damage/events';
import { TACTICS_LIMITS } from '../limits';
import type { ComboBonus } from './bonus-definition';
import type { ComboDefinition } from './definition';
import type { FilledStep } from './progress';

export interface PlannedBonus {
  readonly comboId: string;
  readonly bonus: ComboBonus;
  /** It lands on those of them who still stand after the finisher, and whom that did not miss. */
  readonly candidates: readonly Combatant[];
}

function valuesOf({ bonusEffects }: ComboDefinition, type: ComboBonus['effectType']): number[] {
  return bonusEffects.filter(({ effectType }) => effectType === type).map(({ value }) => Number(value));
}

/** The radius by which the combos that these steps finish spread the ability; 0 for none. */
export function spreadOf(steps: readonly FilledStep[]): number {
  let spread = 0;
  for (const { combo, next } of steps) if (!next) spread = Math.max(spread, ...valuesOf(combo, 'AreaEffect'));
  return spread;
}

export function multipliersOf(steps: readonly FilledStep[]): Factor[] {
  if (steps.length === 0) return [];
  return steps.flatMap(({ combo, next }) =>
    next
      ? []
      : valuesOf(combo, 'DamageMultiplier').map((multiplier): Factor => ({
          source: 'combo',
          sourceId: combo.comboId,
          multiplier,
        })),
  );
}

export function planBonuses(
  { state, content }: Board,
  user: Combatant,
  steps: readonly FilledStep[],
  mark: Mark,
  reached: readonly Combatant[],
): PlannedBonus[] {
  let landingsLeft: number = TACTICS_LIMITS.bonusLandings;
  return steps.flatMap(({ combo, before, next, targetId }) => {
    if (next) return [];
    const lastTarget = findCombatant(state, targetId);
    const candidatesFor = (bonus: ComboBonus): Combatant[] => {
      switch (bonus.target) {
        case 'self':
          return [user];
        case 'area': {
          const radius = Math.max(1, ...valuesOf(combo, 'AreaEffect'));
          return combatantsIn(
            state,
            circleAround(lastTarget?.position ?? mark.center, radius),
            user,
            'enemies',
          );
        }
        case 'allHitTargets': {
          const earlier = (before?.hitIds ?? []).flatMap((id) => findCombatant(state, id) ?? []);
          const everyone = new Set([...earlier, ...reached.filter((other) => other !== user)]);
          return [...everyone].slice(-TACTICS_LIMITS.areaTargets);
        }
        default:
          if (lastTarget) return [lastTarget];
          // A combo that has only ever targeted its user has the user as its last target, but does it no harm.
          return mark.target === user && !isHarmful(content, bonus) ? [user] : [];
      }
    };
    return combo.bonusEffects.map((bonus) => {
      const candidates = effectOf(bonus) ? candidatesFor(bonus).slice(0, landingsLeft) : [];
      landingsLeft -= candidates.length;
      return { comboId: combo.comboId, bonus, candidates };
    });
  });
}

function isHarmful(content: TacticsContent, { effectType, statusEffectId }: ComboBonus): boolean {
  if (statusEffectId !== undefined) return content.statuses.get(statusEffectId).category === 'debuff';
  return effectType === 'ExtraDamage';
}

export function effectOf({
  effectType,
  value = '',
  damageType,
  statusEffectId = '',
}: ComboBonus): EffectOf<'damage' | 'apply-status' | 'heal'> | undefined {
  const on = 'target';
  if (effectType === 'ExtraDamage') return { type: 'damage', on, dice: value, damageType, addsWeapon: false };
  if (effectType === 'ApplyStatus') return { type: 'apply-status', on, statusId: statusEffectId, chance: 1 };
  return effectType === 'Heal' ? { type: 'heal', on, dice: value } : undefined;
}
