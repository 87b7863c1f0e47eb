import { plural, verifyExport } from '@skald/engine';
import type { Trust, Verification } from '@skald/engine';
import { FindBattles, INSTALLED_RULESETS, Problem, VerifyBattle } from '@skald/server';
import type { Workbench } from '@skald/server';
import { Option } from 'commander';
import type { Command } from 'commander';
import { isBattleId, readExportFile } from '../files';
import { JSON_FLAG, withExistingStore, withStoreOptions } from '../options';
import type { JsonOption, StoreOptions } from '../options';
import { EXIT, say, sayJson, withProgress } from '../terminal';
import { describeVerification, KEY_FLAG, trustFrom } from '../trust';
import type { TrustOptions } from '../trust';

type Options = StoreOptions & TrustOptions & JsonOption & { readonly all?: boolean };

export function addVerify(skald: Command): void {
  withStoreOptions(skald.command('verify'))
    .description('audit a stored battle, or an export with no server')
    .argument('[battle]', "a battle's id, or an export file")
    .addOption(new Option('--all', 'every battle in the store').conflicts('receipt'))
    .option(...KEY_FLAG)
    .option('--receipt <file>', 'a receipt that the log must agree with')
    .option(...JSON_FLAG)
    .action(async (battle: string | undefined, options: Options, command: Command) => {
      if ((battle === undefined) !== (options.all === true)) {
        command.error("error: give a battle's id, a file, or --all");
      }
      const trust = trustFrom(options);
      const isSound =
        battle === undefined
          ? await withExistingStore(options, (bench) => verifyAll(bench, trust, options))
          : await verifyOne(battle, trust, options);
      process.exitCode = isSound ? EXIT.success : EXIT.failure;
    });
}

async function verifyOne(battle: string, trust: Trust, options: Options): Promise<boolean> {
  const verification = isBattleId(battle)
    ? await withExistingStore(options, ({ queries }) => queries.execute(new VerifyBattle(battle, trust)))
    : verifyExport(INSTALLED_RULESETS, readExportFile(battle), trust).verification;
  if (options.json) sayJson(verification);
  else say(describeVerification(verification));
  return verification.ok;
}

async function verifyAll({ queries }: Workbench, trust: Trust, { json }: Options): Promise<boolean> {
  const ids = await queries.execute(new FindBattles());
  const failures: (Verification & { battleId: string })[] = [];
  let battles = 0;
  await withProgress('battles', ids.length, async (report) => {
    for (const [index, battleId] of ids.entries()) {
      const verification = await queries.execute(new VerifyBattle(battleId, trust)).catch(unlessNeverCreated);
      if (verification) battles += 1;
      if (verification?.ok === false) failures.push({ battleId, ...verification });
      report(index + 1);
    }
  });

  if (json) sayJson({ ok: failures.length === 0, battles, failures });
  else {
    say(failures.map((failure) => `${failure.battleId}: ${String(describeVerification(failure).at(-1))}`));
    say(
      `${plural(battles, 'battle')} checked: ${battles - failures.length} verified, ${failures.length} failed.`,
    );
  }
  return failures.length === 0;
}

/** A stream whose creation was called off, or cut short, is no battle. */
function unlessNeverCreated(error: unknown): undefined {
  if (!(error instanceof Problem) || error.code !== 'battle-not-found') throw error;
  return undefined;
}
