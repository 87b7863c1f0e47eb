import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { comboProgressSchema } from '../battle/state';

const combo = { actorId: z.string(), comboId: z.string() };
const steps = { step: z.int(), totalSteps: z.int() };

export const comboEvents = [
  eventSchema('ComboStarted', 'An ability was the first step of a combo.', {
    ...combo,
    ...comboProgressSchema.shape,
  }),
  eventSchema('ComboProgressed', 'An ability was a middle step.', { ...combo, ...comboProgressSchema.shape }),
  eventSchema('ComboCompleted', "An ability is the last step. It comes before that ability's effects.", {
    ...combo,
    ...steps,
  }),
  eventSchema('ComboAged', "A combo's window shrinks at its user's turn start.", {
    ...combo,
    windowRemaining: z.int(),
  }),
  eventSchema('ComboFailed', 'Progress is lost.', {
    ...combo,
    ...steps,
    reason: z.enum([
      'window-expired',
      'target-lost',
      'defeated',
      'fled',
      'conceded',
      'battle-ended',
      'restarted',
    ]),
  }),
] as const;
