// `skald/rules`: what a game is written with.
export { z } from 'zod';
export { defineRuleset } from '../define/define-ruleset';
export type { State, Team } from '../define/definition';
// A package that emits declarations has to name these, which the types of its game are inferred as.
export type { CommandTable, DefinedTypes, Empty, EventTable } from '../define/definition';
export { defineCommands, defineEvents, type Play, type Situation } from '../define/parts';
export {
  BrokenLaw,
  diceNotationSchema,
  diceRollSchema,
  pick,
  Refusal,
  refuse,
  rollDice,
  shuffle,
  SPECTATORS,
} from '../rules';
export type {
  Counter,
  Dice,
  DiceRoll,
  Game,
  Plugin,
  Rulebook,
  Ruleset,
  RulesetTypes,
  Scenario,
  Shown,
  TypesOf,
} from '../rules';
