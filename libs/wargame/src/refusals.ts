import { Refusal } from '@skald/engine/rules';
import type { FieldFault } from '@skald/engine/rules';

export const REFUSALS = {
  'invalid-army': 'An army or a unit cannot be read, or breaks a rule of army lists',
  'unknown-rules': 'An army has rules that no content defines, and `ignoreUnknownRules` is not set',
  'duplicate-id': 'Two teams, units or objectives have one id',
  'army-does-not-fit': 'A deployment zone has too little open ground for its army',
  'setup-too-large': 'The set-up is too large to store',
  'attack-too-large': 'One attack of a unit could roll more dice than can be stored',
  'odds-too-large': 'The exact odds would take too long to compute',
  'not-an-attack': 'Odds were asked of a command that is neither `shoot` nor `charge`',
  'battle-ended': 'The battle is over',
  'unknown-team': 'No team has that id',
  'unknown-unit': 'No unit has that id',
  'unknown-model': 'The target has no living model with that id',
  'unknown-weapon': 'The unit has no weapon with that name or id',
  'unknown-spell': 'The army has no spell with that id',
  'not-your-turn': "The unit is not the active team's",
  'wrong-phase': 'The command does not belong to this part of the game',
  'not-on-table': 'The unit is in reserve or out of the game',
  'already-placed': 'The unit has been deployed, or has had its chance this round',
  'already-activated': 'The unit has had its activation this round',
  'another-unit-active': 'Another unit is in the middle of its activation',
  'already-moved': 'The unit has held or advanced, so it can no longer move or charge',
  'unit-shaken': 'A Shaken unit can only rally',
  'not-shaken': 'Only a Shaken unit can rally',
  'cannot-reserve': 'No rule lets the unit wait in reserve',
  'outside-zone': "The position is outside the unit's deployment zone",
  'off-table': 'A position, an objective or a piece of terrain is not on the table',
  'too-close': 'The position or the path is too near another unit',
  'impassable-terrain': 'The position or the path touches impassable terrain',
  'invalid-path': 'A hold has a path, a move goes nowhere, or a compulsory one bends or falls short',
  'too-far': 'The path is longer than the unit may move',
  'out-of-range': 'The target is beyond the weapon, the spell or the charge',
  'no-line-of-sight': 'Terrain blocks the line to the target',
  'invalid-target':
    'The target is on the wrong side, is not on the table, is given twice, or cannot be affected',
  'weapon-unavailable':
    'The weapon is spent, lost, of the wrong kind or without its pair, or the unit has none',
  'cannot-fall-back': '`retreatTo` or `consolidateTo` was given for a unit that no rule lets move so',
  'cannot-cast': 'The unit casts no spells, or no more this round, has tried this one, or lacks the tokens',
  'cannot-use': 'The unit has no such power, has used it, or the command lacks what the power needs',
  'cannot-embark': 'The other unit is no transport, or has no room for this one',
  'cannot-split': 'The rulebook allows one target, or both targets or their weapons are the same',
  'cannot-order': 'The orders are those that the unit has, were changed in this turn, or are not allowed',
  embarked: 'A unit in a transport can only leave it, or end its activation',
  'action-forbidden': 'A rule, or what the unit has done already, forbids this move or shot',
  'must-move': 'A rule makes the unit advance first',
} as const;

export type WargameRefusalCode = keyof typeof REFUSALS;

export function refuse(code: WargameRefusalCode, detail: string, field?: FieldFault): Refusal {
  return new Refusal(code, detail, field);
}

/** Why something is not allowed. Searches meet many of these, so the words are only made when asked for. */
export type Obstacle = () => Refusal;
