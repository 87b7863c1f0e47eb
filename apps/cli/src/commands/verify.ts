import { verifyExport } from '@skald/engine';
import type { Trust } from '@skald/engine';
import type { Command } from 'commander';
import { EXIT } from '../exit-codes';
import { isBattleId, readExportFile } from '../files';
import type { JsonOption, StoreOptions } from '../flags';
import { modulesNamedBy, rulesetsFrom } from '../rulesets';
import { seenFrom } from '../seen';
import type { SeenOptions } from '../seen';
import { complain, say, sayJson } from '../terminal';
import { describeVerification, trustFrom } from '../trust';
import type { TrustOptions } from '../trust';

type Options = StoreOptions & TrustOptions & SeenOptions & JsonOption & { readonly all?: boolean };

export async function run(battle: string | undefined, options: Options, command: Command): Promise<void> {
  if ((battle === undefined) !== (options.all === true)) {
    command.error("error: give a battle's id, a file, or --all");
  }
  const trust = { ...trustFrom(options), seen: seenFrom(options) };
  const isSound =
    battle === undefined
      ? await (await import('./verify-stored.ts')).verifyStore(trust, options)
      : await verifyOne(battle, trust, options);
  process.exitCode = isSound ? EXIT.success : EXIT.failure;
}

async function verifyOne(battle: string, trust: Trust, options: Options): Promise<boolean> {
  const verification = isBattleId(battle)
    ? await (await import('./verify-stored.ts')).verifyStored(battle, trust, options)
    : verifyExport(await rulesetsFrom(options), readExportFile(battle), trust).verification;
  if (options.json) sayJson(verification);
  else say(describeVerification(verification));
  const isPlayedOtherwise = verification.checks.some(
    ({ name, status }) => name === 're-execution' && status === 'failed',
  );
  if (isPlayedOtherwise && modulesNamedBy(options).length > 0) {
    complain('a ruleset that was edited since the battle, without a new rulesVersion, fails in the same way');
  }
  return verification.ok;
}
