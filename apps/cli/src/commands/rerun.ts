import { openingIn, Refusal, rerun, verifyExport } from '@skald/engine';
import type { Envelope, RerunReport, Rulesets } from '@skald/engine';
import type { Patch } from '@skald/server';
import type { Command } from 'commander';
import { isBattleId, readExportFile } from '../files';
import { patchFrom } from '../patch';
import { describeRerun } from '../rerun-prose';
import { rulesetsFrom } from '../rulesets';
import { Refused, say, sayJson } from '../terminal';
import type { RerunOptions } from './rerun-stored';

export async function run(
  battle: string | undefined,
  options: RerunOptions,
  command: Command,
): Promise<void> {
  if ((battle === undefined) !== (options.all === true)) {
    command.error("error: give a battle's id, a file, or --all");
  }
  const rulesets = await rulesetsFrom(options);
  const { patch, rulesetIds } = patchFrom(rulesets, options);
  if (battle === undefined) {
    return (await import('./rerun-stored.ts')).rerunStore({ patch, rulesetIds }, options);
  }

  const report = isBattleId(battle)
    ? await (await import('./rerun-stored.ts')).rerunStored(battle, patch, options)
    : rerunFile(battle, rulesets, patch);
  if (options.json) sayJson(report);
  else say(describeRerun(report));
}

function rerunFile(path: string, rulesets: Rulesets, patch: Patch): RerunReport {
  const file = readExportFile(path);
  const { verification, content: recorded } = verifyExport(rulesets, file);
  const log = file.events as readonly Envelope[];
  const [first] = log;
  if (!verification.ok || recorded instanceof Refusal || !first) {
    throw new Refused(`${path} fails verification, so it is not rerun: ${String(verification.reason)}`);
  }
  if (file.view !== undefined) {
    throw new Refused(`${path} holds only what ${file.view} was shown; export it whole after the end`);
  }
  const ruleset = rulesets.pinnedBy(openingIn(first));
  const content = patch(ruleset, recorded).compiled;
  const report = rerun({ ruleset, log, content, recordedContent: () => recorded.compiled });
  if (report instanceof Refusal) throw new Refused(report.detail);
  return report;
}
