import { Refusal } from '@skald/engine/rules';
import type { CommandOf } from '../battle/commands';
import { moraleOf } from '../matchups/losses';
import { meleeOutcome } from '../matchups/melee-outcome';
import { judgeCharge } from '../melee/charge';
import { Budget } from '../odds/budget';
import type { Battle } from '../types';
import { belligerentOf, lossesOfUnit, PREVIEW_BUDGET } from './losses';
import type { UnitLosses } from './losses';

export type MeleeOdds = Readonly<
  Record<'charger' | 'defender', UnitLosses & { readonly shakenChance: number; readonly routChance: number }>
>;

/**
 * How a charge would leave both sides, from the first blow to the loser's morale. Both start as they stand, so what
 * happens on the way is left out. Nothing for a charge that is refused, or too large to work out.
 */
export function meleeOdds(battle: Battle, command: CommandOf<'charge'>): MeleeOdds | undefined {
  const charge = judgeCharge(battle, command);
  if (charge instanceof Refusal) return undefined;
  const { attacker, target, route } = charge;
  const charger = belligerentOf(battle, attacker, target, route.path.length > 0 ? { hasMoved: true } : {});
  const fates = Budget.within(PREVIEW_BUDGET, (budget) =>
    meleeOutcome(charge, charger, belligerentOf(battle, target, attacker), { budget, tables: new Map() }),
  );
  return (
    fates && {
      charger: { ...lossesOfUnit(attacker, fates.charger), ...moraleOf(fates.charger) },
      defender: { ...lossesOfUnit(target, fates.defender), ...moraleOf(fates.defender) },
    }
  );
}
