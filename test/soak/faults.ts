import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Loss } from '@skald/event-store/testing';
import type { Fleet } from './fleet';

export interface Strike {
  readonly fleet: Fleet;
  /** How many faults of this kind came before. */
  readonly round: number;
  /** How long a pause or a silence lasts. */
  readonly milliseconds: number;
}

/** The message that ends a statement. A session that misses any of it has done the work, and holds its locks. */
const SYNC_BYTES = 5;
const STATEMENTS = ['append_events', 'INSERT INTO feed'];

const targetOf = ({ fleet, round }: Strike) => round % fleet.servers.length;

/** In the order in which they strike. */
export const FAULTS = {
  serverKills: (strike: Strike) => strike.fleet.restart(targetOf(strike)),

  async databaseRestarts({ fleet: { postgres } }: Strike) {
    await postgres.stop();
    await postgres.start();
  },

  async serverPauses(strike: Strike) {
    const { child } = strike.fleet.servers[targetOf(strike)].process;
    child!.kill('SIGSTOP');
    await sleep(strike.milliseconds);
    child!.kill('SIGCONT');
  },

  /** What was sent meanwhile arrives late. */
  async linkSilences(strike: Strike) {
    const link = strike.fleet.links[targetOf(strike)];
    link.silence();
    await sleep(strike.milliseconds);
    link.restore();
  },

  async databaseCrashes({ fleet: { postgres } }: Strike) {
    await postgres.crash();
    await postgres.start();
  },

  /** The first server to send the statement loses all its connections, and the database is never told. */
  async linksLostMidStatement({ fleet: { links }, round }: Strike) {
    const statement = STATEMENTS[round % STATEMENTS.length];
    const isAnywhere = round % 3 === 2;
    const loss: Loss = (chunk) =>
      chunk.includes(statement)
        ? chunk.length - 1 - randomInt(isAnywhere ? chunk.length - 1 : SYNC_BYTES)
        : undefined;
    await Promise.race(links.map((link) => link.strandMidway(loss).then(() => link.strand())));
    for (const link of links) link.restore();
  },
};

export type FaultKind = keyof typeof FAULTS;
