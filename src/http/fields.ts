import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { isStorable, LIMITS, PRINTABLE_ASCII } from '@skald/engine';
import { Transform } from 'class-transformer';
import { isISO8601, ValidateBy } from 'class-validator';

// Each decorator here declares a field once, for both class-validator and the OpenAPI document.

export const MAX_PAGE = 1000;

export interface FieldOptions {
  readonly description?: string;
  readonly required?: boolean;
}

export function Field(
  { description, required = false }: FieldOptions,
  schema: object,
  requirement: string,
  isValid: (value: unknown) => boolean,
): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ ...schema, description, required }),
    ValidateBy({
      name: 'field',
      validator: {
        validate: (value: unknown) => (value === undefined ? !required : isValid(value)),
        defaultMessage: (failure) =>
          failure?.value === undefined ? 'is required' : `must be ${requirement}`,
      },
    }),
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
    (value) => typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max,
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
    isId,
  );
}

export function Text(options: FieldOptions & { min?: number; max: number }): PropertyDecorator {
  const { min = 0, max } = options;
  return Field(
    options,
    { type: 'string', minLength: min, maxLength: max },
    `text of ${min} to ${max} characters`,
    (value) => typeof value === 'string' && value.length >= min && value.length <= max && isStorable(value),
  );
}

export function Hash(options: FieldOptions = {}): PropertyDecorator {
  const hash = /^[0-9a-f]{64}$/;
  const isHash = (value: unknown): boolean => typeof value === 'string' && hash.test(value);
  return Field(options, { type: 'string', pattern: hash.source }, '64 lower-case hex digits', isHash);
}

export function OneOf(choices: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  const isChoice = (value: unknown): boolean => choices.includes(value as string);
  return Field(options, { type: 'string', enum: choices }, `one of ${choices.join(', ')}`, isChoice);
}

/** A date, or a time with its zone. A time without one would mean something else on each server. */
export function Time(options: FieldOptions = {}): PropertyDecorator {
  const form = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;
  return Field(
    options,
    { type: 'string', example: '2030-01-31T18:00:00Z' },
    'an ISO 8601 date, or a time with its zone such as 2030-01-31T18:00:00Z (write + as %2B)',
    (value) =>
      typeof value === 'string' &&
      form.test(value) &&
      isISO8601(value, { strict: true }) &&
      !isNaN(Date.parse(value)),
  );
}

/** For the end of a range, where a date takes in its whole day. */
export function lastMomentOf(time: string): number {
  return Date.parse(time.includes('T') ? time : `${time}T23:59:59.999Z`);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function EventTypes(): PropertyDecorator {
  const form = /^[A-Z][A-Za-z]{0,63}(,[A-Z][A-Za-z]{0,63}){0,31}$/;
  return Field(
    { description: 'Only events of this type, or of these, separated by commas' },
    { type: 'string', pattern: form.source },
    'event types in PascalCase, such as DamageDealt, separated by commas',
    (value) => typeof value === 'string' && form.test(value),
  );
}

export function Cursor(form: RegExp): PropertyDecorator {
  const isCursor = (value: unknown): boolean => typeof value === 'string' && form.test(value);
  return Field(
    { description: 'The `next` of the page before' },
    { type: 'string' },
    'the `next` of an earlier page',
    isCursor,
  );
}
