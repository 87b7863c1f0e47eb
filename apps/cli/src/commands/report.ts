import { plural } from '@skald/engine';
import {
  balanceCsv,
  BalanceReportDto,
  diceCsv,
  DiceReportDto,
  readDto,
  Reports,
  requireUuid,
} from '@skald/server';
import type { BalanceReply, DiceReply } from '@skald/server';
import { ReadLedger } from '@skald/tactics-server';
import type { Command } from 'commander';
import { battleFilterOf } from '../battle-filter';
import type { BattleFilterOptions } from '../battle-filter';
import type { JsonOption, SettingOptions } from '../flags';
import { describeBalance, describeDice } from '../report-tables';
import { withExistingStore } from '../store';
import { complain, pour, say, sayJson } from '../terminal';

type Options = SettingOptions &
  JsonOption &
  BattleFilterOptions &
  Readonly<{ inherited?: string; by?: string; csv?: boolean }>;

const ASKING = { patienceMs: Infinity };

export async function run(options: Options, command: Command): Promise<void> {
  const { character, inherited, by } = options;
  const query = { ...battleFilterOf(options), inherited };
  await withExistingStore(options, async (bench) => {
    // An id that is mistyped would read as a player who has not fought.
    if (character !== undefined) {
      await bench.queries.execute(
        new ReadLedger(requireUuid('character', character), { after: 0, limit: 1 }),
      );
    }
    const reports = bench.get(Reports);
    if (command.name() === 'dice') {
      const report = await reports.dice(readDto(DiceReportDto, 'query', query), ASKING);
      await print(report, options, diceCsv, describeDice);
    } else {
      const report = await reports.balance(readDto(BalanceReportDto, 'query', { ...query, by }), ASKING);
      await print(report, options, balanceCsv, describeBalance);
    }
  });
}

async function print<Report extends DiceReply | BalanceReply>(
  report: Report,
  { json, csv }: Options,
  csvOf: (report: Report) => string,
  describe: (report: Report) => string[],
): Promise<void> {
  if (json) sayJson(report);
  else if (csv) await pour([csvOf(report)]);
  else say(describe(report));
  if (report.uncounted > 0) {
    complain(
      `this lacks the latest events of ${plural(report.uncounted, 'battle')}: still being played, damaged, or of a ruleset that needs --ruleset`,
    );
  }
}
