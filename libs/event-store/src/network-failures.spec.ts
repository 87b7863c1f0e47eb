import { StoreUnavailable, VersionConflict } from '.';
import { type CreateStore, describeKurrentDb, describePostgres, eventually } from './testing';
import { freezeIntervals, moves, perTest, readEverything } from './testing/test-storage';
import { POLL_INTERVAL_MS } from './watchers';

function networkFailures(createStore: CreateStore) {
  const { open, linkTo, afterwards } = perTest();
  const linkedStore = async () => {
    const url = await createStore();
    const link = await linkTo(url);
    const storage = await open(link.url);
    await storage.events.append('a', 0, moves(1));
    await storage.events.head();
    return { url, link, storage, store: storage.events };
  };

  it.each(['cut', 'silence'] as const)(
    'after a %s, every call gives up, then works again',
    async (failure) => {
      const { link, store } = await linkedStore();
      store.watch(() => undefined);

      link[failure]();
      const calls = [
        store.read('a', 0, 1),
        store.readAll(store.start, 1),
        store.head(),
        open(link.url),
        ...Array.from({ length: 300 }, (_, i) => store.append(`s${i}`, 0, moves(20))),
      ];
      await Promise.all(calls.map((call) => expect(call).rejects.toThrow(StoreUnavailable)));

      link.restore();
      expect(await eventually(() => store.read('a', 0, 5))).toHaveLength(1);
      await eventually(() => store.append('a', 1, moves(1)));
    },
  );

  it('replaces connections that will never answer again', async () => {
    const { link, store } = await linkedStore();

    link.strand();
    const calls = [store.append('a', 1, moves(1)), store.head()];
    await Promise.all(calls.map((call) => expect(call).rejects.toThrow(StoreUnavailable)));

    await store.append('a', 1, moves(1));
    expect(await store.read('a', 0, 5)).toHaveLength(2);
  });

  it('stores one batch when the reply to a commit is lost and the append is retried', async () => {
    const { link, store } = await linkedStore();

    const cut = link.cutAfterNextCommit();
    await expect(store.append('a', 1, moves(3, 2))).rejects.toThrow(StoreUnavailable);
    await cut;

    await expect(store.append('a', 1, moves(3, 2))).rejects.toEqual(new VersionConflict('a', 1, 4));
    expect(await readEverything(store)).toMatchObject(moves(4));
  });

  it('stores one batch when the link is cut before the commit and the append is retried', async () => {
    const { link, store } = await linkedStore();

    link.cut();
    await expect(store.append('a', 1, moves(3, 2))).rejects.toThrow(StoreUnavailable);
    link.restore();

    await eventually(() => store.append('a', 1, moves(3, 2)));
    expect(await readEverything(store)).toMatchObject(moves(4));
  });

  it('is told of commits without polling, polls while cut off, and is told again afterwards', async () => {
    const { url, link, store } = await linkedStore();
    const other = (await open(url)).events;
    freezeIntervals(afterwards);
    const woken = jest.fn();
    afterwards(store.watch(woken));
    let version = 1;
    const expectToBeTold = async () => {
      // More than the one call that a new connection makes, in case it missed something.
      woken.mockClear();
      for (let commits = 0; commits < 10; commits++) await other.append('a', version++, moves(1));
      expect(woken.mock.calls.length).toBeGreaterThan(2);
    };
    const poll = async () => {
      jest.advanceTimersByTime(POLL_INTERVAL_MS);
      await Promise.resolve();
    };
    await eventually(expectToBeTold);

    link.cut();
    await expect(store.head()).rejects.toThrow(StoreUnavailable);
    woken.mockClear();
    await poll();
    expect(woken).toHaveBeenCalled();

    link.restore();
    await eventually(() => poll().then(expectToBeTold));
  });

  it('closes while the store is silent', async () => {
    const { link, storage } = await linkedStore();
    storage.events.watch(() => undefined);

    link.silence();

    await expect(storage.close()).resolves.toBeUndefined();
  });
}

describePostgres('a failing network', networkFailures);
describeKurrentDb('a failing network', networkFailures);
