import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';

const objective = { teamId: z.string(), index: z.int().describe('Its place in `state.objectives`') };

export const objectiveEvents = [
  eventSchema('ObjectiveMet', "A team's side has won.", objective),
  eventSchema(
    'ObjectiveFailed',
    "A team's side has lost someone whom it had to protect, and with that the fight.",
    objective,
  ),
] as const;
