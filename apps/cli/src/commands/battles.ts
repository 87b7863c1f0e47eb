import { battleFilterOf } from '../battle-filter';
import type { BattleFilterOptions } from '../battle-filter';
import type { JsonOption, SettingOptions } from '../flags';
import { withExistingStore } from '../store';
import { listBattles } from '../stored-battles';
import type { ListedBattle } from '../stored-battles';
import { say, sayJson } from '../terminal';

export async function run(options: SettingOptions & JsonOption & BattleFilterOptions): Promise<void> {
  const battles = await withExistingStore(options, (bench) => listBattles(bench, battleFilterOf(options)));
  if (options.json) sayJson({ battles });
  else say(battles.length > 0 ? battles.map(describe) : 'No battle passes the filters.');
}

function describe({ battleId, createdAt, ruleset, status, teams, metadata }: ListedBattle): string {
  const { title = teams.join(' vs '), ...others } = metadata;
  const tags = Object.entries(others).map(([key, value]) => `${key}=${value}`);
  return [battleId, createdAt, ruleset, status.padEnd('active'.length), title, ...tags].join('  ');
}
