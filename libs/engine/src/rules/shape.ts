import type { z } from 'zod';
import { isOwnSchema, quickened } from './quickened';
import { shorten, suggestName } from './text';

export type Path = readonly (string | number)[];

export interface ShapeProblem {
  readonly path: Path;
  readonly message: string;
}

export type ShapeCheck<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly problems: readonly ShapeProblem[] };

const REQUIRED = 'is required';
/** Listing every fault of an input with more values than this could take seconds, so its check stops at the first. */
const FULLY_CHECKED_VALUES = 5000;

/** Checks a value against a schema, and words each problem to follow its path: "teams[0].id" "is required". */
export function checkShape<Value>(schema: z.ZodType<Value>, input: unknown): ShapeCheck<Value> {
  const abortEarly = holdsMoreThan(FULLY_CHECKED_VALUES, input);
  // Parsing with options takes zod's slow path, so a small input pays for the wording only when it fails.
  const quick = abortEarly ? undefined : quickened(schema).safeParse(input);
  if (quick?.success) return { ok: true, value: quick.data };
  const options: z.core.ParseContextInternal<z.core.$ZodIssue> = { error: wordIssue, abortEarly };
  const { success, data, error } = schema.safeParse(input, options);
  return success
    ? { ok: true, value: data }
    : { ok: false, problems: error.issues.flatMap((issue) => problemsOf(issue, [])) };
}

/** What is wrong with a value whose parsed form is not needed. For a good one it is twice as quick as `checkShape`. */
export function problemsIn(schema: z.ZodType, input: unknown): readonly ShapeProblem[] | undefined {
  // A ruleset's own zod may be too old to have `validate`.
  if (isOwnSchema(schema) && quickened(schema).validate(input)) return undefined;
  const shape = checkShape(schema, input);
  return shape.ok ? undefined : shape.problems;
}

/** Whether a JSON value has more than `most` values inside it, at any depth. */
export function holdsMoreThan(most: number, json: unknown): boolean {
  const unopened = [json];
  for (let count = 0; unopened.length > 0;) {
    const value = unopened.pop();
    if (typeof value !== 'object' || value === null) continue;
    if (Array.isArray(value)) {
      count += value.length;
      if (count > most) return true;
      for (const item of value as unknown[]) if (typeof item === 'object') unopened.push(item);
      continue;
    }
    for (const key in value) {
      if (++count > most) return true;
      const field: unknown = value[key as keyof object];
      if (typeof field === 'object') unopened.push(field);
    }
  }
  return false;
}

export function formatPath(path: Path): string {
  return path
    .map((part, i) => (typeof part === 'number' ? `[${part}]` : (i > 0 ? '.' : '') + shorten(part)))
    .join('');
}

/** The first few problems, as one sentence. */
export function summariseProblems(problems: readonly ShapeProblem[]): string {
  const first = problems.slice(0, 3).map(({ path, message }) => `${formatPath(path)} ${message}`.trim());
  const more = problems.length - first.length;
  return first.join('; ') + (more > 0 ? `; and ${more} more` : '');
}

function problemsOf(issue: z.core.$ZodIssue, parent: Path): ShapeProblem[] {
  const path = [...parent, ...issue.path.map((part) => (typeof part === 'number' ? part : String(part)))];
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...path, key], message: 'is not a known field' }));
  }
  if (issue.code === 'invalid_key') return issue.issues.flatMap((inner) => problemsOf(inner, path));
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    // The writer most likely meant the alternative that got furthest with the fewest complaints.
    // Of two with as many, one that lacks a field is the less likely.
    const distance = (problems: ShapeProblem[]): number =>
      problems.length +
      (problems.some((problem) => problem.path.length === path.length) ? 1000 : 0) +
      (problems.some(({ message }) => message === REQUIRED) ? 0.5 : 0);
    return issue.errors
      .map((issues) => issues.flatMap((inner) => problemsOf(inner, path)))
      .reduce((best, problems) => (distance(problems) < distance(best) ? problems : best));
  }
  return [{ path, message: issue.message }];
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  int: 'a whole number',
  array: 'a list',
  object: 'an object',
  record: 'an object',
  boolean: 'true or false',
};
const UNITS: Readonly<Record<string, string>> = { string: 'character', array: 'item' };

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return REQUIRED;
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}, not ${show(issue.input)}`;
    case 'invalid_value':
      return wordChoice(issue.input, issue.values);
    case 'invalid_union': {
      const options = discriminatorValues(issue.inst, issue.discriminator);
      if (!options) return undefined;
      return wordChoice((issue.input as Record<string, unknown>)[String(issue.discriminator)], options);
    }
    case 'too_big':
      return wordBound(
        issue.inclusive === false ? 'under' : 'at most',
        issue.maximum,
        issue.origin,
        issue.input,
      );
    case 'too_small':
      return wordBound(
        issue.inclusive === false ? 'over' : 'at least',
        issue.minimum,
        issue.origin,
        issue.input,
      );
    case 'not_multiple_of':
      return `must be a multiple of ${issue.divisor}, not ${show(issue.input)}`;
    default:
      return undefined;
  }
}

function discriminatorValues(union: unknown, discriminator: unknown): unknown[] | undefined {
  if (typeof discriminator !== 'string') return undefined;
  return [...((union as z.core.$ZodDiscriminatedUnion)._zod.propValues[discriminator] ?? [])];
}

function wordChoice(input: unknown, values: readonly unknown[]): string {
  const names = values.map(String);
  if (input === undefined) return `is required: one of ${names.join(', ')}`;
  const hint = typeof input === 'string' && names.length > 1 ? suggestName(input, names) : '';
  return `must be ${names.length > 1 ? 'one of ' : ''}${names.join(', ')}, not ${show(input)}${hint}`;
}

function wordBound(relation: string, bound: number | bigint, origin: string, input: unknown): string {
  const unit = UNITS[origin];
  if (unit === undefined) return `must be ${relation} ${bound}, not ${show(input)}`;
  return `must have ${relation} ${bound} ${unit}${bound === 1 ? '' : 's'}`;
}

function show(input: unknown): string {
  if (typeof input === 'string') return JSON.stringify(shorten(input, 40));
  if (Array.isArray(input)) return 'a list';
  return typeof input === 'object' && input !== null ? 'an object' : String(input);
}
