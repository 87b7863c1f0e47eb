import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../libs/event-store/src/testing/eventually';
import { times } from './http';
import type { Http } from './http';

type Server = { url: string; http: Http };
/** Sets the stage. What it returns runs until it is stopped, and says how much the server did for it. */
type Nuisance = (server: Server) => Promise<(stop: AbortSignal) => Promise<string>>;

const list = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, i) => make(i));

export function duel(more: object = {}) {
  const team = (id: string, initiative: number) => ({
    id,
    members: [{ id, classId: 'warrior', overrides: { initiative } }],
  });
  return { ruleset: 'tactics', setup: { maxRounds: 1000, teams: [team('a', 100), team('b', 0)] }, ...more };
}

function orcs(count: number, [left, right]: number[], overrides = {}) {
  return [left, right].map((x) => ({
    id: `at-${x}`,
    controller: 'bot',
    members: list(count, (y) => ({ monsterId: 'orc', position: { x, y }, overrides })),
  }));
}

/** The status of a reply that is read and thrown away, or 0 if there was none. */
function send(
  url: string,
  { token = '', body = undefined as string | Buffer, signal = undefined as AbortSignal },
) {
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { 'content-type': 'application/json' }),
  };
  return new Promise<number>((resolve) => {
    request(url, { method: body ? 'POST' : 'GET', headers, signal }, (response) => {
      response.resume().on('close', () => resolve(response.complete ? response.statusCode : 0));
    })
      .on('error', () => resolve(0))
      .end(body);
  });
}

/** At a token's whole rate limit, answered or not. Gives the number of answers. */
async function atFullRate(stop: AbortSignal, ask: (count: number) => Promise<number>): Promise<number> {
  const statuses = [];
  for (
    const began = performance.now();
    !stop.aborted;
    await sleep(began + statuses.length * 20 - performance.now())
  ) {
    statuses.push(ask(statuses.length));
  }
  const all = await Promise.all(statuses);
  const odd = all.find((status) => ![0, 200, 429].includes(status));
  if (odd || !all.includes(200)) throw new Error(`The nuisance got ${odd ?? 'no answer'}`);
  return all.filter((status) => status === 200).length;
}

async function repeat(stop: AbortSignal, work: (count: number) => Promise<unknown>): Promise<number> {
  let count = 0;
  while (!stop.aborted) await work(count++);
  return count;
}

const largeBodies: Nuisance = async ({ url }) => {
  const body = Buffer.from(`[${'{},'.repeat(1_390_000)}{}]`);
  return async (stop) => {
    const counts = await times(8, (i) =>
      repeat(stop, () => send(url + (i % 2 ? '/v1/battles' : '/nothing'), { body })),
    );
    return `${counts.reduce((a, b) => a + b)} sent`;
  };
};

const longReads: Nuisance = async ({ url, http }) => {
  const setup = { maxRounds: 1000, teams: orcs(4, [1, 2], { maxHealth: 1e6 }) };
  const { battleId, spectatorToken: token } = await http.json('/v1/battles', { ruleset: 'tactics', setup });
  const path = `/v1/battles/${battleId}`;
  await eventually(async () => {
    if ((await http.json(path)).version < 10_000) throw new Error('The battle is still short');
  });
  await http.json(`${path}/commands`, { type: 'abort' });
  return async (stop) => {
    const answers = await atFullRate(stop, (count) => {
      const route = ['/verification', '/stats', '/log', '/export', `/events?actorId=nobody-${count}`][
        count % 5
      ];
      return send(url + path + route, { token, signal: count % 2 ? AbortSignal.timeout(500) : stop });
    });
    return `${answers} answered`;
  };
};

const actionsAndOdds: Nuisance = async ({ url, http }) => {
  const weapons = [{ name: 'Gun', attacks: 3, range: 48, count: 100 }];
  const army = (id: string) => ({
    units: list(100, (i) => ({ name: id + i, size: 100, quality: 4, defense: 4, weapons })),
  });
  const terrain = list(100, (i) => ({
    x: 2 + (i % 50) * 4.5,
    y: i < 50 ? 16 : 26,
    width: 2,
    height: 2,
    cover: true,
    impassable: i % 2 === 0,
  }));
  const setup = {
    table: { width: 240, height: 48, terrain },
    teams: ['a', 'b'].map((id) => ({ id, army: army(id) })),
  };
  const { battleId, spectatorToken, seats } = await http.json('/v1/battles', { ruleset: 'wargame', setup });
  const path = `/v1/battles/${battleId}`;
  const playOn = () => http.json(`${path}/commands`, { type: 'auto' });
  for (let deployed = 0; deployed < 200; deployed++) await playOn();
  const { version, actions } = await http.json(`${path}/actions`);
  const attacks = actions.filter((action: object) => JSON.stringify(action).includes('arget'));

  return async (stop) => {
    const [lists, odds] = await Promise.all([
      atFullRate(stop, () => send(`${url}${path}/actions`, { token: spectatorToken, signal: stop })),
      atFullRate(stop, (count) => {
        const body = JSON.stringify({
          ruleset: 'wargame',
          battleId,
          version,
          command: attacks[count % attacks.length],
        });
        return send(`${url}/v1/odds`, { token: seats.a, body, signal: stop });
      }),
      // No answer stays good for long.
      repeat(stop, () => Promise.all([playOn(), sleep(500)])),
    ]);
    return `${lists} and ${odds} answered`;
  };
};

const largeContent: Nuisance = async ({ url, http }) => {
  const statuses = list(49_000, (i) => ({ id: `s${i}`, name: 's', category: 'buff', duration: 1 }));
  const text = JSON.stringify({ files: { 'statuses.json': { statuses } } });
  return async (stop) => {
    const uploads = await repeat(stop, async (count) => {
      const { contentHash } = JSON.parse(
        await http.text('/v1/content/tactics', text.replace('"s"', `"${count}"`)),
      );
      const { battleId, spectatorToken: token } = await http.json('/v1/battles', duel({ contentHash }));
      await http.json(`/v1/battles/${battleId}/commands`, { type: 'auto' });
      for (const route of ['', '/actions', '/export', '/verification']) {
        if ((await send(`${url}/v1/battles/${battleId}${route}`, { token })) !== 200) {
          throw new Error(`${route} failed`);
        }
      }
    });
    return `${uploads} uploads`;
  };
};

const botBattles: Nuisance = async ({ http }) => {
  const grid = { width: 128, height: 128, terrain: list(128, (y) => ({ x: 64, y, kind: 'wall' })) };
  const body = { ruleset: 'tactics', setup: { maxRounds: 1000, grid, teams: orcs(100, [62, 66]) } };
  return async (stop) => {
    await times(8, (i) => sleep(i * 500).then(() => http.create(body)));
    await repeat(stop, () => sleep(100));
    return `${await http.metric('skald_server_turns_total\\S+')} turns`;
  };
};

export const NUISANCES: Record<string, Nuisance> = {
  'beside 4 MiB bodies with no token': largeBodies,
  "beside a spectator's reads of a long log": longReads,
  'beside actions and odds of a large battle': actionsAndOdds,
  'beside the largest uploads': largeContent,
  "beside eight large bots' battles": botBattles,
};
