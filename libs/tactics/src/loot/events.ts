import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { chanceRollSchema } from '../battle/rolls';
import { belongingsSchema } from '../items/belongings';

const drop = {
  combatantId: z.string().describe('The defeated monster'),
  rolls: z
    .array(z.object({ id: z.string().describe('A currency or an item'), ...chanceRollSchema.shape }))
    .describe('One for each drop that was not certain'),
};
const hero = { combatantId: z.string(), characterId: z.string().optional() };

export const lootEvents = [
  eventSchema('LootDropped', 'Loot now lies there for a team.', {
    ...drop,
    teamId: z.string(),
    ...belongingsSchema.shape,
  }),
  eventSchema('NothingDropped', 'Every roll of a loot table failed.', drop),
  eventSchema('LootCollected', 'A hero takes loot.', {
    ...hero,
    fromTeamId: z.string().describe('The team that it lay there for'),
    ...belongingsSchema.shape,
  }),
  eventSchema('LootAbandoned', 'A team gives up what it has not collected.', { teamId: z.string() }),
  eventSchema('ExperienceAwarded', "A hero's share of the monsters just defeated.", {
    ...hero,
    amount: z.int(),
  }),
] as const;
