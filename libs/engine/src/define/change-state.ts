import { BrokenLaw, flawInJson, formatPath } from '../rules';

type Fields = Record<string | number, unknown>;

/**
 * Lets `change` write to the state, and leaves that as a snapshot would give it back, so that a restart alters nothing.
 * No field is `undefined`, and what was put in is a copy, since it may be a constant that every battle shares. What was
 * there before keeps its identity, since a rule may be holding it.
 */
export function changeState(rulesetId: string, rule: string, state: object, change: () => void): void {
  const settling = new Settling(rulesetId, rule, objectsIn(state, []));
  change();
  settling.own(state);
}

/** One walk through a state that has been changed. */
class Settling {
  private readonly path: (string | number)[] = ['state'];
  /** How many of the earlier objects were met in their old order. */
  private inOrder = 0;
  /** Whether each has been met. It is made only when that order breaks, since it costs a tenth of a small game's move. */
  private met: Map<object, boolean> | undefined;

  constructor(
    private readonly rulesetId: string,
    private readonly rule: string,
    /** The objects that the state held before, in the order of a walk. */
    private readonly earlier: readonly object[],
  ) {}

  /** The object itself if the state held it before, or else a copy. */
  own(value: object): object {
    const isMet = this.meet(value);
    if (isMet === undefined) {
      const flaw = flawInJson(value, formatPath(this.path));
      if (flaw !== undefined) throw this.broken(flaw);
      return this.settle(Array.isArray(value) ? [...(value as unknown[])] : { ...value });
    }
    if (isMet) {
      throw this.broken(`one object in two places, such as ${formatPath(this.path)}; keep its id or a copy`);
    }
    return this.settle(value);
  }

  /** Whether it was met before, or undefined for an object that is new to the state. */
  private meet(value: object): boolean | undefined {
    if (!this.met) {
      if (this.earlier[this.inOrder] === value) {
        this.inOrder += 1;
        return false;
      }
      const met = (this.met = new Map<object, boolean>());
      this.earlier.forEach((object, place) => met.set(object, place < this.inOrder));
    }
    const isMet = this.met.get(value);
    if (isMet === false) this.met.set(value, true);
    return isMet;
  }

  private settle(value: object): object {
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        const item: unknown = value[index];
        if (isNested(item)) this.settleAt(value, index, item);
      }
      return value as unknown[];
    }
    for (const key in value) {
      const field: unknown = value[key as keyof object];
      if (field === undefined) Reflect.deleteProperty(value, key);
      else if (isNested(field)) this.settleAt(value, key, field);
    }
    return value;
  }

  private settleAt(holder: object, key: string | number, inner: object): void {
    this.path.push(key);
    const owned = this.own(inner);
    if (owned !== inner) (holder as Fields)[key] = owned;
    this.path.pop();
  }

  private broken(flaw: string): BrokenLaw {
    return new BrokenLaw(this.rulesetId, 'plain JSON only', `${this.rule} put ${flaw}`);
  }
}

function objectsIn(value: object, found: object[]): object[] {
  found.push(value);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const item: unknown = value[index];
      if (isNested(item)) objectsIn(item, found);
    }
    return found;
  }
  for (const key in value) {
    const field: unknown = value[key as keyof object];
    if (isNested(field)) objectsIn(field, found);
  }
  return found;
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
