import { z } from 'zod';
import type { Effect } from './traits';
import { KINDS, STEPS } from './vocabulary';

export const ruleNotesSchema = z
  .array(
    z
      .object({
        rule: z.string(),
        step: z.enum(STEPS),
        kind: z.enum(KINDS),
        value: z.int().optional().describe('How much it gave: attacks, hits, wounds, AP, inches or a factor'),
      })
      .meta({ id: 'WargameRuleNote' }),
  )
  .describe('The rules that acted, beyond those named in `modifiers`');
export type RuleNote = z.infer<typeof ruleNotesSchema>[number];

export const modifiersSchema = z.array(
  z
    .object({ source: z.string().describe('A rule, or a cause such as `cover`'), value: z.int() })
    .meta({ id: 'WargameModifier' }),
);
export type Modifier = z.infer<typeof modifiersSchema>[number];

export function noteOf({ rule, step, kind, value: own }: Effect, value = own): RuleNote {
  return value === 0 ? { rule, step, kind } : { rule, step, kind, value };
}

export function notesOf(...effects: (Effect | undefined)[]): RuleNote[] {
  return effects.filter((effect) => effect !== undefined).map((effect) => noteOf(effect));
}

export function modifierOf({ rule, value }: Effect): Modifier {
  return { source: rule, value };
}
