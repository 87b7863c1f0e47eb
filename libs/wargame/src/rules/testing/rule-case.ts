type Check = readonly [title: string, test: () => void];

/** What a rule does where it should, and what it leaves alone. */
export interface RuleCase {
  readonly acts: Check;
  readonly rests: Check;
}

export type RuleCases = Record<string, RuleCase>;
