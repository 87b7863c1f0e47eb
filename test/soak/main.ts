import { findOwnPostgres, queryPostgres } from '@skald/event-store/testing';
import { Command, InvalidArgumentError } from 'commander';
import { cleanUp } from '../support/skald';
import { audit } from './audit';
import { Fleet } from './fleet';
import { Soak } from './soak';
import type { SoakPlan } from './soak';

const PROGRESS_MS = 10_000;

const say = (line: string) => console.error(`${Math.round(process.uptime())} s: ${line}`);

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
    const soak = new Soak(fleet, plan);
    const progress = setInterval(() => {
      const struck = Object.values(soak.faults).reduce((sum, count) => sum + count);
      say(`${soak.commands} of ${plan.commands} commands, ${struck} of ${plan.faults} faults`);
    }, PROGRESS_MS);
    const began = performance.now();
    await soak.run().finally(() => clearInterval(progress));
    const seconds = Math.round((performance.now() - began) / 1000);
    const [{ events }] = await queryPostgres(fleet.store, 'select count(*)::int as events from events');
    const { commands, players, subscriber, journal, faults } = soak;
    console.table({ commands, battles: journal.battles, events, seconds, retries: fleet.retries, ...faults });
    // All of them would read each batch of the rebuild, though only one can apply it.
    await Promise.all(fleet.servers.slice(1).map((server) => server.stop()));
    const findings = await audit(fleet, { players, subscriber, battles: journal }, say);
    say(`The audit is over. The webhook's receiver had ${subscriber.receiver.tries.length} tries`);
    return findings;
  };
  return Promise.race([soakAndAudit(), cutShort]).finally(() => cleanUp().then(() => postgres.dispose()));
}

void new Command('npm run soak --')
  .description(
    'Plays battles on three servers while they, their links and their PostgreSQL fail, then audits the store',
  )
  .option('--commands <count>', 'battle commands to have acknowledged', count, 50_000)
  .option('--players <count>', 'clients that play at once', count, 64)
  .option('--faults <count>', 'faults in all, of each kind in turn', count, 12)
  .option('--longest <seconds>', 'the longest pause of a server or silence of a link', count, 12)
  .option('--minutes <count>', 'fail if it takes longer than this', count, 30)
  .action(async (plan) => {
    const findings = await run(plan).catch((error) => [error.stack]);
    console.log(findings.join('\n') || 'Nothing was lost or doubled.');
    process.stdout.write('', () => process.exit(findings.length === 0 ? 0 : 1));
  })
  .parseAsync();
