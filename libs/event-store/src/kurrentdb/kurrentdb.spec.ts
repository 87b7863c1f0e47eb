import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { KurrentDBClient } from '@kurrent/kurrentdb-client';
import { AppendTooLarge, MAX_APPEND_BYTES, type NewEvent, SchemaTooNew, StoreUnavailable } from '..';
import { eventually } from '../testing';
import { KurrentDbTestServer } from '../testing/kurrentdb-test-server';
import { moves, perTest, readEverything } from '../testing/test-storage';

// These need to reach inside the server, so they always use the test server.
describe('the KurrentDB adapter', () => {
  const { open, folder, afterwards } = perTest();
  let server: KurrentDbTestServer;
  beforeEach(async () => {
    server = await KurrentDbTestServer.start();
    afterwards(() => server.dispose());
  });

  const plant = (stream: string, type: string) => server.log.plant(stream, type);

  it("never returns system events, other programs' or another namespace's", async () => {
    const [{ events }, other] = await Promise.all([open(server.url), open(`${server.url}&namespace=skald2`)]);
    await events.append('a', 0, moves(1));
    plant('$stats', '$statsCollected');
    plant('orders-1', 'Ordered');
    plant('skald.links', '$>');
    await other.events.append('a', 0, moves(2));
    await events.append('a', 1, moves(1, 2));

    expect(await readEverything(events, 1)).toMatchObject(moves(2));
    expect(readdirSync(folder()).filter((name) => name.endsWith('.views.db'))).toHaveLength(2);
  });

  it('refuses a newer schema', async () => {
    server.log.plant('skald.$schema', 'SkaldSchemaAdopted', 3);
    await expect(open(server.url)).rejects.toThrow(SchemaTooNew);
  });

  it("reports the server's own size limit, which counts a few bytes more", async () => {
    const { events } = await open(server.url);
    const event = { type: 'Big', data: '1'.repeat(MAX_APPEND_BYTES - 4) };
    const half = { type: 'Big', data: '1'.repeat(MAX_APPEND_BYTES / 2 - 4) };
    await expect(events.append('a', 0, [event])).rejects.toThrow(AppendTooLarge);
    await expect(events.append('a', 0, [half, half])).rejects.toThrow(AppendTooLarge);
  });

  it('stores as given the data that parsing would change', async () => {
    const { events } = await open(server.url);
    await events.append('a', 0, [{ type: 'Big', data: '9007199254740993' }]);
    expect(Buffer.from(server.log.streams.get('skald.a')![0]!.data).toString()).toBe('9007199254740993');
  });

  it("shares its stored form with the official client, which wrote release 0.1.0's stores", async () => {
    const client = KurrentDBClient.connectionString(server.url);
    const write = (stream: string, id: string, { type, data, metadata }: NewEvent) =>
      client.appendToStream(stream, {
        id,
        type,
        contentType: 'application/octet-stream',
        data: new TextEncoder().encode(data),
        metadata: metadata === undefined ? undefined : { skald: metadata },
      });
    const [storeId, event] = [randomUUID(), { type: 'Said', data: '{ "é": 1.0 }', metadata: '{"mac":"🐉"}' }];
    await write('skald.$schema', storeId, { type: 'SkaldSchemaAdopted', data: '{"version":1}' });
    await write('skald.a', randomUUID(), event);

    const { events } = await open(server.url);
    await events.append('a', 1, [event]);

    expect(readdirSync(folder())).toContain(`kurrentdb-${storeId}.views.db`);
    const [older, newer] = server.log.streams.get('skald.a')!;
    expect(newer).toEqual({ ...older, id: newer!.id, position: newer!.position, revision: 1 });
    expect(await events.read('a', 0, 1)).toEqual([{ ...event, stream: 'a', version: 1 }]);
    expect(await events.readAll(`${older!.position}/${older!.position}`, 10)).toEqual({
      events: [{ ...event, stream: 'a', version: 2, sequence: expect.any(Number) }],
      position: `${newer!.position}/${newer!.position}`,
    });
  });

  it.each([1, 2, 500])(
    'goes on counting the events of schema 1 through a scavenge, in pages of %d',
    async (size) => {
      plant('skald.$schema', 'SkaldSchemaAdopted');
      for (const stream of ['a', 'b', 'a', 'a', 'c', 'b', 'a']) plant(`skald.${stream}`, 'Moved');
      const { events } = await open(server.url);
      await events.append('a', 4, moves(1));
      const before = await readEverything(events, size);
      expect(before.slice(0, 7).map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4, 5, 6, 7]);
      expect(before[7]!.sequence).toBeGreaterThan(7);

      await events.truncate('a', 5);
      await events.truncate('b', 2);
      server.log.scavenge();

      const kept = [4, 5, 7].map((index) => before[index]);
      expect(await readEverything((await open(server.url)).events, size)).toEqual(kept);
    },
  );

  it("keeps a stream's other settings when it truncates", async () => {
    const { events } = await open(server.url);
    await events.append('a', 0, moves(3));
    const client = KurrentDBClient.connectionString(server.url);
    await client.setStreamMetadata('skald.a', { cacheControl: 5 });

    await events.truncate('a', 3);

    const [theirs, ours] = server.log.streams.get('$$skald.a')!;
    expect([ours!.type, ours!.contentType]).toEqual([theirs!.type, theirs!.contentType]);
    expect(JSON.parse(Buffer.from(ours!.data).toString())).toEqual({ $cacheControl: 5, $tb: 2 });
  });

  it('subscribes again after a restart, and unsubscribes when nobody watches', async () => {
    const { events } = await open(server.url);
    const stop = events.watch(() => undefined);
    const subscriptions = (count: number) =>
      eventually(() => expect(server.reads.subscriptions.size).toBe(count));
    await subscriptions(1);

    await server.dispose();
    await subscriptions(0);
    await expect(events.append('a', 0, moves(1))).rejects.toThrow(StoreUnavailable);
    await server.listen();

    await subscriptions(1);
    await eventually(() => events.append('a', 0, moves(1)));
    stop();
    await subscriptions(0);
  });
});
