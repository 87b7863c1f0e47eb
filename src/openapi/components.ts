import { z } from 'zod';
import { COMPONENT_PREFIX } from '../http/documented';
import { withDiscriminators } from './discriminators';
import type { Components } from './discriminators';

/**
 * Gives each schema's `id` to it alone. A ruleset may use a name that another does, or bring a copy of Skald whose
 * schemas have the same names as this one's.
 */
class UniqueNames extends z.core.$ZodRegistry<z.core.GlobalMeta> {
  private readonly names = new Map<z.core.$ZodType, string>();
  private readonly taken = new Set<string>();

  override get(schema: z.core.$ZodType): z.core.GlobalMeta | undefined {
    const meta = z.globalRegistry.get(schema);
    if (meta?.id === undefined) return meta;
    let id = this.names.get(schema);
    for (let count = 1; id === undefined; count++) {
      const name = count === 1 ? meta.id : `${meta.id}${count}`;
      if (!this.taken.has(name)) id = name;
    }
    this.names.set(schema, id);
    this.taken.add(id);
    return { ...meta, id };
  }
}

/** These schemas, and all the named ones inside them, as the document's components. */
export function componentSchemas(schemas: readonly z.ZodType[]): Components {
  const metadata = new UniqueNames();
  // Routes refer to these by name, so they have the first claim.
  for (const schema of schemas) metadata.get(schema);
  // As inputs, objects stay open to fields that a later version adds, unless they are strict.
  const options = { io: 'input', unrepresentable: 'any', metadata, override: tidy } as const;
  const { $defs = {} } = z.toJSONSchema(z.union(schemas), options);
  return withDiscriminators(
    JSON.parse(JSON.stringify($defs).replaceAll('"#/$defs/', `"${COMPONENT_PREFIX}`)) as Components,
  );
}

function tidy({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  // Some generators take only this spelling for "or null".
  if (jsonSchema.anyOf?.length === 2 && jsonSchema.anyOf[1]?.type === 'null') {
    jsonSchema.oneOf = jsonSchema.anyOf;
    delete jsonSchema.anyOf;
  }
}
