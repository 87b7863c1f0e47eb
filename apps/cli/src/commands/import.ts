import { ImportBattle, withWorkbench } from '@skald/server';
import type { Command } from 'commander';
import { readExportFile } from '../files';
import { JSON_FLAG, settingsFrom, withStoreOptions } from '../options';
import type { JsonOption, StoreOptions } from '../options';
import { say, sayJson } from '../terminal';
import { describeVerification, KEY_FLAG, trustFrom } from '../trust';
import type { TrustOptions } from '../trust';

export function addImport(skald: Command): void {
  withStoreOptions(skald.command('import'))
    .description('verify an export of a closed battle, and store it')
    .argument('<file>', 'an export')
    .option(...KEY_FLAG)
    .option(...JSON_FLAG)
    .action(async (path: string, options: StoreOptions & TrustOptions & JsonOption) => {
      const request = new ImportBattle(readExportFile(path), trustFrom(options));
      const imported = await withWorkbench(settingsFrom(options), ({ commands }) =>
        commands.execute(request),
      );
      const { battleId, version, isNew, verification } = imported;
      if (options.json) sayJson(imported);
      else {
        const outcome = isNew
          ? `Imported battle ${battleId}, with ${version} events.`
          : `The store has battle ${battleId} already.`;
        say(describeVerification(verification), outcome);
      }
    });
}
