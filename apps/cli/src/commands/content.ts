import { formatContentProblem, plural } from '@skald/engine';
import { readGameContent } from '@skald/server/offline';
import { EXIT } from '../exit-codes';
import type { JsonOption, RulesetOption } from '../flags';
import { rulesetsFrom } from '../rulesets';
import { say, sayJson } from '../terminal';

export async function run(
  folder: string,
  options: RulesetOption & JsonOption & { strict?: boolean; content?: string },
): Promise<void> {
  const { strict, json, content } = options;
  const folders = content === undefined ? [folder] : [content, folder];
  const { contents, scenarios, problems } = readGameContent(await rulesetsFrom(options), folders);
  const errors = problems.filter(({ severity }) => severity === 'error');
  const warnings = problems.filter(({ severity }) => severity === 'warning');
  const ok = errors.length === 0 && !(strict && warnings.length > 0);
  const rulesets = [...contents].map(([ruleset, { hash, document }]) => ({
    ruleset,
    contentHash: hash,
    counts: Object.fromEntries(
      Object.entries(document.definitions).map(([kind, entries]) => [kind, entries.length]),
    ),
  }));

  process.exitCode = ok ? EXIT.success : EXIT.failure;
  if (json) {
    sayJson({ ok, errors, warnings, rulesets, scenarios: scenarios.map(({ id }) => id) });
    return;
  }
  say(problems.map(formatContentProblem));
  if (errors.length === 0) {
    for (const { ruleset, contentHash, counts } of rulesets) {
      say(
        `${ruleset} ${contentHash}`,
        `  ${
          Object.entries(counts)
            .map(([kind, count]) => `${kind} ${count}`)
            .join(', ') || 'no content'
        }`,
      );
    }
    say(`scenarios: ${scenarios.map(({ id }) => id).join(', ') || 'none'}`);
  }
  say(`${plural(errors.length, 'error')}, ${plural(warnings.length, 'warning')}.`);
}
