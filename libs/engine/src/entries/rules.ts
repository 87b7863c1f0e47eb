// `skald/rules`: what a game is written with.
export { z } from 'zod';
export { defineRuleset } from '../define/define-ruleset';
export type { State, Team } from '../define/definition';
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
