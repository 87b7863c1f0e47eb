import { z } from 'zod';

/** `#compile` where there is Node. */
export function compile(schema: z.ZodType): z.ZodType {
  return z.compile(schema);
}
