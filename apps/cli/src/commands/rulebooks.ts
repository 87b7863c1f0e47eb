import { contentFrom } from '../content';
import type { ContentOption, JsonOption } from '../flags';
import { rulesetsFrom } from '../rulesets';
import { say, sayJson } from '../terminal';

export async function run(options: ContentOption & JsonOption): Promise<void> {
  const rulesets = await rulesetsFrom(options);
  const game = contentFrom(rulesets, options);
  const rulebooks = rulesets.ids.flatMap((ruleset) =>
    game.rulebooks.summariesOf(ruleset).map((summary) => ({ ruleset, ...summary })),
  );
  if (options.json) {
    sayJson({ rulebooks });
    return;
  }
  for (const { ruleset, id, name, description, contentHash } of rulebooks) {
    say(`${id}, for ${ruleset}: ${name}`, description === '' ? [] : [`  ${description}`], `  ${contentHash}`);
  }
}
