import { type EventStore, StoreUnavailable } from '..';
import { eventually } from '../testing';
import { KurrentDbTestServer } from '../testing/kurrentdb-test-server';
import { moves, perTest, readEverything } from '../testing/test-storage';
import { LONG_GAP_BYTES } from './kurrentdb-commit-order';
import { SHORT_SCAN_BYTES } from './kurrentdb-scan';

const CROWD = 2000;
const GAPS = [
  ['short', SHORT_SCAN_BYTES / 10],
  ['middling', SHORT_SCAN_BYTES * 2],
  ['long', LONG_GAP_BYTES * 2],
] as const;

describe('a KurrentDB server that other programs write to', () => {
  const { open, afterwards } = perTest();
  let server: KurrentDbTestServer;
  let store: EventStore;
  beforeEach(async () => {
    server = await KurrentDbTestServer.start();
    afterwards(() => server.dispose());
    crowd(SHORT_SCAN_BYTES * 2);
    store = await reopen();
  });

  const reopen = async () => (await open(server.url)).events;
  const crowd = (bytes: number) => server.log.plant('orders', 'Ordered', CROWD, Math.floor(bytes / CROWD));
  const scannedBy = async (work: () => Promise<unknown>) => {
    const before = server.reads.scanned;
    await work();
    return server.reads.scanned - before;
  };

  it("finds the head without scanning the server's history, or a run that follows the last event", async () => {
    expect(await scannedBy(() => store.head())).toBeLessThan(10);
    await store.append('a', 0, moves(1));
    crowd(SHORT_SCAN_BYTES * 2);
    expect(await scannedBy(() => store.head())).toBeLessThan(10);

    const head = await store.head();
    expect(await store.readAll(head, 10)).toEqual({ events: [], position: head });
    await store.append('b', 0, moves(1));
    expect((await (await reopen()).readAll(head, 10)).events).toMatchObject([{ stream: 'b' }]);
  });

  describe.each(GAPS)('with %s runs of their events', (_, bytes) => {
    it('scans a run once, however often each of its readers polls', async () => {
      await store.append('a', 0, moves(1));
      crowd(bytes);
      const positions = [await store.head(), (await store.readAll(store.start, 10)).position];

      const scanned = await scannedBy(async () => {
        for (let poll = 0; poll < 5; poll++) {
          server.log.plant('orders', 'Ordered');
          for (const position of positions) {
            expect(await store.readAll(position, 10)).toEqual({ events: [], position });
          }
        }
      });

      expect(scanned).toBeLessThan(100);
      await store.append('a', 1, moves(1, 2));
      for (const position of positions) {
        expect((await store.readAll(position, 10)).events).toMatchObject(moves(1, 2));
      }
    });

    it('fills every page but the last, and misses nothing on a second reading', async () => {
      for (let version = 0; version < 9; version += 3) {
        crowd(bytes);
        await store.append('a', version, moves(3, version + 1));
      }
      crowd(bytes);

      expect((await store.readAll(store.start, 7)).events).toMatchObject(moves(7));
      for (const pageSize of [100, 1, 2, 3]) {
        expect(await readEverything(store, pageSize)).toMatchObject(moves(9));
      }
    });

    it('lets a reader come to the end while they go on writing', async () => {
      await store.append('a', 0, moves(3));
      crowd(bytes);

      let calls = 0;
      for (let position = store.start, moved = true; moved && calls < 10; calls++) {
        server.log.plant('orders', 'Ordered', 200);
        const page = await store.readAll(position, 10);
        moved = page.position !== position;
        position = page.position;
      }

      expect(calls).toBe(2);
    });
  });

  it('misses no event, wherever it lies among the checkpoints', async () => {
    for (let version = 0; version < 300; version++) {
      server.log.plant('orders', 'Ordered', 1, SHORT_SCAN_BYTES / 100);
      await store.append('a', version, moves(1, version + 1));
      server.log.plant('orders', 'Ordered', 2);
    }

    for (const pageSize of [500, 7]) expect(await readEverything(store, pageSize)).toMatchObject(moves(300));
  });

  it('gets past a run that takes longer to scan than the server may be silent', async () => {
    crowd(SHORT_SCAN_BYTES * 2);
    await store.append('a', 0, moves(1));
    server.reads.msPerRecord = 3300 / CROWD;

    expect((await store.readAll(store.start, 10)).events).toMatchObject(moves(1));
  });

  it('resumes a scan that an outage broke off', async () => {
    crowd(SHORT_SCAN_BYTES * 2);
    await store.append('a', 0, moves(1));
    server.reads.msPerRecord = 0.5;
    const broken = expect(store.readAll(store.start, 10)).rejects.toThrow(StoreUnavailable);
    await eventually(() => expect(server.reads.scanned).toBeGreaterThan(CROWD / 2));
    await server.dispose();
    await broken;
    await server.listen();
    server.reads.msPerRecord = 0;

    const scanned = await scannedBy(async () => {
      expect((await store.readAll(store.start, 10)).events).toMatchObject(moves(1));
    });

    expect(scanned).toBeLessThan(CROWD * 0.9);
  });

  it('does not take a subscription that ends early for the end of the log', async () => {
    crowd(SHORT_SCAN_BYTES * 2);
    await store.append('a', 0, moves(1));
    const serve = server.reads.serve.bind(server.reads);
    const hangingUp = jest
      .spyOn(server.reads, 'serve')
      .mockImplementation(async (call) =>
        call.request.getOptions()?.hasSubscription() ? void call.end() : serve(call),
      );

    await expect(store.readAll(store.start, 10)).rejects.toThrow(StoreUnavailable);

    hangingUp.mockRestore();
    expect(await readEverything(store)).toMatchObject(moves(1));
  });

  it('gives a position past a long run, so that a restart does not scan it again', async () => {
    crowd(LONG_GAP_BYTES * 2);
    const { position } = await store.readAll(store.start, 10);
    await store.append('a', 0, moves(1));

    const scanned = await scannedBy(async () => {
      expect((await (await reopen()).readAll(position, 10)).events).toMatchObject(moves(1));
    });

    expect(scanned).toBeLessThan(20);
  });
});
