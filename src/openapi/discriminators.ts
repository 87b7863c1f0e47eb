import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { COMPONENT_PREFIX, componentName } from '../http/documented';

type Schema = z.core.JSONSchema.JSONSchema;
export type Components = Record<string, Schema>;

/** Rewrites each union that is told apart by `type` as generators need it: flat, with one named schema for each type. */
export function withDiscriminators(components: Components): Components {
  const all = { ...components };
  const follow = (schema: Schema): Schema => all[nameIn(schema)] ?? schema;
  const add = (name: string, schema: Schema): string => {
    if (name in all && !isDeepStrictEqual(all[name], schema)) {
      throw new Error(`Two schemas are named ${name}`);
    }
    all[name] = schema;
    return COMPONENT_PREFIX + name;
  };

  /** The type and the reference of each member, through any unions inside it. Undefined when one has no type. */
  const membersOf = (name: string): [type: string, ref: string][] | undefined => {
    const { oneOf, anyOf = oneOf } = components[name] ?? {};
    const members = anyOf?.map((member): [string, string][] | undefined => {
      const type = typeOf(follow(member));
      if (type === undefined) return membersOf(nameIn(member));
      return [[type, member.$ref ?? add(componentName(type, name), member)]];
    });
    return members?.every((found) => found !== undefined) ? members.flat() : undefined;
  };

  for (const [name, { oneOf, anyOf, ...own }] of Object.entries(components)) {
    const members = membersOf(name);
    if (!members) continue;
    const mapping = new Map<string, string>();
    for (const [type, $ref] of members) {
      const namesakes = [...new Set(members.filter(([other]) => other === type).map(([, ref]) => ref))];
      const variants = namesakes.map((ref) => ({ $ref: ref }));
      // Two rulesets may use one name. The fields of both are spelled out, for generators that pass over `anyOf`, and
      // the `allOf` keeps others from reading those fields as a third alternative.
      const shared = (): string =>
        add(componentName(type, name), { ...merged(variants.map(follow)), allOf: [{ anyOf: variants }] });
      mapping.set(type, variants.length === 1 ? $ref : shared());
    }
    all[name] = {
      ...own,
      oneOf: [...mapping.values()].map(($ref) => ({ $ref })),
      discriminator: { propertyName: 'type', mapping: Object.fromEntries(mapping) },
    };
  }
  return all;
}

/**
 * NSwag reads a reference to a `oneOf` as one to its first member, and its C# then does not compile. Inside an `anyOf`
 * the reference means the same, and NSwag makes an open object of it.
 */
export function withUnionsWrapped<Document>(document: Document, components: Components): Document {
  return JSON.parse(JSON.stringify(document), (_, value: Schema | null) => {
    if (typeof value?.$ref !== 'string' || !components[nameIn(value)]?.discriminator) return value;
    const { $ref, ...own } = value;
    return { ...own, type: 'object', anyOf: [{ $ref }] };
  }) as Document;
}

/** A schema that takes all that any of these does. */
function merged(schemas: readonly Schema[]): Schema {
  const [first = {}] = schemas;
  if (schemas.every((schema) => isDeepStrictEqual(schema, first))) return first;
  if (!schemas.every(({ properties }) => properties)) return { anyOf: [...schemas] };
  const fields = new Set(schemas.flatMap(({ properties = {} }) => Object.keys(properties)));
  const versionsOf = (field: string): Schema[] =>
    schemas.map(({ properties }) => properties?.[field]).filter((schema) => typeof schema === 'object');
  return {
    type: 'object',
    properties: Object.fromEntries([...fields].map((field) => [field, merged(versionsOf(field))])),
    required: [...fields].filter((field) => schemas.every(({ required }) => required?.includes(field))),
  };
}

function nameIn({ $ref = '' }: Schema): string {
  return $ref.slice(COMPONENT_PREFIX.length);
}

function typeOf({ properties }: Schema): string | undefined {
  const tag = typeof properties?.type === 'object' ? properties.type.const : undefined;
  return typeof tag === 'string' ? tag : undefined;
}
