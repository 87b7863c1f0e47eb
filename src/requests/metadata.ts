import type { Type } from '@nestjs/common';
import { ApiQuery } from '@nestjs/swagger';
import { isObject, isStorable, LIMITS } from '@skald/engine';
import { ValidateBy } from 'class-validator';
import { fieldsOf, unknownField } from './dto';
import type { OpenDto } from './dto';
import { Field, isId } from './fields';
import { invalidField, invalidRequest } from './rejection';

const { metadataEntries, metadataLength } = LIMITS;
const PREFIX = 'metadata.';

/** Something that a list is indexed by. */
export interface Tag {
  readonly name: string;
  readonly value: string;
}

export function Metadata(description: string): PropertyDecorator {
  return Field(
    { description },
    {
      type: 'object',
      maxProperties: metadataEntries,
      additionalProperties: { type: 'string', maxLength: metadataLength },
    },
    `an object of at most ${metadataEntries} strings of at most ${metadataLength} characters, with printable ASCII keys`,
    (wording) => [ValidateBy({ name: 'isMetadata', validator: { validate: isMetadata } }, wording)],
  );
}

function isMetadata(value: unknown): boolean {
  const entries = isObject(value) ? Object.entries(value) : undefined;
  return (
    entries !== undefined &&
    entries.length <= metadataEntries &&
    entries.every(([key, text]) => isId(key) && typeof text === 'string' && text.length <= metadataLength)
  );
}

export function metadataTags(metadata: Readonly<Record<string, string>>): Tag[] {
  return Object.entries(metadata).map(([key, value]) => ({ name: PREFIX + key, value }));
}

/** Documents the parameters that `metadataFilterIn` reads. */
export function FiltersByMetadata(what: string): MethodDecorator {
  return ApiQuery({
    name: 'metadata',
    required: false,
    description: `Only ${what} with all of this metadata. Each entry is a parameter of its own: \`metadata.match=42\``,
    style: 'form',
    explode: true,
    schema: {
      type: 'object',
      ...{ propertyNames: { pattern: '^metadata\\.' } },
      additionalProperties: { type: 'string' },
      maxProperties: metadataEntries,
    },
    // The page at /docs fills in the first, and without one makes up names that are refused.
    examples: {
      any: { summary: 'Any metadata', value: {} },
      match: { summary: 'Of one match', value: { 'metadata.match': '42' } },
    },
  });
}

/** A query's parameters named `metadata.<key>`. Any other that its DTO does not know is refused. */
export function metadataFilterIn(query: OpenDto): Tag[] {
  const tags = Object.entries(query.others).map(([name, value]) => {
    if (!name.startsWith(PREFIX) || !isId(name.slice(PREFIX.length))) {
      const fields = fieldsOf(query.constructor as Type<object>);
      throw invalidRequest([unknownField(name, [...fields, `${PREFIX}<key>`])]);
    }
    if (typeof value !== 'string' || !isStorable(value)) throw invalidField(name, 'must be text, given once');
    return { name, value };
  });
  if (tags.length <= metadataEntries) return tags;
  throw invalidField('metadata', `can be filtered by at most ${metadataEntries} keys`);
}
