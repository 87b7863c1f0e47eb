import { extended } from '@skald/engine/rules';
import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import type { SavingThrow } from '../content/fields';
import { attribution } from '../damage/cause';
import type { Cause } from '../damage/cause';
import { statChange } from './modifiers';

export function saveBonus(content: TacticsContent, saver: Combatant, { stat }: SavingThrow): number {
  return stat === undefined ? 0 : saver[stat] + statChange(content, saver, stat);
}

/** A 1 and a 20 count as any other face. `statusId` is for a save that would end that status. */
export function rollSavingThrow(
  fight: Fight,
  cause: Cause,
  saver: Combatant,
  save: SavingThrow,
  statusId?: string,
): boolean {
  const { stat, difficulty: needed } = save;
  const bonus = saveBonus(fight.content, saver, save);
  const saves = (face: number): boolean => face + bonus >= needed;
  const roll = fight.rolls.d20(saves);
  fight.emit({
    type: 'SavingThrowRolled',
    data: extended(attribution(cause, saver), {
      ...(statusId !== undefined && { statusId }),
      ...(stat && { stat }),
      roll,
      bonus,
      needed,
      saved: saves(roll),
    }),
  });
  return saves(roll);
}
