import { z } from 'zod';

/** Work that the server owes a battle, and cannot do. */
export interface Stall {
  /** A `turn` is a bot's or the timer's. */
  readonly work: 'turn' | 'rewards';
  /** As a request that failed in the same way would get. */
  readonly code: string;
  readonly detail: string;
  readonly since: string;
  readonly failures: number;
  readonly retryAt: string;
}

export const stallSchema: z.ZodType<Stall> = z
  .object({
    work: z.enum(['turn', 'rewards']).describe("A `turn` is a bot's or the timer's"),
    code: z.string().describe('As a request that failed in the same way would get'),
    detail: z.string(),
    since: z.string(),
    failures: z.int(),
    retryAt: z.string(),
  })
  .meta({ id: 'Stall', description: 'Work that the server owes this battle, and cannot do' });
