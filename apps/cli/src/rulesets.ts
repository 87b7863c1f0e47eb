import { loadRulesets } from '@skald/server/offline';
import type { LoadedRulesets } from '@skald/server/offline';
import type { RulesetOption } from './flags';

/** They come in as any other game does. They are named by path, since the working folder may not have Skald. */
const SHIPPED = ['skald/tactics', 'skald/wargame'].map((name) => require.resolve(name));

export function modulesNamedBy({ ruleset }: RulesetOption): readonly string[] {
  return (
    ruleset ??
    (process.env.SKALD_RULESETS ?? '')
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean)
  );
}

/** The shipped games, and those that the flags or else the environment name. */
export function rulesetsFrom(options: RulesetOption): Promise<LoadedRulesets> {
  return loadRulesets([...SHIPPED, ...modulesNamedBy(options)]);
}
