import { z } from 'zod';

const checkSchema = z
  .object({
    name: z.enum(['chain', 'content', 'seed', 're-execution', 'signatures', 'receipt', 'seen', 'store']),
    status: z.enum(['passed', 'failed', 'skipped']),
    detail: z.string(),
    version: z.int().optional().describe('Where it failed'),
  })
  .meta({ id: 'VerificationCheck' });
export type Check = z.infer<typeof checkSchema>;

export const verificationSchema = z
  .object({
    ok: z.boolean().describe('No check failed'),
    checks: z.array(checkSchema),
    signerChecked: z.boolean().describe('A trusted key vouches for the log up to its last event'),
    inheritedEvents: z
      .int()
      .optional()
      .describe("In a fork, how many of the first events are its parent's. Their rolls were not checked"),
    firstBadVersion: z.int().optional(),
    reason: z.string().optional(),
  })
  .meta({ id: 'Verification' });
export type Verification = z.infer<typeof verificationSchema>;

export interface Fault {
  readonly version?: number;
  readonly detail: string;
}

export function passed(name: Check['name'], detail: string): Check {
  return { name, status: 'passed', detail };
}

export function skipped(name: Check['name'], detail: string): Check {
  return { name, status: 'skipped', detail };
}

export function failed(name: Check['name'], fault: Fault): Check {
  return { name, status: 'failed', ...fault };
}

/** The verdict of all the checks. Of two faults at one version, the earlier check gives the reason. */
export function conclude(checks: Check[], signerChecked: boolean): Verification {
  const [first] = checks
    .filter(({ status }) => status === 'failed')
    .sort((a, b) => (a.version ?? Number.MAX_SAFE_INTEGER) - (b.version ?? Number.MAX_SAFE_INTEGER));
  if (!first) return { ok: true, checks, signerChecked };
  const where = first.version === undefined ? {} : { firstBadVersion: first.version };
  return { ok: false, checks, signerChecked: false, ...where, reason: first.detail };
}
