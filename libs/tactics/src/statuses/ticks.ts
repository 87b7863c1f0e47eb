import { diceExpression, repeatedTerms } from '@skald/engine/rules';
import type { DiceExpression } from '@skald/engine/rules';
import type { Fight } from '../battle/fight';
import { isStanding } from '../battle/roster';
import type { ActiveStatus, Combatant } from '../battle/state';
import type { Cause } from '../damage/cause';
import { dealDamage } from '../damage/damage';
import { heal } from '../damage/healing';

export function tickStatus(fight: Fight, bearer: Combatant, status: ActiveStatus): void {
  const { statusId, stacks, actorId, teamId } = status;
  const { damagePerTurn, damageType, healingPerTurn } = fight.content.statuses.get(statusId);
  const cause: Cause = { source: 'status', sourceId: statusId, actorId, teamId };
  const damage = status.damagePerTurn?.toString() ?? damagePerTurn;
  if (damage !== undefined) {
    dealDamage(fight, cause, bearer, times(fight.content.dice(damage), stacks), damageType);
  }
  if (healingPerTurn !== undefined && isStanding(bearer)) {
    heal(fight, cause, bearer, times(fight.content.dice(healingPerTurn), stacks));
  }
}

function times(dice: DiceExpression, stacks: number): DiceExpression {
  return stacks === 1 ? dice : diceExpression(repeatedTerms(dice.terms, stacks), dice.modifier * stacks);
}
