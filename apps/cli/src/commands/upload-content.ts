import { ContentLibrary, ServersFiles } from '@skald/server';
import { contentFrom, contentIn, describeHash } from '../content';
import type { JsonOption, RulebookOption, SettingOptions } from '../flags';
import { rulesetsFrom } from '../rulesets';
import { withExistingStore } from '../store';
import { complain, Refused, say, sayJson } from '../terminal';

export async function run(
  path: string,
  options: SettingOptions & RulebookOption & JsonOption,
): Promise<void> {
  const rulesets = await rulesetsFrom(options);
  const game = contentFrom(rulesets, options, { path, rulebook: options.rulebook });
  const folder = game.folders.at(-1);
  const given = rulesets.ids.flatMap((ruleset) => {
    const rulebooks = new Set(folder?.rulebooks.filter((one) => one.ruleset === ruleset).map(({ id }) => id));
    const changed = folder?.files.get(ruleset)?.length ? [undefined, ...rulebooks] : [...rulebooks];
    return changed.map((rulebook) => ({ ruleset, rulebook, content: contentIn(game, ruleset, rulebook) }));
  });
  if (given.length === 0) throw new Refused(`${path} has no content files`);
  if (folder?.scenarios.length) {
    complain('Scenarios are not uploaded: a server reads them from its own folder.');
  }

  await withExistingStore(options, async (bench) => {
    const library = bench.get(ContentLibrary);
    for (const { ruleset } of given) await bench.get(ServersFiles).requireSame(ruleset);
    for (const { ruleset, content } of given) await library.keep(library.ruleset(ruleset), content);
  });
  const uploads = given.map(({ content, ...names }) => ({ ...names, contentHash: content.hash }));
  if (options.json) sayJson({ uploads });
  else say(uploads.map(describeHash));
}
