import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus, loadavg } from 'node:os';
import type { Row } from './measure';
import { measureBystander } from './measures/bystander';
import { measureCommands, measureOldBattles } from './measures/commands';
import { measureFog } from './measures/fog';
import { measureLongBattle, measureLongSimulation, measureManyBattles } from './measures/growth';
import { measureMatchups } from './measures/matchups';
import { measureOdds } from './measures/odds';
import { measureReplay } from './measures/replay';
import { measureReports } from './measures/reports';
import { measureBots, measureSimulation } from './measures/simulation';
import { measureStartUp } from './measures/start-up';
import { measureStreams } from './measures/streams';
import { measureTicTacToe } from './measures/tic-tac-toe';

const MEASURES: Record<string, () => Promise<Row[]>> = {
  commands: measureCommands,
  'old-battles': measureOldBattles,
  fog: measureFog,
  simulation: measureSimulation,
  'tic-tac-toe': measureTicTacToe,
  replay: measureReplay,
  odds: measureOdds,
  matchups: measureMatchups,
  'long-battle': measureLongBattle,
  'many-battles': measureManyBattles,
  'long-simulation': measureLongSimulation,
  reports: measureReports,
  bots: measureBots,
  streams: measureStreams,
  bystander: measureBystander,
  'start-up': measureStartUp,
};

/** For each measure. */
const TIME_LIMIT_MS = 30 * 60_000;

function lineOf({ measure, value, against, ratio, target, checksum }: Row): string {
  const isMet =
    target && ratio !== undefined && ('atLeast' in target ? ratio >= target.atLeast : ratio <= target.atMost);
  const goal =
    target &&
    `${'atLeast' in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`}×: ${isMet ? 'met' : '**missed**'}`;
  return `| ${[measure, value, against, ratio && `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`, goal, checksum].map((cell) => cell ?? '').join(' | ')} |`;
}

async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(MEASURES, name));
  if (unknown) {
    throw new Error(`There is no measure "${unknown}". There are: ${Object.keys(MEASURES).join(', ')}`);
  }
  if (process.env.NODE_ENV !== 'production') {
    throw new Error('boardgame.io is only at its best with NODE_ENV=production');
  }

  console.log(
    `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)} at the start\n`,
  );
  console.log('| Measure | Skald | Against | Ratio | Target | Checksum |\n|---|---|---|---|---|---|');
  for (const name of names.length > 0 ? names : Object.keys(MEASURES)) {
    const [code] = await once(fork(__filename, [name]), 'exit');
    if (code !== 0) throw new Error(`The measure "${name}" failed`);
  }
}

/** In a process of its own, since what V8 has learnt from one measure would change the figures of the next. */
async function measure([name]: string[]): Promise<void> {
  setTimeout(() => {
    throw new Error('It passed its time limit');
  }, TIME_LIMIT_MS).unref();
  for (const row of await MEASURES[name]()) console.log(lineOf(row));
}

(process.send ? measure : main)(process.argv.slice(2)).catch((error) => {
  console.error(error);
  process.exit(1);
});
