import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { suggestName } from '@skald/engine';
import type { ShapeProblem } from '@skald/engine';
import { plainToInstance } from 'class-transformer';
import { validateSync } from 'class-validator';
import { isObject } from './fields';
import { invalidRequest } from './problem';

/** The base of a DTO that does not know all its fields. It is handed the others, which otherwise are refused. */
export abstract class OpenDto {
  others: Record<string, unknown> = {};
}

/**
 * Checks bodies and queries against their DTO classes. Nest's own pipe copies a body deeply through class-transformer,
 * which is slow on a large set-up and trips on a field named `constructor`.
 */
export class DtoPipe implements PipeTransform {
  private readonly fields = new Map<Type, string[]>();

  transform(input: unknown, { type, metatype, data }: ArgumentMetadata): unknown {
    if ((type !== 'body' && type !== 'query') || data !== undefined || !metatype?.name.endsWith('Dto')) {
      return input;
    }
    const given = input === undefined ? {} : input;
    if (!isObject(given)) throw invalidRequest([{ path: [], message: 'the body must be a JSON object' }]);

    const Dto = metatype as Type<object>;
    const fields = this.fieldsOf(Dto);
    const known: Record<string, unknown> = {};
    const others: Record<string, unknown> = {};
    for (const name of Object.keys(given)) {
      if (fields.includes(name)) known[name] = given[name];
      else if (type === 'body' || name !== 'token') others[name] = given[name];
    }

    const dto = type === 'query' ? plainToInstance(Dto, known) : Object.assign(new Dto(), known);
    const problems: ShapeProblem[] = validateSync(dto).map(({ property, constraints = {} }) => ({
      path: [property],
      message: Object.values(constraints).join(', and '),
    }));
    if (dto instanceof OpenDto) dto.others = others;
    else for (const name of Object.keys(others)) problems.push(unknownField(name, fields));
    if (problems.length > 0) throw invalidRequest(problems);
    return dto;
  }

  private fieldsOf(Dto: Type<object>): string[] {
    let fields = this.fields.get(Dto);
    if (!fields) {
      fields = Object.keys(new Dto()).filter((name) => name !== 'others');
      this.fields.set(Dto, fields);
    }
    return fields;
  }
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
