import { setImmediate as nextTurn } from 'node:timers/promises';
import { FairQueue } from './fair-queue';
import { SharedWork } from './shared-work';
import { SpareTime } from './spare-time';

function gate<Value = void>() {
  let open: (value: Value) => void;
  return { opened: new Promise<Value>((resolve) => (open = resolve)), open: (value: Value) => open(value) };
}

describe('a fair queue', () => {
  it('lets owners take turns, however much each has waiting', async () => {
    const queue = new FairQueue(1);
    const order = [];
    await Promise.all([...'aaaabbc'].map((owner) => queue.run({ owner }, async () => order.push(owner))));
    expect(order.join('')).toBe('abcabaa');
  });

  it('gives an owner one place, and all of them no more than it has', async () => {
    const queue = new FairQueue(2);
    const { opened, open } = gate();
    const begun = [];
    const all = [...'aabc'].map((owner) => queue.run({ owner }, () => (begun.push(owner), opened)));
    await nextTurn();
    expect([begun, queue.waitingFor('a'), queue.waitingFor('b')]).toEqual([['a', 'b'], 1, 0]);
    open();
    await Promise.all(all);
    expect(begun).toHaveLength(4);
  });

  it('never begins what was given up while it waited, and goes on after a failure', async () => {
    const queue = new FairQueue(1);
    const leaving = new AbortController();
    const unwanted = jest.fn();
    const outcomes = Promise.allSettled([
      queue.run({ owner: 'a' }, () => Promise.reject('failed')),
      queue.run({ owner: 'b', signal: leaving.signal }, unwanted),
      queue.run({ owner: 'b' }, async () => 'done'),
    ]);
    leaving.abort('left');
    expect(await outcomes).toMatchObject([{ reason: 'failed' }, { reason: 'left' }, { value: 'done' }]);
    expect(unwanted).not.toHaveBeenCalled();
  });
});

describe('work that yields as it goes', () => {
  async function* counting() {
    yield* [1, 2, 3];
  }

  it('keeps its place until it ends, or its reader leaves without a word', async () => {
    const queue = new FairQueue(Infinity, 2);
    const leaving = new AbortController();
    const [read, abandoned, third, fourth] = [undefined, leaving.signal, undefined, undefined].map((signal) =>
      queue.runStreaming({ owner: 'a', signal }, counting()),
    );
    const firsts = [read, abandoned, third, fourth].map((pieces) => pieces.next());
    await nextTurn();
    expect(queue.waitingFor('a')).toBe(2);

    for await (const piece of read) expect(piece).toBeGreaterThan(1);
    expect(queue.waitingFor('a')).toBe(1);
    leaving.abort();
    expect((await Promise.all(firsts)).map(({ value }) => value)).toEqual([1, 1, 1, 1]);
  });
});

describe('shared work', () => {
  it('is done once for all who wait, and again for those who come later', async () => {
    const shared = new SharedWork<number>();
    let runs = 0;
    const join = (key: string) => shared.join(key, undefined, async () => ++runs);
    expect(await Promise.all([join('a'), join('a'), join('b')])).toEqual([1, 1, 2]);
    expect(await join('a')).toBe(3);
  });

  it('is stopped by the last to leave, and is not handed to anyone after that', async () => {
    const shared = new SharedWork<string>();
    const callers = [new AbortController(), new AbortController()];
    const { opened, open } = gate<string>();
    let given: AbortSignal;
    for (const { signal } of callers) void shared.join('a', signal, (own) => ((given = own), opened));

    callers[0].abort();
    expect(given.aborted).toBe(false);
    callers[1].abort();
    expect(given.aborted).toBe(true);
    const later = shared.join('a', undefined, async () => 'afresh');
    open('stopped');
    expect(await later).toBe('afresh');
  });
});

describe('spare time', () => {
  let clock: number;
  beforeEach(() => {
    clock = 0;
    jest.spyOn(performance, 'now').mockImplementation(() => clock);
  });
  afterEach(() => jest.restoreAllMocks());

  /** The most steps that ran with no turn of the event loop between them. */
  async function longestRun(owners: number, stepMs: number): Promise<number> {
    const spareTime = new SpareTime();
    let [run, longest, isDone] = [0, 0, false];
    const work = async (owner: string) => {
      for (let step = 0; step < 5; step++) {
        await spareTime.step({ owner });
        for (let hop = 0; hop < 20; hop++) await null;
        clock += stepMs;
        longest = Math.max(longest, ++run);
      }
    };
    void Promise.all(Array.from({ length: owners }, (_, i) => work(`${i}`))).then(() => (isDone = true));
    for (; !isDone; run = 0) await nextTurn();
    return longest;
  }

  it('gives all its takers together one slice between turns of the event loop', async () => {
    expect(await longestRun(20, 1)).toBe(2);
    expect(await longestRun(3, 6)).toBe(1);
  });

  it('lets the event loop turn after a slice, even if the thread was held up for the whole rest', async () => {
    const holdUp = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    const [longest] = await Promise.all([nextTurn().then(() => longestRun(20, 1)), nextTurn().then(holdUp)]);
    expect(longest).toBe(2);
  });

  it('does not slow steps that take no time', async () => {
    expect(await longestRun(20, 0)).toBe(100);
  });
});
