import type { z } from 'zod';
import { canonicalJson } from '../log/canonical-json';
import { firstDifference } from '../log/first-difference';
import { checkShape, formatPath, summariseProblems } from '../rules';

/** Some checks run inside `emit`, where the referee would take their failure for the rule's own throw. */
export class Nonconformity extends Error {}

export function ensureProse(prose: string, what: string): void {
  ensure(/^(?!.*(undefined|NaN|\[object)).+$/.test(prose), `${what} is described as ${show(prose)}`);
}

export function conforming<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const checked = checkShape(schema, value);
  if (!checked.ok) {
    fail(`${show(value)} does not fit its schema: ${summariseProblems(checked.problems)}`);
  }
  return checked.value;
}

/** The value fits its schema, and has no field that the schema leaves out. */
export function assertDeclared(schema: z.ZodType, value: unknown): void {
  ensureSame(value, conforming(schema, value), 'a value differs from what its schema makes of it');
}

export function fail(message: string): never {
  throw new Nonconformity(message);
}

export function ensure(condition: boolean, message: string): void {
  if (!condition) fail(message);
}

export function ensureSame(actual: unknown, expected: unknown, message: string): void {
  const [one, other] = [canonicalJson([actual]), canonicalJson([expected])];
  if (one === other) return;
  const difference = firstDifference(JSON.parse(one), JSON.parse(other));
  const where = formatPath(difference?.path.slice(1) ?? []);
  fail(`${message} (${where} is ${show(difference?.recorded)}, not ${show(difference?.expected)})`);
}

export function throws(work: () => void): boolean {
  try {
    work();
    return false;
  } catch {
    return true;
  }
}

export function stored<Value extends object>(value: Value): Value {
  return JSON.parse(canonicalJson(value)) as Value;
}

export function show(value: unknown): string {
  return JSON.stringify([value]).slice(1, -1).slice(0, 300);
}
