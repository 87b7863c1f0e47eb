import { isDeepStrictEqual } from 'node:util';
import { caughtUp, projectionsOf, rebuildProjections, settingsFor } from '../support/cluster';
import { ok } from '../support/server';
import type { Reply } from '../support/server';
import { skald } from '../support/skald';
import type { Fleet } from './fleet';
import type { Acknowledged, Player } from './player';

type Event = Reply['body'];

/** Holds the store to what the players were told. Returns a line for each thing that is wrong. */
export async function audit(fleet: Fleet, players: Player[]): Promise<string[]> {
  // First, because the rebuild delivers every reward again, and the wallets have to survive that too.
  const projections = await auditProjections(fleet.store);
  const others = await Promise.all([
    auditVerification(fleet.store, players),
    ...players.map((player) => auditPlayer(fleet, player)),
  ]);
  return [...projections, ...others.flat()];
}

async function auditProjections(store: string): Promise<string[]> {
  await caughtUp(store);
  const live = await projectionsOf(store);
  await rebuildProjections(store);
  await caughtUp(store, 600_000);
  const rebuilt = await projectionsOf(store);
  return Object.keys(live)
    .filter((table) => live[table] !== rebuilt[table])
    .map((table) => `The table ${table} differs from a rebuild: ${live[table]}, then ${rebuilt[table]}`);
}

async function auditVerification(store: string, players: Player[]): Promise<string[]> {
  const { stdout, stderr } = await skald(['verify', '--all', '--json'], settingsFor(store));
  if (stdout === '') return [`Verification did not run: ${stderr}`];
  const { battles, failures } = JSON.parse(stdout);
  const created = players.reduce((sum, player) => sum + player.battles.size, 0);
  return [
    ...(battles === created ? [] : [`${created} battles were acknowledged, and ${battles} are stored`]),
    ...failures.map(({ battleId, reason }: Event) => `Battle ${battleId} does not verify: ${reason}`),
  ];
}

async function auditPlayer(fleet: Fleet, { battles, characterId, goldSpent }: Player): Promise<string[]> {
  const findings: string[] = [];
  const earned = { gold: 0 - goldSpent, experience: 0, battleId: null };
  for (const [battleId, acknowledged] of battles) {
    const events = await eventsOf(fleet, battleId);
    findings.push(...auditCommands(events, acknowledged).map((finding) => `Battle ${battleId}: ${finding}`));
    for (const { type, data } of events) {
      if (type === 'LootCollected') earned.gold += data.currency.gold ?? 0;
      if (type === 'ExperienceAwarded') earned.experience += data.amount;
    }
  }
  const { currency, experience, battleId } = await ok(fleet.get(`/v1/characters/${characterId}`));
  const held = { gold: currency.gold ?? 0, experience, battleId };
  if (!isDeepStrictEqual(held, earned)) {
    findings.push(`Character ${characterId} has ${JSON.stringify(held)}, not ${JSON.stringify(earned)}`);
  }
  return findings;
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

async function eventsOf(fleet: Fleet, battleId: string): Promise<Event[]> {
  const events: Event[] = [];
  for (let after = 0; after !== null;) {
    const reply = await fleet.get(`/v1/battles/${battleId}/events?after=${after}`);
    // Its commands are then reported as lost.
    if (reply.status !== 200) break;
    events.push(...reply.body.events);
    after = reply.body.next;
  }
  return events;
}
