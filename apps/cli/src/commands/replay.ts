import { logLine, Refusal, replayExport } from '@skald/engine';
import { viewOf } from '@skald/server/offline';
import { isBattleId, readExportFile } from '../files';
import { rulesetsFrom } from '../rulesets';
import { pour, Refused, sayJson } from '../terminal';
import type { ReplayOptions } from './replay-stored';

export async function run(battle: string, options: ReplayOptions): Promise<void> {
  if (isBattleId(battle)) await (await import('./replay-stored.ts')).replayStored(battle, options);
  else await replayFile(battle, options);
}

async function replayFile(path: string, options: ReplayOptions): Promise<void> {
  const { version, json, view } = options;
  const replayed = replayExport(await rulesetsFrom(options), readExportFile(path), version, view);
  if (replayed instanceof Refusal) throw new Refused(replayed.detail);
  if (version === undefined && !json) {
    await pour(replayed.log.map((prose, index) => logLine(index + 1, prose)));
  } else sayJson(viewOf(replayed.battle));
}
