import type { ActiveStatus, Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import type { Stat } from '../content/fields';
import { amountOf } from '../items/belongings';
import { TACTICS_LIMITS } from '../limits';

type Restriction = 'preventsActions' | 'preventsMovement' | 'untargetable';

export function statusOn({ statuses }: Combatant, statusId: string): ActiveStatus | undefined {
  return statuses.find((status) => status.statusId === statusId);
}

/** The id of a status of the bearer's that has this flag. */
export function statusThat(
  content: TacticsContent,
  bearer: Combatant,
  flag: Restriction,
): string | undefined {
  for (const { statusId } of bearer.statuses) if (content.statuses.get(statusId)[flag]) return statusId;
  return undefined;
}

/** Able neither to act nor to move. */
export function isStunned(content: TacticsContent, bearer: Combatant): boolean {
  return (
    statusThat(content, bearer, 'preventsActions') !== undefined &&
    statusThat(content, bearer, 'preventsMovement') !== undefined
  );
}

/** What statuses add to a stat. */
export function statChange(content: TacticsContent, { statuses }: Combatant, stat: Stat): number {
  let change = 0;
  for (const { statusId, stacks } of statuses) change += content.statuses.get(statusId).stats[stat] * stacks;
  return change;
}

export function currentAttack(content: TacticsContent, bearer: Combatant): number {
  return Math.max(0, bearer.attack + statChange(content, bearer, 'attack'));
}

export function currentDefense(content: TacticsContent, bearer: Combatant): number {
  return Math.max(0, bearer.defense + statChange(content, bearer, 'defense'));
}

export function currentSpeed(content: TacticsContent, bearer: Combatant): number {
  let speed = Math.max(0, bearer.speed + statChange(content, bearer, 'speed'));
  for (const { statusId } of bearer.statuses) {
    const { speedMultiplier, preventsMovement } = content.statuses.get(statusId);
    if (preventsMovement) return 0;
    speed = Math.floor((speed * Math.round(speedMultiplier * 1000)) / 1000);
  }
  return Math.min(speed, TACTICS_LIMITS.speed);
}

export function currentResistance(content: TacticsContent, bearer: Combatant, damageType: string): number {
  let resistance = amountOf(bearer.resistances, damageType);
  for (const { statusId, stacks } of bearer.statuses) {
    resistance += amountOf(content.statuses.get(statusId).resistances, damageType) * stacks;
  }
  return Math.max(-100, Math.min(100, resistance));
}
