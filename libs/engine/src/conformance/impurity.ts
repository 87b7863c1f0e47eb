/** What gives another answer each time that it is asked. */
const SOURCES: readonly [name: string, owner: () => object | undefined, member: string][] = [
  ['Math.random', () => Math, 'random'],
  ['the clock', () => Date, 'now'],
  ['the clock', () => performance, 'now'],
  ['crypto.getRandomValues', () => crypto, 'getRandomValues'],
  ['crypto.randomUUID', () => crypto, 'randomUUID'],
];

/** Runs `work` with the clock and the machine's randomness taken away, and throws if it reaches for either. */
export function withoutImpurity<Result>(work: () => Result): Result {
  let fault = undefined as Error | undefined;
  const forbid = (name: string) => (): never => {
    throw (fault ??= new Error(
      `rules must be deterministic, but one used ${name}, which would give another result on replay; chance comes from the dice`,
    ));
  };
  const date = new Proxy(Date, {
    apply: forbid('the clock'),
    construct: (target, given) =>
      given.length === 0 ? forbid('the clock')() : (Reflect.construct(target, given) as Date),
  });
  const restores = [
    ...SOURCES.map(([name, owner, member]) => replace(owner() ?? {}, member, forbid(name))),
    replace(globalThis, 'Date', date),
  ];
  try {
    const result = work();
    if (fault) throw fault;
    return result;
  } catch (error) {
    // Whether a rule caught it or was blamed for throwing it, it is the cause of whatever followed.
    throw fault ?? error;
  } finally {
    for (const restore of restores) restore();
  }
}

function replace(owner: object, member: string, value: unknown): () => void {
  const own = Object.getOwnPropertyDescriptor(owner, member);
  Object.defineProperty(owner, member, { value, configurable: true, writable: true });
  return () => (own ? Object.defineProperty(owner, member, own) : Reflect.deleteProperty(owner, member));
}
