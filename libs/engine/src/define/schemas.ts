import { z } from 'zod';
import {
  battleStateSchema,
  battleStatisticsSchema,
  contentIdSchema,
  controllerSchema,
  copyOf,
  deepFreeze,
  eventSchema,
  idSchema,
} from '../rules';
import type { ContentFormat, RulesetSchemas, ShippedWith } from '../rules';
import type { AnyDefinition, AnyTypes } from './definition';

const DEFAULT_TEAMS = ['red', 'blue'];

/** Games keep things in objects by team id, where this one would not be a key like any other. */
const teamIdSchema = idSchema.refine((id) => id !== '__proto__', 'cannot be the id of a team');

const sentFor = idSchema
  .optional()
  .describe("The team that acts. By default the seat's, or else the one that owes a decision");

const oddsSchema = z.object({
  outcomes: z.array(
    z.object({
      chance: z.number(),
      events: z.array(z.object({ type: z.string(), data: z.looseObject({}) })),
    }),
  ),
});

export function schemasOf(definition: AnyDefinition): RulesetSchemas<AnyTypes> {
  const commands = Object.entries(definition.commands).map(([type, { body }]) =>
    z.strictObject({ type: z.literal(type), teamId: sentFor, ...body }),
  );
  const concede = z
    .strictObject({ type: z.literal('concede'), teamId: sentFor })
    .describe('The team gives up.');
  const events = Object.entries(definition.events).map(([type, { data }]) =>
    z.object({ type: z.literal(type), data: z.object(data) }),
  );
  const setup = setupSchemaOf(definition);
  return {
    setupRequest: setup,
    setup,
    command: z.discriminatedUnion('type', [concede, ...commands]),
    event: z.discriminatedUnion('type', [
      eventSchema('TurnStarted', "A team's turn starts.", { teamId: z.string(), round: z.int() }),
      eventSchema('SharedTurnStarted', 'A turn starts in which several teams decide at once.', {
        teamIds: z.array(z.string()),
        round: z.int(),
      }),
      eventSchema('TeamsAsked', 'Within a turn, the battle now waits for these teams.', {
        teamIds: z.array(z.string()),
      }),
      eventSchema('TeamDecided', 'A team that was waited for owes nothing more.', { teamId: z.string() }),
      eventSchema('TurnResumed', 'The replies are in, and the turn goes back to its owner.', {
        teamId: z.string(),
      }),
      eventSchema('TeamConceded', 'A team gives up.', { teamId: z.string() }),
      eventSchema('TeamEliminated', 'A team is out.', { teamId: z.string() }),
      ...events,
    ]),
    state: battleStateSchema
      .extend({
        teams: z.array(z.object({ id: z.string(), controller: controllerSchema, isOut: z.boolean() })),
      })
      .loose(),
    targets: z.object({}),
    examination: z.looseObject({}),
    statistics: battleStatisticsSchema,
    odds: oddsSchema,
  };
}

function setupSchemaOf({
  teams = DEFAULT_TEAMS,
  setup,
  teamSetup,
}: AnyDefinition): z.ZodType<AnyTypes['setup']> {
  const { min, max } = 'min' in teams ? teams : { min: teams.length, max: teams.length };
  const ids = 'min' in teams ? Array.from({ length: min }, (_, index) => `team-${index + 1}`) : teams;
  const team = z.strictObject({
    id: teamIdSchema,
    controller: controllerSchema.default('client'),
    ...teamSetup,
  });
  return z.strictObject({
    teams: z
      .array(team)
      .min(min)
      .max(max)
      .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'must have different ids')
      .prefault(ids.map((id) => ({ id }))),
    ...setup,
  });
}

/** Each kind has a file of its name. The entries of the definition are the first layer of it. */
export function contentOf({ content = {} }: AnyDefinition): Required<Pick<ShippedWith, 'content'>> & {
  contentFormat: ContentFormat<AnyTypes['definitions'], AnyTypes['content']>;
} {
  const kinds = Object.entries(content).map(([name, { fields, entries }]) => ({
    name,
    file: `${name.replace(/[A-Z]/g, '-$&').toLowerCase()}.json`,
    entry: z.strictObject({ id: contentIdSchema, ...fields }),
    entries,
  }));
  return {
    content: Object.fromEntries(kinds.map(({ name, file, entries }) => [file, { [name]: entries }])),
    contentFormat: {
      version: 1,
      kinds: Object.fromEntries(
        kinds.map(({ name, file, entry }) => [name, { files: [file], idField: 'id', entry }]),
      ),
      resolve: (definitions) => definitions,
      compile: (definitions) =>
        Object.fromEntries(
          Object.entries(definitions).map(([name, entries]) => [
            name,
            new Map(entries.map((one) => [one.id, deepFreeze(copyOf(one))])),
          ]),
        ),
    },
  };
}
