import { ImportBattle } from '@skald/server';
import { readExportFile } from '../files';
import type { JsonOption, StoreOptions } from '../flags';
import { settingsFrom, withStore } from '../store';
import { say, sayJson } from '../terminal';
import { describeVerification, trustFrom } from '../trust';
import type { TrustOptions } from '../trust';

export async function run(path: string, options: StoreOptions & TrustOptions & JsonOption): Promise<void> {
  const request = new ImportBattle(readExportFile(path), trustFrom(options));
  const imported = await withStore(settingsFrom(options), ({ commands }) => commands.execute(request));
  const { battleId, version, isNew, verification } = imported;
  if (options.json) sayJson(imported);
  else {
    const outcome = isNew
      ? `Imported battle ${battleId}, with ${version} events.`
      : `The store has battle ${battleId} already.`;
    say(describeVerification(verification), outcome);
  }
}
