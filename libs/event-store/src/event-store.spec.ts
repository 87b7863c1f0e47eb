import fc from 'fast-check';
import { AppendTooLarge, MAX_APPEND_BYTES, type StoredEvent, StoreUnavailable, VersionConflict } from '.';
import { describeEachStore, eventually } from './testing';
import { moves, perTest, readEverything } from './testing/test-storage';

const versionsOf = (events: readonly StoredEvent[]) => events.map((event) => event.version);
const placesOf = (events: readonly StoredEvent[]) => events.map((event) => `${event.stream}${event.version}`);
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));

describeEachStore('the event store contract', (createStore) => {
  const { open } = perTest();
  const emptyStore = async () => (await open(await createStore())).events;
  const sharedStore = async (connections: number) => {
    const url = await createStore();
    return (await Promise.all(times(connections, () => open(url)))).map((storage) => storage.events);
  };

  describe('a stream', () => {
    it('numbers its events from 1, and has metadata only where it was given', async () => {
      const store = await emptyStore();
      await store.append('a', 0, [{ type: 'Started', data: '{}', metadata: '{"mac":"1"}' }]);
      await store.append('a', 1, moves(1));

      expect(await store.read('a', 0, 10)).toEqual([
        { stream: 'a', version: 1, type: 'Started', data: '{}', metadata: '{"mac":"1"}' },
        { stream: 'a', version: 2, type: 'Moved', data: '{"step":1}' },
      ]);
    });

    it('is read in pages, and is empty past its end or before its first event', async () => {
      const store = await emptyStore();
      await store.append('a', 0, moves(5));

      expect(versionsOf(await store.read('a', 1, 2))).toEqual([2, 3]);
      expect(versionsOf(await store.read('a', 3, Number.MAX_SAFE_INTEGER))).toEqual([4, 5]);
      expect(await store.read('a', 5, 10)).toEqual([]);
      expect(await store.read('a', Number.MAX_SAFE_INTEGER, 10)).toEqual([]);
      expect(await store.read('b', 0, 10)).toEqual([]);
    });

    it('says whether it has events after a version, to many who ask at once', async () => {
      const [store, other] = await sharedStore(2);
      await other.append('a', 0, moves(3));
      await other.append('b "\\{,}', 0, moves(2));
      await other.truncate('a', 3);
      const asked = [
        ['a', 0, true],
        ['none', 0, false],
        ['a', 2, true],
        ['b "\\{,}', 1, true],
        ['a', 3, false],
        ['b "\\{,}', 2, false],
        ['a', Number.MAX_SAFE_INTEGER, false],
      ] as const;
      const many = times(300, () => asked).flat();

      const answers = await Promise.all(
        many.map(([stream, version]) => store.hasEventsAfter(stream, version)),
      );

      expect(answers).toEqual(many.map(([, , answer]) => answer));
    });

    it('tells of an append that came before the question, though others were asking by then', async () => {
      const store = await emptyStore();
      for (let version = 0; version < 20; version++) {
        const earlier = store.hasEventsAfter('a', version);
        await store.append('a', version, moves(1));
        expect(await store.hasEventsAfter('a', version)).toBe(true);
        await earlier;
      }
    });

    it('gives back data and metadata byte for byte', async () => {
      const store = await emptyStore();
      const awkward = [
        '{ "b" : 1.0,\n"a":12345678901234567890, "b":2 }',
        '"\\u0000\\ud800 \\\\ é🐉"',
        'null',
      ];
      const anyText = fc.jsonValue({ stringUnit: 'binary' }).map((value) => JSON.stringify(value, null, 1));
      const events = [...awkward, ...fc.sample(anyText, 100)].map((data) => ({
        type: 'NULL',
        data,
        metadata: `{ "$key" : ${data} }`,
      }));
      await store.append('a', 0, events);

      expect(await store.read('a', 0, 200)).toMatchObject(events);
      expect(await readEverything(store)).toMatchObject(events);
    });

    it('may have any printable name', async () => {
      const store = await emptyStore();
      const names = ['a', 'A', 'a ', '__proto__', 'NULL', `'"\\{,}%_;--`, 'x'.repeat(255)];
      await Promise.all(names.map((name) => store.append(name, 0, moves(1))));

      for (const stream of names) expect(await store.read(stream, 0, 10)).toMatchObject([{ stream }]);
    });
  });

  describe('a truncation', () => {
    it('removes what is before an event, and the stream goes on from there', async () => {
      const store = await emptyStore();
      await store.append('a', 0, moves(4500));
      await store.append('b', 0, moves(2));

      await Promise.all([store.truncate('a', 4499), store.truncate('a', 10)]);

      expect(versionsOf(await store.read('a', 0, 10))).toEqual([4499, 4500]);
      expect(versionsOf(await store.read('a', 7, 1))).toEqual([4499]);
      await expect(store.append('a', 0, moves(1))).rejects.toMatchObject({ currentVersion: 4500 });
      await store.append('a', 4500, moves(1));
      expect(placesOf(await readEverything(store, 100)).slice(-5)).toEqual([
        'a4499',
        'a4500',
        'b1',
        'b2',
        'a4501',
      ]);
    });

    it('removes nothing unless the event to keep is there', async () => {
      const store = await emptyStore();
      await store.append('a', 0, moves(3));
      await store.truncate('a', 4);
      await store.truncate('b', 1);
      expect(versionsOf(await store.read('a', 0, 10))).toEqual([1, 2, 3]);
    });

    it("changes no event's sequence, and lets none recur", async () => {
      const store = await emptyStore();
      for (let version = 0; version < 3; version++) {
        for (const stream of ['a', 'b']) await store.append(stream, version, moves(1));
      }
      const [before, head] = [await readEverything(store, 1), await store.head()];

      await store.truncate('b', 3);
      await store.checkWritable?.();
      await store.append('c', 0, moves(1));

      const after = await readEverything(store, 1);
      expect(after.slice(0, -1)).toEqual(
        before.filter(({ stream, version }) => stream === 'a' || version === 3),
      );
      expect(store.sequenceAt(head)).toBe(before.at(-1)!.sequence);
      expect(after.at(-1)!.sequence).toBeGreaterThan(store.sequenceAt(head));
      expect(store.sequenceAt(store.start)).toBeLessThan(before[0]!.sequence);
    });
  });

  describe('an append', () => {
    it.each([0, 1, 3, Number.MAX_SAFE_INTEGER])(
      'at version %d of 2 conflicts and stores nothing',
      async (expected) => {
        const store = await emptyStore();
        await store.append('a', 0, moves(2));

        const refusal = await store.append('a', expected, moves(3)).catch((error) => error);

        expect(refusal).toBeInstanceOf(VersionConflict);
        expect(refusal).toMatchObject({ stream: 'a', expectedVersion: expected, currentVersion: 2 });
        expect(await readEverything(store)).toHaveLength(2);
      },
    );

    it('conflicts when it expects events of a stream that has none', async () => {
      const store = await emptyStore();
      await expect(store.append('a', 1, moves(1))).rejects.toMatchObject({ currentVersion: 0 });
    });

    it('is the only winner of 50 identical ones that race over two connections', async () => {
      const stores = await sharedStore(2);

      const outcomes = await Promise.allSettled(times(50, (i) => stores[i % 2]!.append('a', 0, moves(3))));

      const refusals = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
      expect(refusals).toEqual(times(49, () => new VersionConflict('a', 0, 3)));
      expect(await readEverything(stores[0]!)).toHaveLength(3);
    });

    it('does not fail with a neighbour that conflicts or is malformed', async () => {
      const store = await emptyStore();

      const outcomes = await Promise.allSettled([
        store.append('a', 0, moves(2)),
        store.append('b', 7, moves(3, 10)),
        store.append('c', 0, [{ type: 'Moved', data: '"\0"' }]),
        store.append('d', 0, moves(1, 20)),
      ]);

      expect(outcomes.map(({ status }) => status)).toEqual([
        'fulfilled',
        'rejected',
        'rejected',
        'fulfilled',
      ]);
      expect(placesOf(await readEverything(store)).sort()).toEqual(['a1', 'a2', 'd1']);
      expect(await store.read('d', 0, 10)).toMatchObject(moves(1, 20));
    });

    it('may be almost 8 MiB, counted in bytes, and no more', async () => {
      const store = await emptyStore();
      const ofBytes = (bytes: number) => [{ type: 'Big', data: `"${'é'.repeat(bytes / 2)}"` }];
      const large = ofBytes(MAX_APPEND_BYTES - 64);

      await Promise.all(times(2, (i) => store.append(`s${i}`, 0, large)));

      expect((await store.read('s1', 0, 1))[0]?.data === large[0]?.data).toBe(true);
      await expect(store.append('b', 0, ofBytes(MAX_APPEND_BYTES))).rejects.toThrow(AppendTooLarge);
    });
  });

  it('refuses what another store could not take, and names the cause', async () => {
    const store = await emptyStore();
    const refusals: [() => Promise<unknown>, RegExp][] = [
      [() => store.append('', 0, moves(1)), /stream name/],
      [() => store.append('$all', 0, moves(1)), /stream name/],
      [() => store.append('é', 0, moves(1)), /stream name/],
      [() => store.append('a', -1, moves(1)), /expected version/],
      [() => store.append('a', 0, []), /at least one event/],
      [() => store.append('a', 0, [{ type: '$metadata', data: '{}' }]), /event type/],
      [() => store.append('a', 0, [{ type: 'Said', data: '"\ud800"' }]), /lone surrogate/],
      [() => store.append('a', 0, [{ type: 'Said', data: '{}', metadata: '' }]), /JSON text/],
      [() => store.read('a\0', 0, 1), /stream name/],
      [() => store.read('a', 0.5, 1), /version to read after/],
      [() => store.read('a', 0, 0), /limit/],
      [() => store.readAll(store.start, NaN), /limit/],
      [() => store.readAll('yesterday', 1), /not a position/],
    ];

    for (const [call, cause] of refusals) await expect(call()).rejects.toThrow(cause);
    expect(await store.head()).toBe(store.start);
  });

  describe('the commit order', () => {
    it('is empty at first', async () => {
      const store = await emptyStore();
      expect(await store.readAll(store.start, 10)).toEqual({ events: [], position: store.start });
    });

    it.each([1, 2, 100])('is the same in pages of %d', async (pageSize) => {
      const store = await emptyStore();
      await store.append('b', 0, moves(2));
      await store.append('a', 0, moves(1));
      await store.append('b', 2, moves(2));

      expect(placesOf(await readEverything(store, pageSize))).toEqual(['b1', 'b2', 'a1', 'b3', 'b4']);
      expect((await store.readAll(store.start, pageSize)).events).toHaveLength(Math.min(pageSize, 5));
    });

    it('ends at the head, from which only later events follow, on any connection', async () => {
      const [store, other] = await sharedStore(2);
      await store!.append('a', 0, moves(2));
      const head = await store!.head();

      expect((await store!.readAll(store!.start, 10)).position).toBe(head);
      expect(await store!.readAll(head, 10)).toEqual({ events: [], position: head });
      await store!.append('b', 0, moves(1));
      expect(placesOf((await other!.readAll(head, 10)).events)).toEqual(['b1']);
    });

    it('lets a follower miss nothing under 32 writers on four connections', async () => {
      const [follower, ...writers] = await sharedStore(5);
      let writing = true;
      const written = Promise.all(
        times(32, async (i) => {
          for (let version = 0; version < 30; version += 2) {
            await writers[i % 4]!.append(`s${i}-`, version, moves(2));
          }
        }),
      ).finally(() => (writing = false));

      const followed: StoredEvent[] = [];
      for (let position = follower!.start, done = false; !done;) {
        await new Promise(setImmediate);
        const wasWriting = writing;
        const page = await follower!.readAll(position, 97);
        followed.push(...page.events);
        done = !wasWriting && page.position === position;
        position = page.position;
      }
      await written;

      expect(followed).toHaveLength(32 * 30);
      expect(placesOf(followed)).toEqual(placesOf(await readEverything(follower!)));
    });
  });

  describe('a watcher', () => {
    it.each([
      ['its own', 0],
      ['another', 1],
    ])('is woken by a commit on %s connection', async (_, writer) => {
      const stores = await sharedStore(2);
      const woken = jest.fn();
      stores[0]!.watch(woken);

      for (const version of [0, 1]) {
        woken.mockClear();
        await stores[writer]!.append('a', version, moves(1));
        await eventually(() => expect(woken).toHaveBeenCalled());
      }
    });

    it('is left alone once stopped, while others go on', async () => {
      const store = await emptyStore();
      const [stopped, going] = [jest.fn(), jest.fn()];
      store.watch(stopped)();
      store.watch(going);

      await store.append('a', 0, moves(1));

      await eventually(() => expect(going).toHaveBeenCalled());
      expect(stopped).not.toHaveBeenCalled();
    });
  });

  it('finishes the appends under way when closed, keeps them, and takes no more', async () => {
    const url = await createStore();
    const storage = await open(url);
    const appends = Promise.all(times(300, (i) => storage.events.append(`s${i}`, 0, moves(1))));

    await storage.close();

    await appends;
    await expect(storage.events.append('late', 0, moves(1))).rejects.toThrow(StoreUnavailable);
    await expect(storage.events.read('s0', 0, 1)).rejects.toThrow(StoreUnavailable);
    expect(await readEverything((await open(url)).events)).toHaveLength(300);
  });
});
