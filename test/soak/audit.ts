import { isDeepStrictEqual } from 'node:util';
import { Client } from 'pg';
import { caughtUp, projectionsOf, rebuildProjections, settingsFor } from '../support/cluster';
import type { Reply } from '../support/server';
import { skald } from '../support/skald';
import type { Fleet } from './fleet';
import type { Acknowledged, PlayedBattle } from './journal';
import type { Player } from './player';
import type { Subscriber } from './subscriber';

type Event = Reply['body'];

export interface Told {
  readonly players: readonly Player[];
  readonly subscriber: Subscriber;
  readonly battles: AsyncIterable<PlayedBattle> | Iterable<PlayedBattle>;
}

const CATCH_UP_MS = 600_000;

/** Holds the store to what the players were told. Returns a line for each thing that is wrong. */
export async function audit(fleet: Fleet, told: Told, onStep?: (step: string) => void): Promise<string[]> {
  onStep?.('Waiting for the webhook');
  await caughtUp(fleet.store, CATCH_UP_MS);
  const deliveries = await told.subscriber.audit(fleet.store, CATCH_UP_MS);
  // Before the wallets, because the rebuild delivers every reward again, and they have to survive that too.
  onStep?.('Comparing the projections with a rebuild');
  const projections = await auditProjections(fleet.store);
  onStep?.('Verifying every battle, and looking for every command');
  const [verification, play] = await Promise.all([verifyAll(fleet.store), auditPlay(fleet, told)]);
  const miscount = `${play.battles} battles were acknowledged, and ${verification.battles} are stored`;
  return [
    ...deliveries,
    ...projections,
    ...verification.findings,
    ...(play.battles === verification.battles ? [] : [miscount]),
    ...play.findings,
  ];
}

async function auditProjections(store: string): Promise<string[]> {
  await caughtUp(store, CATCH_UP_MS);
  const live = await projectionsOf(store);
  await rebuildProjections(store);
  await caughtUp(store, CATCH_UP_MS);
  const rebuilt = await projectionsOf(store);
  return Object.keys(live)
    .filter((table) => live[table] !== rebuilt[table])
    .map((table) => `The table ${table} differs from a rebuild: ${live[table]}, then ${rebuilt[table]}`);
}

async function verifyAll(store: string): Promise<{ battles: number; findings: string[] }> {
  const { stdout, stderr } = await skald(['verify', '--all', '--json'], settingsFor(store));
  if (stdout === '') return { battles: 0, findings: [`Verification did not run: ${stderr}`] };
  const { battles, failures } = JSON.parse(stdout);
  return {
    battles,
    findings: failures.map(({ battleId, reason }: Event) => `Battle ${battleId} does not verify: ${reason}`),
  };
}

/** Holds one battle in memory at a time. */
async function auditPlay(fleet: Fleet, told: Told): Promise<{ battles: number; findings: string[] }> {
  const findings: string[] = [];
  const wallets = new Map(
    told.players.map(({ characterId, goldSpent }) => [
      characterId,
      { gold: 0 - goldSpent, experience: 0, battleId: null },
    ]),
  );
  let battles = 0;
  const database = new Client({ connectionString: fleet.store });
  await database.connect();
  try {
    for await (const { battleId, characterId, acknowledged } of told.battles) {
      const events = await eventsOf(database, battleId);
      findings.push(
        ...auditCommands(events, acknowledged).map((finding) => `Battle ${battleId}: ${finding}`),
      );
      const earned = wallets.get(characterId)!;
      for (const { type, data } of events) {
        if (type === 'LootCollected') earned.gold += data.currency.gold ?? 0;
        if (type === 'ExperienceAwarded') earned.experience += data.amount;
      }
      battles += 1;
    }
  } finally {
    await database.end();
  }

  for (const [characterId, earned] of wallets) {
    const { currency, experience, battleId } = await fleet.client.character(characterId).get();
    const held = { gold: currency.gold ?? 0, experience, battleId };
    if (!isDeepStrictEqual(held, earned)) {
      findings.push(`Character ${characterId} has ${JSON.stringify(held)}, not ${JSON.stringify(earned)}`);
    }
  }
  return { battles, findings };
}

function auditCommands(events: Event[], acknowledged: Acknowledged[]): string[] {
  const stored = events.flatMap(({ command }) => command?.entropy ?? []);
  const findings = acknowledged.flatMap(({ key, version, hash }) => {
    const count = stored.filter((other) => other === key).length;
    if (count !== 1) return `command ${key} is stored ${count} times`;
    return events[version - 1]?.hash === hash ? [] : `event ${version} is not the one that was acknowledged`;
  });
  const refused = stored.filter((key) => !acknowledged.some((command) => command.key === key));
  return [...findings, ...refused.map((key) => `command ${key} is stored, and was never acknowledged`)];
}

async function eventsOf(database: Client, battleId: string): Promise<Event[]> {
  const { rows } = await database.query('select data from events where stream = $1 order by version', [
    `battle-${battleId}`,
  ]);
  return rows.map(({ data }) => JSON.parse(data));
}
