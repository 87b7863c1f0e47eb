import { SkaldClient } from '@skald/client';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import { API_KEY, outcomeOf, settingsFor } from './support/cluster';
import { Server } from './support/server';
import { cleanUp, skald } from './support/skald';

const TITLES = ['Spring Final', '100% sure!', 'one_two\\three', 'ÉOWYN und die Straße', "Осада'; --"];

afterAll(cleanUp);

describeEachStore('a search for battles', (createStore) => {
  let server: Server;
  let client: SkaldClient;
  const ids: string[] = [];
  const found = async (search: string, filter: object = {}) =>
    (await client.battles({ search, ...filter }).all()).map(({ battleId }) => ids.indexOf(battleId));

  beforeAll(async () => {
    server = await Server.hosted(settingsFor(await createStore()));
    client = new SkaldClient({ url: server.url, token: API_KEY });
    for (const metadata of [...TITLES.map((title) => ({ title, league: 'north' })), { ticket: 'T-991' }]) {
      ids.push((await client.createBattle({ scenario: 'crypt-ambush', metadata })).battleId);
    }
    await eventually(async () => expect(await client.battles().all()).toHaveLength(ids.length));
  });
  afterAll(() => server.stop());

  it('finds part of a title in either case, in any alphabet, and has no wildcards', async () => {
    const expected = {
      'ING fin': [0],
      'éowyn UND': [3],
      straße: [3],
      "оСАДА'; -": [4],
      '%': [1],
      '!': [1],
      _: [2],
      '\\': [2],
      'S%l': [],
      Spr_ng: [],
      [Array.from({ length: 100 }, (_, i) => String.fromCodePoint(0x1e01 + 2 * i)).join('')]: [],
    };
    const results = await Promise.all(Object.keys(expected).map(async (text) => [text, await found(text)]));
    expect(Object.fromEntries(results)).toEqual(expected);
  });

  it('finds an id by its start, and other metadata by its whole value', async () => {
    expect(await found(ids[2])).toEqual([2]);
    expect(await found(ids[5].slice(0, 8).toUpperCase())).toEqual([5]);
    expect(await found('T-991')).toEqual([5]);
    for (const text of [ids[5].slice(1), 'T-99', 'ticket', 'created']) expect(await found(text)).toEqual([]);
  });

  it('goes with the other filters, pages, the reports and the command', async () => {
    expect(await found('north', { limit: 2 })).toEqual([4, 3, 2, 1, 0]);
    expect(await found('r', { metadata: { title: TITLES[0] } })).toEqual([0]);
    expect(await found('north', { status: 'ended' })).toEqual([]);
    await eventually(async () => expect((await client.diceReport({ search: ids[0] })).battles).toBe(1));
    expect((await skald(['battles', '--search', 'final'], server.env)).stdout).toMatch(
      new RegExp(`^${ids[0]}  \\S+  tactics  active  Spring Final  league=north\n$`),
    );
  });

  it('refuses what is no text to search for', async () => {
    for (const query of ['', '%00', 'a'.repeat(101), 'a&search=b']) {
      expect(outcomeOf(await server.get(`/v1/battles?search=${query}`))).toBe('400 invalid-request');
    }
  });
});
