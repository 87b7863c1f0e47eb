import { findOwnPostgres, queryPostgres } from '@skald/event-store/testing';
import { Command, InvalidArgumentError } from 'commander';
import { cleanUp } from '../support/skald';
import { audit } from './audit';
import { Fleet } from './fleet';
import { commandsOf, soak } from './soak';
import type { SoakPlan } from './soak';

function count(text: string): number {
  if (/^[1-9]\d{0,6}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1 to 9999999.');
}

async function run(plan: SoakPlan & { minutes: number }): Promise<string[]> {
  const source = findOwnPostgres();
  if (!source) return ['The soak starts a PostgreSQL of its own: install PostgreSQL or start Docker.'];
  const postgres = await source.start();
  const cutShort = new Promise<string[]>((resolve) => {
    setTimeout(resolve, plan.minutes * 60_000, [`The soak was not over after ${plan.minutes} minutes.`]);
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.once(signal, () => resolve(['The soak was stopped.']));
    }
  });
  const soakAndAudit = async () => {
    const fleet = await Fleet.start(postgres);
    const began = Date.now();
    const players = await soak(fleet, plan, (commands) =>
      console.error(`A fault strikes after ${commands} commands`),
    );
    const seconds = Math.round((Date.now() - began) / 1000);
    const [{ events }] = await queryPostgres(fleet.store, 'select count(*)::int as events from events');
    const battles = players.reduce((sum, player) => sum + player.battles.size, 0);
    console.table({
      commands: commandsOf(players),
      battles,
      events,
      seconds,
      retries: fleet.retries,
      ...fleet.faults,
    });
    return audit(fleet, players);
  };
  return Promise.race([soakAndAudit(), cutShort]).finally(() => cleanUp().then(() => postgres.dispose()));
}

void new Command('npm run soak --')
  .description(
    'Plays battles on two servers while they and their PostgreSQL are killed, then audits the store',
  )
  .option('--commands <count>', 'battle commands to have acknowledged', count, 50_000)
  .option('--players <count>', 'clients that play at once', count, 64)
  .option('--faults <count>', 'server kills, and database restarts and crashes', count, 12)
  .option('--minutes <count>', 'fail if it takes longer than this', count, 30)
  .action(async (plan) => {
    const findings = await run(plan).catch((error) => [error.stack]);
    console.log(findings.join('\n') || 'Nothing was lost or doubled.');
    process.stdout.write('', () => process.exit(findings.length === 0 ? 0 : 1));
  })
  .parseAsync();
