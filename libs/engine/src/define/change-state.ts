import { BrokenLaw, flawInJson, formatPath } from '../rules';

type Fields = Record<string | number, unknown>;

/**
 * Lets `change` write to the state, and leaves that as a snapshot would give it back, so that a restart alters nothing.
 * No field is `undefined`, and what was put in is a copy, since it may be a constant that every battle shares. What was
 * there before keeps its identity, since a rule may be holding it.
 */
export function changeState(rulesetId: string, rule: string, state: object, change: () => void): void {
  const earlier = objectsIn(state, new Set());
  change();

  const met = new Set<object>();
  const path: (string | number)[] = ['state'];
  const broken = (flaw: string): BrokenLaw =>
    new BrokenLaw(rulesetId, 'plain JSON only', `${rule} put ${flaw}`);
  const own = (value: object): object => {
    if (!earlier.has(value)) {
      const flaw = flawInJson(value, formatPath(path));
      if (flaw !== undefined) throw broken(flaw);
      return settle(Array.isArray(value) ? [...(value as unknown[])] : { ...value });
    }
    if (met.has(value)) {
      throw broken(`one object in two places, such as ${formatPath(path)}; keep its id or a copy`);
    }
    met.add(value);
    return settle(value);
  };
  const settle = (value: object): object => {
    const fields = value as Fields;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const inner = fields[key];
      if (inner === undefined && typeof key === 'string') Reflect.deleteProperty(fields, key);
      if (typeof inner !== 'object' || inner === null) continue;
      path.push(key);
      const owned = own(inner);
      if (owned !== inner) fields[key] = owned;
      path.pop();
    }
    return value;
  };
  own(state);
}

function objectsIn(value: object, found: Set<object>): Set<object> {
  found.add(value);
  for (const inner of Object.values(value) as unknown[]) {
    if (typeof inner === 'object' && inner !== null && !found.has(inner)) objectsIn(inner, found);
  }
  return found;
}
