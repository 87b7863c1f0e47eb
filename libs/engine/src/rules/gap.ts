import { z } from 'zod';

export const gapSchema = z
  .object({
    unitId: z.string().describe('The unit or combatant that has it'),
    unit: z.string().describe('Its name'),
    rule: z.string().describe('The rule or spell'),
    kind: z
      .enum(['unplayed', 'approximated', 'stand-in', 'uncounted'])
      .describe('`uncounted` is played in battles, but left out of these figures'),
    detail: z.string(),
  })
  .describe('Something that is not played as it is written')
  .meta({ id: 'Gap' });
export type Gap = z.infer<typeof gapSchema>;
