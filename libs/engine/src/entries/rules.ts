// `skald/rules`: what a game is written with.
import { rollDice as rollAny } from '../rules';
import type { Dice, DiceRoll } from '../rules';

export { z } from 'zod';
export { defineRuleset } from '../define/define-ruleset';
export type { State, Team } from '../define/definition';
// A package that emits declarations has to name these, which the types of its game are inferred as.
export type { CommandTable, DefinedTypes, Empty, EventTable } from '../define/definition';
export { defineCommands, defineEvents, type Play, type Situation } from '../define/parts';
export { diceNotationSchema, diceRollSchema, pick, Refusal, refuse, shuffle } from '../rules';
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
// For a `Ruleset` that is written by hand.
export { battleStatisticsSchema } from '../rules';
export type {
  BattleState,
  BattleStatistics,
  ContentFormat,
  EndingEvent,
  LegalActions,
  Resolution,
  StatisticsTally,
} from '../rules';

/** Rolls notation such as `2d6+3`. */
export const rollDice: (dice: Dice, notation: string) => DiceRoll = rollAny;
