import type { Type } from '@nestjs/common';
import { isObject, suggestName } from '@skald/engine';
import type { ShapeProblem } from '@skald/engine';
import { plainToInstance } from 'class-transformer';
import { validateSync } from 'class-validator';
import { isSurelyValid } from './quick-check';
import { invalidRequest } from './rejection';

/** The base of a DTO that does not know all its fields. It is handed the others, which otherwise are refused. */
export abstract class OpenDto {
  others: Record<string, unknown> = {};
}

const fieldsOfDto = new Map<Type, string[]>();

/**
 * Checks a body or a query against its DTO class. Nest's own pipe copies a body deeply through class-transformer,
 * which is slow on a large set-up and trips on a field named `constructor`.
 */
export function readDto<Dto extends object>(
  type: Type<Dto>,
  source: 'body' | 'query',
  given: unknown = {},
): Dto {
  if (!isObject(given)) throw invalidRequest([{ path: [], message: 'the body must be a JSON object' }]);
  const fields = fieldsOf(type);
  const known: Record<string, unknown> = {};
  const others: Record<string, unknown> = {};
  for (const name of Object.keys(given)) {
    if (fields.includes(name)) known[name] = given[name];
    else if (source === 'body' || name !== 'token') others[name] = given[name];
  }

  const dto = source === 'query' ? plainToInstance(type, known) : Object.assign(new type(), known);
  const problems = problemsOf(dto);
  if (dto instanceof OpenDto) dto.others = others;
  else for (const name of Object.keys(others)) problems.push(unknownField(name, fields));
  if (problems.length > 0) throw invalidRequest(problems);
  return dto;
}

export function problemsOf(dto: object): ShapeProblem[] {
  if (isSurelyValid(dto)) return [];
  return validateSync(dto, { stopAtFirstError: true }).map(({ property, constraints = {} }) => ({
    path: [property],
    message: Object.values(constraints).join(', and '),
  }));
}

export function fieldsOf(type: Type<object>): string[] {
  let fields = fieldsOfDto.get(type);
  if (!fields) {
    fields = Object.keys(new type()).filter((name) => name !== 'others');
    fieldsOfDto.set(type, fields);
  }
  return fields;
}

export function unknownField(name: string, fields: readonly string[]): ShapeProblem {
  return {
    path: [name],
    // Lazily, since a body can hold a hundred thousand unknown fields and only the first few are shown.
    get message(): string {
      return `is not a known field${suggestName(name, fields)}`;
    },
  };
}
