import { compile } from '#compile';
import { z } from 'zod';

/** Compiling the commands of `tactics` takes 30 ms and makes each check eight times quicker, so only use repays it. */
export const USES_BEFORE_COMPILING = 1000;

const known = new WeakMap<z.ZodType, { uses: number; schema: z.ZodType }>();

/** The same schema, which zod compiles once it is in steady use, unless it may not generate code. */
export function quickened<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  let entry = known.get(schema);
  if (!entry) known.set(schema, (entry = { uses: 0, schema }));
  if (++entry.uses === USES_BEFORE_COMPILING && !z.config().jitless && isOwnSchema(schema)) {
    entry.schema = compile(schema);
  }
  return entry.schema as z.ZodType<Value>;
}

/** A ruleset may bring another release of zod, whose schemas this one's compiler could misread. */
export function isOwnSchema(schema: z.ZodType): boolean {
  return schema._zod.version === z.core.version;
}
