import type { NamedRuleset } from './rulesets';

/** Only the id of a game is ever sent. The rest of it is there for its types. */
export function idOf(ruleset: NamedRuleset | (string & {})): string {
  if (typeof ruleset === 'string') return ruleset;
  return 'versions' in ruleset ? (ruleset.versions[0]?.id ?? '') : ruleset.id;
}

export function withRulesetId(
  body: { readonly ruleset?: NamedRuleset | (string & {}) } | { readonly battleId: string },
): object {
  return 'ruleset' in body && body.ruleset !== undefined ? { ...body, ruleset: idOf(body.ruleset) } : body;
}
