import { advance, logLine, openBattle, proseOf, Refusal, verifyExport } from '@skald/engine';
import type { Battle, BattleExport, Envelope } from '@skald/engine';
import { GetBattle, INSTALLED_RULESETS, NarrateBattle, viewOf } from '@skald/server';
import type { Workbench } from '@skald/server';
import type { Command } from 'commander';
import { isBattleId, readExportFile } from '../files';
import { JSON_FLAG, wholeNumber, withExistingStore, withStoreOptions } from '../options';
import type { JsonOption, StoreOptions } from '../options';
import { pour, Refused, sayJson } from '../terminal';

type Options = StoreOptions & JsonOption & { readonly version?: number };

export function addReplay(skald: Command): void {
  withStoreOptions(skald.command('replay'))
    .description('print a fight as prose, or its state at a version')
    .argument('<battle>', "a battle's id, or an export file")
    .option('--version <n>', 'print the state just after this event', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option(JSON_FLAG[0], 'print the latest state, rather than prose')
    .action((battle: string, options: Options) =>
      isBattleId(battle)
        ? withExistingStore(options, (bench) => replayStored(bench, battle, options))
        : replayFile(readExportFile(battle), options),
    );
}

async function replayStored(
  { queries }: Workbench,
  battleId: string,
  { version, json }: Options,
): Promise<void> {
  if (version === undefined && !json) await pour(await queries.execute(new NarrateBattle(battleId)));
  else sayJson(JSON.parse(await queries.execute(new GetBattle(battleId, version))));
}

async function replayFile(file: BattleExport, { version, json }: Options): Promise<void> {
  const { verification, content } = verifyExport(INSTALLED_RULESETS, file);
  const envelopes = file.events as readonly Envelope[];
  const [first] = envelopes;
  if (!verification.ok || content instanceof Refusal || !first) {
    throw new Refused(`the file fails verification, so it is not replayed: ${String(verification.reason)}`);
  }
  if (version !== undefined && version > envelopes.length) {
    throw new Refused(`there is no version ${version}: the battle is at version ${envelopes.length}`);
  }

  const { battle, lines } = fold(first, envelopes.slice(1, version), content.compiled);
  if (version === undefined && !json) await pour(lines);
  else sayJson(viewOf(battle));
}

function fold(
  first: Envelope,
  rest: readonly Envelope[],
  content: unknown,
): { battle: Battle; lines: string[] } {
  const lines: string[] = [];
  try {
    const battle = openBattle(INSTALLED_RULESETS, first);
    const ruleset = INSTALLED_RULESETS.pinnedBy(battle);
    for (const envelope of [first, ...rest]) {
      if (envelope !== first) advance(ruleset, battle, envelope);
      lines.push(logLine(envelope.version, proseOf(ruleset, content, battle.state, envelope)));
    }
    return { battle, lines };
  } catch (error) {
    // Until a battle ends it cannot be re-executed, so verification has not vouched for what its events hold.
    throw new Refused(`event ${lines.length + 1} cannot be replayed: ${(error as Error).message}`);
  }
}
