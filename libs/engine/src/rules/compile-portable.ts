import type { z } from 'zod';

/** `#compile` anywhere else. A page checks few commands, and is spared the download of zod's compiler. */
export function compile(schema: z.ZodType): z.ZodType {
  return schema;
}
