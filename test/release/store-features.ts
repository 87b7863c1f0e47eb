import { eventually } from '@skald/event-store/testing';
import { sql } from 'kysely';
import { attack, Battle, easyPrey, PLAIN_TROLL, tacticsBattle } from '../support/battles';
import { Receiver } from '../support/receiver';
import { ok } from '../support/server';
import type { Reply, Sending, Server } from '../support/server';
import { withStorage } from '../support/stored';
import { RECORDED_GAMES } from './own-games';

/** A store that is being filled. Each function also keeps its request and the reply, for later versions to repeat. */
export interface Recording {
  server: Server;
  keyed(path: string, body: object, sending?: Sending): Promise<Reply['body']>;
  create(body: object): Promise<Battle>;
  note(path: string, status?: number, body?: object, sending?: Sending): Promise<void>;
}

/** A scenario with no bot, whose turns a later version might play otherwise. */
export function betweenClients(scenario: string, changes: object = {}) {
  const { newest, scenarios } = RECORDED_GAMES.games.find(({ scenarios }) =>
    scenarios.some(({ id }) => id === scenario),
  )!;
  const { setup } = scenarios.find(({ id }) => id === scenario)!;
  const teams = setup['teams'].map((team: object) => ({ ...team, controller: 'client' }));
  return { ruleset: newest.id, setup: { ...setup, teams, ...changes } };
}

function hasSnapshot(server: Server, { id }: Battle): Promise<boolean> {
  const query = sql`select version from battle_snapshots where battle_id = ${id}`;
  return withStorage(server, async ({ readModels }) => (await query.execute(readModels)).rows.length > 0);
}

/** Battles with secrets: running ones, some past a snapshot and some in a shared turn, and an ended one. */
export async function recordSecrets({ server, keyed, create, note }: Recording) {
  const ruins = betweenClients('misty-ruins', { maxRounds: 1000 });
  for (const team of ruins.setup.teams) {
    team.members = team.members.map((member) => ({
      ...member,
      overrides: { ...member.overrides, maxHealth: 10_000 },
    }));
  }
  const fog = await create({ ...ruins, seed: 'golden' });
  const wager = await create({ ...betweenClients('wager', { coins: 10_000 }), seed: 'golden' });
  for (const battle of [fog, wager]) {
    while (!(await hasSnapshot(server, battle))) await battle.playTurns(10);
    await battle.playTurns(2);
  }
  const cards = await create({ scenario: 'card-duel' });
  const red = { token: cards.created.seats.red };
  await keyed(`${cards.path}/commands`, (await cards.read('/actions', red)).actions[0], red);
  // A practice battle, since no event has the rolls of a shuffle, and the dice of the others are recounted from events.
  const revealed = await create({ scenario: 'card-duel', seed: 'golden' });
  await revealed.playToClose();

  const battles = { fog, wager, cards, revealed };
  for (const battle of Object.values(battles)) {
    const { path, created } = battle;
    const { version, state } = await battle.read();
    expect(state.status).toBe(battle === revealed ? 'ended' : 'active');
    const routes = ['', `?version=${version - 2}`, `/events?after=${Math.max(0, version - 30)}`];
    for (const token of [...Object.values<string>(created.seats), created.spectatorToken]) {
      for (const route of routes) await note(path + route, 200, undefined, { token });
    }
    await note(`${path}?view=all`, battle === revealed ? 200 : 403, undefined, {
      token: created.spectatorToken,
    });
  }
  return battles;
}

/** Erasures, a closed key epoch, a webhook and a patch. It gives a battle that was started under the patch. */
export async function recordAdministration(
  { server, keyed, create, note }: Recording,
  sparring: Battle,
): Promise<Battle> {
  const hero = { name: 'Forgotten', classId: 'warrior' };
  const { characterId } = await ok(server.post('/v1/characters', hero, { key: 'erased' }));
  const encounter = easyPrey({ characterId });
  const erased = await Battle.create(server, encounter, { key: 'erased' });
  await erased.playToClose();
  await eventually(() => ok(server.send('DELETE', `/v1/characters/${characterId}?battles=true`, undefined)));
  for (const [list, id, body] of [
    ['/v1/characters', characterId, hero],
    ['/v1/battles', erased.id, encounter],
  ]) {
    await note(`${list}/${id}`, 410);
    await note(list, 410, body, { key: 'erased' });
  }

  const inEpoch = (epoch: string) => ({ key: 'refused', headers: { 'idempotency-epoch': epoch } });
  const outOfTurn = attack('borin', 'ayla');
  expect((await sparring.send(outOfTurn, inEpoch('0; retry'))).status).toBe(422);
  await note(`${sparring.path}/commands`, 409, outOfTurn, inEpoch('0'));

  // Whoever restores the store does not own this port. So the webhook waits for a type of event that no game has.
  const receiver = await Receiver.start();
  const { last: cursor } = await ok(server.get('/v1/events?limit=5'));
  const { webhookId } = await keyed('/v1/webhooks', {
    url: receiver.url,
    types: ['NothingEverHappened'],
    cursor,
  });
  await note(`/v1/webhooks/${webhookId}`);

  const files = { 'monsters.json': { monsters: [{ ...PLAIN_TROLL, id: 'patched-troll' }] } };
  const { contentHash } = await keyed('/v1/content/tactics', { files });
  await ok(server.send('PUT', '/v1/content/tactics/current', { contentHash, reason: 'A new troll' }));
  await note('/v1/content/tactics/monsters/patched-troll');
  await eventually(async () => {
    const path = '/v1/events?type=BattleErased,CharacterErased,ContentMadeCurrent';
    expect((await ok(server.get(path))).events).toHaveLength(3);
    await note(path);
  });
  expect(receiver.tries).toEqual([]);
  receiver.close();
  return create(
    tacticsBattle(
      [{ classId: 'mage' }, { monsterId: 'patched-troll' }].map((member) => ({ members: [member] })),
    ),
  );
}
