import type { RuleCase, RuleCases } from '../rule-case';

/** One case for each of the names that an effect goes by. */
export const alike = (names: string[], caseOf: (name: string) => RuleCase): RuleCases =>
  Object.fromEntries(names.map((name) => [name, caseOf(name)]));
