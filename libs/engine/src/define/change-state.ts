import { BrokenLaw, flawInJson, formatPath } from '../rules';

type Fields = Record<string | number, unknown>;

/**
 * Lets `change` write to the state, and leaves that as a snapshot would give it back, so that a restart alters nothing.
 * No field is `undefined`, and what was put in is a copy, since it may be a constant that every battle shares. What was
 * there before keeps its identity, since a rule may be holding it.
 */
export function changeState(rulesetId: string, rule: string, state: object, change: () => void): void {
  const earlier = objectsIn(state, new Map());
  change();

  const path: (string | number)[] = ['state'];
  const broken = (flaw: string): BrokenLaw =>
    new BrokenLaw(rulesetId, 'plain JSON only', `${rule} put ${flaw}`);
  const own = (value: object): object => {
    const isMet = earlier.get(value);
    if (isMet === undefined) {
      const flaw = flawInJson(value, formatPath(path));
      if (flaw !== undefined) throw broken(flaw);
      return settle(Array.isArray(value) ? [...(value as unknown[])] : { ...value });
    }
    if (isMet) {
      throw broken(`one object in two places, such as ${formatPath(path)}; keep its id or a copy`);
    }
    earlier.set(value, true);
    return settle(value);
  };
  const settle = (value: object): object => {
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        const item: unknown = value[index];
        if (isNested(item)) settleAt(value, index, item);
      }
      return value as unknown[];
    }
    for (const key in value) {
      const field: unknown = value[key as keyof object];
      if (field === undefined) Reflect.deleteProperty(value, key);
      else if (isNested(field)) settleAt(value, key, field);
    }
    return value;
  };
  const settleAt = (holder: object, key: string | number, inner: object): void => {
    path.push(key);
    const owned = own(inner);
    if (owned !== inner) (holder as Fields)[key] = owned;
    path.pop();
  };
  own(state);
}

/** Each with `false`, for not having been met again yet. */
function objectsIn(value: object, found: Map<object, boolean>): Map<object, boolean> {
  if (found.has(value)) return found;
  found.set(value, false);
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
