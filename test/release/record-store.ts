import { join } from 'node:path';
import { eventually } from '@skald/event-store/testing';
import {
  attack,
  Battle,
  easyPrey,
  endTurn,
  PLAIN_TROLL,
  siege,
  sparring,
  tacticsBattle,
} from '../support/battles';
import { ok, Server } from '../support/server';
import type { Sending } from '../support/server';
import { ROOT, skald } from '../support/skald';
import type { Env } from '../support/skald';
import { betweenClients, recordAdministration, recordSecrets } from './store-features';
import { exchange, GOLDEN_SETTINGS } from './stores';
import type { Exchange, GoldenStore, StoreKind } from './stores';

const ROUND = [attack('ayla', 'borin'), endTurn('ayla'), attack('borin', 'ayla'), endTurn('borin')];
/** Longer than the rest of the recording takes. */
const TIMER_SECONDS = 15;
const ROLLING = ['shoot', 'charge', 'attack', 'throw'];
const OF_THE_MOMENT = ['at', 'hash', 'prevHash', 'signature'];

/** Fills a store with one of everything, and notes what the server answers. */
export async function recordStore(kind: StoreKind, settings: Env): Promise<GoldenStore> {
  let server = await Server.start({ ...settings, ...GOLDEN_SETTINGS });
  const repeatable: Exchange[] = [];
  const keyed = async (path: string, body: object, sending?: Sending) => {
    const made = await exchange(server, path, body, { ...sending, key: `key-${repeatable.length}` });
    if (made.status >= 300) throw new Error(JSON.stringify(made));
    repeatable.push(made);
    return made.reply;
  };
  const create = async (body: object) => new Battle(server, await keyed('/v1/battles', body));

  const { characterId: veteran } = await keyed('/v1/characters', { name: 'Thorgunna', classId: 'warrior' });
  await keyed(`/v1/characters/${veteran}/commands`, { type: 'grant-item', itemId: 'iron_sword' });
  await keyed(`/v1/characters/${veteran}/commands`, { type: 'equip', itemId: 'iron_sword' });
  const won = await create({ ...easyPrey({ characterId: veteran }), metadata: { match: 'won' } });
  await won.playToClose();
  const { characterId: quester } = await keyed('/v1/characters', {
    name: 'Runa',
    classId: 'warrior',
    metadata: { player: 'p-7' },
  });
  const quest = await create(easyPrey({ characterId: quester }));

  const long = await create(sparring());
  const { token } = await keyed(`${long.path}/tokens`, { teamId: 'red' });
  const { token: watching } = await keyed(`${long.path}/tokens`, {});
  const seatOf = ({ actorId }) => ({ token: actorId === 'ayla' ? token : long.created.seats.blue });
  for (let round = 0; round < 75; round++) {
    for (const command of ROUND) {
      const body = { ...command, entropy: `round ${round}` };
      if (round % 37 === 0) await keyed(`${long.path}/commands`, body, seatOf(command));
      else await ok(long.send(command, { ...seatOf(command), key: `${round} ${JSON.stringify(command)}` }));
    }
  }
  const fork = new Battle(server, await keyed(`${long.path}/forks`, { version: long.created.version }));

  const wargame = await create({ ...siege(), seed: 'golden' });
  while ((await wargame.read()).version < 520) await wargame.playTurns(1);

  const files = { 'monsters.json': { monsters: [PLAIN_TROLL] } };
  const { contentHash } = await keyed('/v1/content/tactics', { files });
  const sides = [
    { members: [{ classId: 'mage' }] },
    { controller: 'bot', members: [{ monsterId: 'troll' }] },
  ];
  const trolls = await create({ ...tacticsBattle(sides), contentHash });
  await keyed(`${trolls.path}/commands`, { type: 'auto' });
  const timed = await create({ ...easyPrey(), turnTimeoutSeconds: 0.1 });
  await eventually(async () => expect((await timed.read()).state.status).toBe('ended'));
  const { simulationId } = await keyed('/v1/simulations', { scenario: 'goblin-raid', runs: 3 });
  const simulation = `/v1/simulations/${simulationId}`;
  await eventually(async () => expect((await ok(server.get(simulation))).status).toBe('done'));
  const file = join(ROOT, 'test/golden/battles/tactics-1-crypt-ambush.json');
  const imported = JSON.parse((await skald(['import', file, '--json'], server.env)).stdout);
  const rulebook = await create({ ...betweenClients('ford-patrol'), rulebook: 'opr-3.5', seed: 'golden' });
  await rulebook.playTurns(8);
  const own = await create({ scenario: 'tic-tac-toe' });
  await keyed(`${own.path}/commands`, { type: 'mark', cell: 4 }, { token: own.created.seats.x });

  const note = async (path: string, status = 200, body?: object, sending?: Sending) => {
    const made = await exchange(server, path, body, sending);
    expect(made).toMatchObject({ status });
    repeatable.push(status < 300 ? made : { ...made, reply: { code: made.reply.code } });
  };
  const recording = { server, keyed, create, note };
  const secret = await recordSecrets(recording);
  const patched = await recordAdministration(recording, long);

  // The timers of these two run out after the dump is taken.
  const unlooted = await Battle.create(server, { ...easyPrey(), lootTimeoutSeconds: TIMER_SECONDS });
  expect(await unlooted.playToEnd()).toMatchObject({ closed: false });
  const overdue = await Battle.create(server, { ...sparring(), turnTimeoutSeconds: TIMER_SECONDS });

  const battles = [
    won,
    quest,
    long,
    fork,
    wargame,
    trolls,
    timed,
    new Battle(server, imported),
    rulebook,
    own,
    patched,
    ...Object.values(secret),
  ];
  const count = battles.length + 2;
  await eventually(async () => {
    expect((await ok(server.get('/v1/battles'))).battles).toHaveLength(count);
    expect((await ok(server.get(`/v1/characters/${veteran}`))).currency.gold).toBeGreaterThan(0);
  });
  for (const path of [
    ...battles.flatMap(({ path }) => [path, `${path}/stats`, `${path}/events?limit=10`]),
    ...[long, wargame].flatMap(({ path }) => [`${path}?version=515`, `${path}/events?after=495&limit=20`]),
    ...[veteran, quester].flatMap((id) => [`/v1/characters/${id}`, `/v1/characters/${id}/events`]),
    `${long.path}?token=${watching}`,
    `/v1/content/tactics/monsters/troll?contentHash=${contentHash}`,
    '/v1/battles?metadata.match=won',
    `/v1/battles?characterId=${quester}`,
    '/v1/events?type=BattleForked',
    '/v1/characters?metadata.player=p-7',
    '/v1/keys',
    simulation,
  ]) {
    await note(path);
  }
  for (const revoked of [long.created.seats.red, long.created.spectatorToken]) {
    await note(long.path, 401, undefined, { token: revoked });
  }

  await server.stop();
  const dump = kind.dump(server.env);
  server = await Server.start(server.env);
  const next: Exchange[] = [];
  const goOn = async ({ path }: Battle, command: object, sending?: Sending) => {
    const made = await exchange(server, `${path}/commands`, command, sending);
    expect(made.status).toBe(200);
    next.push(
      JSON.parse(JSON.stringify(made, (key, value) => (OF_THE_MOMENT.includes(key) ? undefined : value))),
    );
  };
  for (const command of [...ROUND, ...ROUND]) {
    await goOn(long, command, seatOf(command));
    await goOn(fork, command);
  }
  // No bot plays in these, since bots may change.
  for (const battle of [wargame, rulebook, own, secret.fog, secret.cards, secret.wager]) {
    for (let sent = 0; sent < 8; sent++) {
      const [teamId] = (await battle.on(server).read()).waitingFor;
      if (!teamId) break;
      const sending = { token: battle.created.seats[teamId] };
      const { actions } = await battle.on(server).read('/actions', sending);
      await goOn(battle, actions.find(({ type }) => ROLLING.includes(type)) ?? actions[0], sending);
    }
  }
  await server.stop();
  const ids = { long: long.id, overdue: overdue.id, quest: quest.id, quester };
  return { dump, battles: count, repeatable, next, ids, unlooted: unlooted.id };
}
