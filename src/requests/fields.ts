import { applyDecorators } from '@nestjs/common';
import type { Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { LIMITS, PRINTABLE_ASCII } from '@skald/engine';
import type { Rulesets } from '@skald/engine';
import { Transform } from 'class-transformer';
import { IsIn, IsInt, IsISO8601, Matches, Max, MaxLength, Min, ValidateIf } from 'class-validator';
import type { ValidationOptions } from 'class-validator';
import { invalidField } from './rejection';

// Each decorator here declares a field once, for both class-validator and the OpenAPI document.

export const MAX_PAGE = 1000;

export interface FieldOptions {
  readonly description?: string;
  readonly required?: boolean;
}

const FIELD = Symbol('field');

/** What `Field` was told of a DTO's field. */
export function declarationOf(type: Type<object>, name: string): FieldOptions & { schema: object } {
  return Reflect.getMetadata(FIELD, type.prototype as object, name) as FieldOptions & { schema: object };
}

/** Whichever of the `checks` fails, the field is said to have to be `requirement`. */
export function Field(
  { description, required = false }: FieldOptions,
  schema: object,
  requirement: string,
  checks: (wording: ValidationOptions) => PropertyDecorator[],
): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ ...schema, description, required }),
    Reflect.metadata(FIELD, { schema, description, required }),
    // `IsOptional` would let null through too.
    ValidateIf((_, value) => required || value !== undefined),
    ...checks({ message: ({ value }) => (value === undefined ? 'is required' : `must be ${requirement}`) }),
  );
}

/** `inText` is for queries and settings, where a number arrives as its digits. */
export function WholeNumber(
  options: FieldOptions & { min: number; max?: number; inText?: boolean },
): PropertyDecorator {
  const { min, max = 2 ** 31 - 1 } = options;
  const field = Field(
    options,
    { type: 'integer', minimum: min, maximum: max },
    `a whole number from ${min} to ${max}`,
    (wording) => [IsInt(wording), Min(min, wording), Max(max, wording)],
  );
  const fromDigits = Transform(({ value }: { value: unknown }) =>
    /^-?\d+$/.test(String(value)) ? Number(value) : value,
  );
  return options.inText ? applyDecorators(field, fromDigits) : field;
}

export function PageLimit(): PropertyDecorator {
  return WholeNumber({ min: 1, max: MAX_PAGE, inText: true, description: 'The most to return' });
}

export function isId(value: unknown): value is string {
  return typeof value === 'string' && value.length <= LIMITS.idLength && PRINTABLE_ASCII.test(value);
}

export const ID_REQUIREMENT = `1 to ${LIMITS.idLength} printable ASCII characters`;

export function Id(options: FieldOptions = {}): PropertyDecorator {
  return Field(
    options,
    { type: 'string', maxLength: LIMITS.idLength, pattern: PRINTABLE_ASCII.source },
    ID_REQUIREMENT,
    (wording) => [Matches(PRINTABLE_ASCII, wording), MaxLength(LIMITS.idLength, wording)],
  );
}

export function Text(options: FieldOptions & { min?: number; max: number }): PropertyDecorator {
  const { min = 0, max } = options;
  // `Length` counts a surrogate pair as one, and the rules' own limits count it as two.
  const length = new RegExp(`^[^]{${min},${max}}$`);
  return Field(
    options,
    { type: 'string', minLength: min, maxLength: max },
    `text of ${min} to ${max} characters`,
    (wording) => [Matches(length, wording)],
  );
}

const MAX_SEARCH = 100;

/** For a query, whose text has not been checked as a body's is. */
export function Search(description: string): PropertyDecorator {
  return Field(
    { description },
    { type: 'string', minLength: 1, maxLength: MAX_SEARCH },
    `text of 1 to ${MAX_SEARCH} characters`,
    (wording) => [Matches(new RegExp(`^[^\\0\\p{Surrogate}]{1,${MAX_SEARCH}}$`, 'u'), wording)],
  );
}

export function Hash(options: FieldOptions = {}): PropertyDecorator {
  const hash = /^[0-9a-f]{64}$/;
  return Field(options, { type: 'string', pattern: hash.source }, '64 lower-case hex digits', (wording) => [
    Matches(hash, wording),
  ]);
}

/** Goes beside a `contentHash`. Which there are is not known until the server starts, so the handler checks it. */
export function RulebookId(use: string): PropertyDecorator {
  return Id({ description: `${use}. \`GET /v1/rulesets\` lists the rulebooks` });
}

export function OneOf(choices: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  return Field(options, { type: 'string', enum: choices }, `one of ${choices.join(', ')}`, (wording) => [
    IsIn(choices, wording),
  ]);
}

/** For a query, where it arrives as a word. */
export function TrueOrFalse(description: string): PropertyDecorator {
  return OneOf(['true', 'false'], { description });
}

/** Stands for the ids of the loaded rulesets in the OpenAPI document, which lists them when it is built. */
export const RULESET_ID = { type: 'string', 'x-choices': 'rulesets' };

/** Which ids there are is not known until the server starts, so the handler checks it, with `requireRulesetId`. */
export function RulesetId(): PropertyDecorator {
  return Field({}, RULESET_ID, 'the id of a ruleset', () => []);
}

export function requireRulesetId({ ids }: Rulesets, id: string | undefined): void {
  if (id !== undefined && !ids.includes(id)) {
    throw invalidField('ruleset', `must be one of ${ids.join(', ')}`);
  }
}

/** A date, or a time with its zone. A time without one would mean something else on each server. */
export function Time(options: FieldOptions = {}): PropertyDecorator {
  const form = /^\d{4}-\d\d-\d\d(T((?!24)\d\d:\d\d(:\d\d(\.\d+)?)?|24:00(:00(\.0+)?)?)(Z|[+-]\d\d:\d\d))?$/;
  // Not as an `example`, which the page at /docs would fill in, and so filter everything out.
  const description = `${options.description ?? 'A time'}, such as \`2030-01-31\` or \`2030-01-31T18:00:00Z\``;
  return Field(
    { ...options, description },
    { type: 'string' },
    'an ISO 8601 date, or a time with its zone such as 2030-01-31T18:00:00Z (write + as %2B)',
    (wording) => [Matches(form, wording), IsISO8601({ strict: true }, wording)],
  );
}

/** For the end of a range, where a date takes in its whole day. */
export function lastMomentOf(time: string): number {
  return Date.parse(time.includes('T') ? time : `${time}T23:59:59.999Z`);
}

export const EVENT_TYPE = '[A-Z][A-Za-z]{0,63}';
export const MAX_EVENT_TYPES = 32;

export function EventTypes(): PropertyDecorator {
  const form = new RegExp(`^${EVENT_TYPE}(,${EVENT_TYPE}){0,${MAX_EVENT_TYPES - 1}}$`);
  return Field(
    { description: 'Only events of this type, or of these, separated by commas' },
    { type: 'string', pattern: form.source },
    'event types in PascalCase, such as DamageDealt, separated by commas',
    (wording) => [Matches(form, wording)],
  );
}

export function Cursor(form: RegExp): PropertyDecorator {
  return Field(
    { description: 'The `next` of the page before' },
    { type: 'string' },
    'the `next` of an earlier page',
    (wording) => [Matches(form, wording)],
  );
}
