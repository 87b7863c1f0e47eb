import { formatContentProblem, plural } from '@skald/engine';
import type { PinnedContent } from '@skald/engine';
import { readGameContent } from '@skald/server/offline';
import { describeHash } from '../content';
import type { ContentHash } from '../content';
import { EXIT } from '../exit-codes';
import type { ContentOption, JsonOption, RulebookOption } from '../flags';
import { rulesetsFrom } from '../rulesets';
import { say, sayJson } from '../terminal';

type Options = ContentOption & RulebookOption & JsonOption & { readonly strict?: boolean };

/** What a ruleset's default content, or one of its rulebooks, holds. */
interface Holding extends ContentHash {
  readonly counts: Readonly<Record<string, number>>;
}

export async function run(folder: string, options: Options): Promise<void> {
  const { strict, json, content, rulebook } = options;
  const folders = [content, { path: folder, rulebook }];
  const game = readGameContent(await rulesetsFrom(options), folders, { checksAll: true });
  const { contents, scenarios, problems } = game;
  const errors = problems.filter(({ severity }) => severity === 'error');
  const warnings = problems.filter(({ severity }) => severity === 'warning');
  const ok = errors.length === 0 && !(strict && warnings.length > 0);
  const rulebooks = game.rulebooks.all.flatMap((one) => holdingOf(one.load().content, one.id));
  // What the folder's files were laid over speaks for each ruleset.
  const rulesets = [...contents].flatMap(([ruleset, own]) => {
    const chosen = rulebook === undefined ? undefined : game.rulebooks.find(ruleset, rulebook);
    return holdingOf(chosen ? chosen.load().content : own, chosen?.id);
  });

  process.exitCode = ok ? EXIT.success : EXIT.failure;
  if (json) {
    sayJson({ ok, errors, warnings, rulesets, rulebooks, scenarios: scenarios.map(({ id }) => id) });
    return;
  }
  say(problems.map(formatContentProblem));
  if (errors.length === 0) {
    const others = rulebooks.filter((one) => one.rulebook !== rulebook?.toLowerCase());
    say([...rulesets, ...others].flatMap(describeHolding));
    say(`scenarios: ${scenarios.map(({ id }) => id).join(', ') || 'none'}`);
  }
  say(`${plural(errors.length, 'error')}, ${plural(warnings.length, 'warning')}.`);
}

/** None for content that has errors. */
function holdingOf(content: PinnedContent | undefined, rulebook: string | undefined): Holding[] {
  if (!content) return [];
  const { ruleset, definitions } = content.document;
  const counts = Object.entries(definitions).map(([kind, entries]) => [kind, entries.length] as const);
  return [{ ruleset, rulebook, contentHash: content.hash, counts: Object.fromEntries(counts) }];
}

function describeHolding(holding: Holding): string[] {
  const counts = Object.entries(holding.counts).map(([kind, count]) => `${kind} ${count}`);
  return [describeHash(holding), `  ${counts.join(', ') || 'no content'}`];
}
