import { CurrentContent, MakeCurrentDto, readDto, ServersFiles } from '@skald/server';
import type { JsonOption, RulebookOption, SettingOptions } from '../flags';
import { withExistingStore } from '../store';
import { say, sayJson } from '../terminal';

type Options = SettingOptions & RulebookOption & JsonOption & { readonly reason?: string };

export async function run(ruleset: string, contentHash: string | undefined, options: Options): Promise<void> {
  const { rulebook, reason, json } = options;
  const change =
    (contentHash ?? rulebook ?? reason) === undefined
      ? undefined
      : readDto(MakeCurrentDto, 'body', { contentHash, rulebook, reason });
  const current = await withExistingStore(options, async (bench) => {
    await bench.get(ServersFiles).requireSame(ruleset);
    return change ? bench.get(CurrentContent).set(ruleset, change) : bench.get(CurrentContent).get(ruleset);
  });
  if (json) {
    sayJson(current);
    return;
  }
  const own =
    current.contentHash === current.serversOwnHash
      ? "the server's own"
      : `in place of the server's own, ${current.serversOwnHash}`;
  say(
    current.changes.map(({ at, data }) => `${at}  ${data.contentHash}  ${data.reason ?? ''}`.trimEnd()),
    `${current.contentHash} is current: ${own}.`,
  );
}
