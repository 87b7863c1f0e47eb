import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { AppendTooLarge, MAX_APPEND_BYTES, SchemaTooNew, StoreMisconfigured, StoreUnavailable } from '..';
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

  const plant = (stream: string, type: string) =>
    server.log.append(stream, undefined, [
      {
        id: randomUUID(),
        type,
        contentType: 'application/json',
        data: Uint8Array.of(49),
        metadata: Uint8Array.of(),
      },
    ]);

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
    plant('skald.$schema', 'SkaldSchemaAdopted');
    plant('skald.$schema', 'SkaldSchemaAdopted');
    await expect(open(server.url)).rejects.toThrow(SchemaTooNew);
  });

  it("reports the server's own size limit, which counts a few bytes more", async () => {
    const { events } = await open(server.url);
    const event = { type: 'Big', data: '1'.repeat(MAX_APPEND_BYTES - 4) };
    await expect(events.append('a', 0, [event])).rejects.toThrow(AppendTooLarge);
  });

  it('hands the client only bytes, so that data it would parse or choke on is stored as given', async () => {
    const { events } = await open(server.url);
    await events.append('a', 0, [{ type: 'Big', data: '9007199254740993' }]);
    expect(Buffer.from(server.log.streams.get('skald.a')![0]!.data).toString()).toBe('9007199254740993');
  });

  it("sends the URL's credentials, and says when they are refused", async () => {
    server.authorization = `Basic ${btoa('ann:p@ss')}`;

    await expect(open(server.url.replace('//', '//ann:p%40ss@'))).resolves.toBeDefined();
    await expect(open(server.url.replace('//', '//ann:wrong@'))).rejects.toThrow(StoreMisconfigured);
  });

  it('subscribes again after a restart, and unsubscribes when nobody watches', async () => {
    const { events } = await open(server.url);
    const stop = events.watch(() => undefined);
    const subscriptions = (count: number) => eventually(() => expect(server.subscriptions.size).toBe(count));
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
