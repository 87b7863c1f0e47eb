import { Refusal } from '@skald/engine/rules';

export const REFUSALS = {
  'duplicate-id': 'Two teams or two members have one id, or a character is entered twice.',
  'invalid-setup': 'Parts of the set-up contradict each other.',
  'setup-too-large': 'The combatants, with all that they carry and know, are too much to store at once.',
  'no-room': 'There is no free cell to place a member on, or to leap to.',
  'unknown-character': 'No stored character has that id.',
  'unknown-class': 'The content has no such class.',
  'unknown-level': 'The level table does not go that high.',
  'unknown-monster': 'The content has no such monster.',
  'unknown-tier': 'The content has no such tier.',
  'unknown-trait': 'The content has no such trait.',
  'unknown-tag': 'No monster that can be drawn at random has that tag.',
  'unknown-item': 'The content has no such item.',
  'unknown-damage-type': 'The content has no such damage type.',
  'unknown-ability': 'The content has no such ability.',
  'unknown-status': 'The content has no such status.',
  'unknown-combatant': 'The battle has no such combatant.',
  'unknown-team': 'The battle has no such team.',
  'unknown-zone': 'No active zone has that id, or the content has no such zone.',
  'wrong-slot': 'The item is not worn in that slot.',
  'battle-ended': 'The fight is over; only loot commands are left.',
  'battle-not-ended': 'The command is for after the fight.',
  'not-your-turn': "It is another combatant's turn.",
  'team-out': 'The team has nobody left standing.',
  'already-acted': "This turn's action is spent.",
  'cannot-act': 'A status forbids actions, or the combatant is out of the fight.',
  'cannot-move': 'A status forbids movement.',
  'out-of-bounds': 'The cell is off the grid.',
  'cell-blocked': 'The cell is a wall, or a zone bars it.',
  'cell-occupied': 'Someone stands on the cell.',
  'already-there': 'The move would end where it starts.',
  'invalid-path': 'The path skips a cell, cuts a corner, passes an enemy or does not end at `to`.',
  'no-path': 'No way leads to the cell.',
  'not-enough-movement': 'The way costs more than the movement left.',
  'target-required': 'The action needs a target or a position.',
  'invalid-target': 'The target is of the wrong kind or side, or out of the fight.',
  'target-hidden': 'The target cannot be singled out.',
  'target-unseen': 'In fog of war, the target is not in sight of the team.',
  'out-of-range': 'The target is too far away.',
  'no-line-of-sight': 'A wall or a zone hides the target.',
  'ability-not-known': 'The combatant does not have that ability.',
  'on-cooldown': 'The ability was used too recently.',
  'no-uses-left':
    'The ability has been used as often as a battle allows, or it is free and has been used in this turn.',
  recharging: 'The ability waits for a roll to recharge.',
  'not-enough-resource': 'The combatant cannot pay for the ability.',
  'item-not-held': 'The combatant does not carry that item.',
  'item-not-usable': 'The item does nothing when used.',
  'not-your-zone': 'Only its caster may dismiss a zone.',
  'not-a-hero': 'Only heroes collect loot.',
  'nothing-to-collect': 'No such loot lies there for this team.',
  'no-odds': 'Odds are for `attack`, `use-ability` and `use-item`.',
  'odds-too-large': 'The action is too much work even to sample.',
} as const;

export type RefusalCode = keyof typeof REFUSALS;
export type TacticsRefusal = Refusal<RefusalCode>;

const { prototype } = Refusal;

/** For what these rules gave themselves. `instanceof` also knows other copies of Skald, which costs a tenth of a fight. */
export function isRefusal(value: unknown): value is Refusal {
  return Object.prototype.isPrototypeOf.call(prototype, value as object);
}
