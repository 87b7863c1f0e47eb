import { ContentLibrary, ServersFiles } from '@skald/server';
import { readContentFolder } from '@skald/server/offline';
import { contentFrom } from '../content';
import type { JsonOption, SettingOptions } from '../flags';
import { rulesetsFrom } from '../rulesets';
import { withExistingStore } from '../store';
import { complain, Refused, say, sayJson } from '../terminal';

export async function run(folder: string, options: SettingOptions & JsonOption): Promise<void> {
  const rulesets = await rulesetsFrom(options);
  const { contents } = contentFrom(rulesets, options, folder);
  const { files, scenarios } = readContentFolder(folder, rulesets, []);
  const given = [...contents].filter(([ruleset]) => files.get(ruleset)?.length);
  if (given.length === 0) throw new Refused(`${folder} has no content files`);
  if (scenarios.length > 0) complain('Scenarios are not uploaded: a server reads them from its own folder.');

  await withExistingStore(options, async (bench) => {
    const library = bench.get(ContentLibrary);
    for (const [ruleset] of given) await bench.get(ServersFiles).requireSame(ruleset);
    for (const [ruleset, content] of given) await library.keep(library.ruleset(ruleset), content);
  });
  const uploads = given.map(([ruleset, { hash }]) => ({ ruleset, contentHash: hash }));
  if (options.json) sayJson({ uploads });
  else say(uploads.map(({ ruleset, contentHash }) => `${ruleset} ${contentHash}`));
}
