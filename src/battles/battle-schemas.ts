import {
  abortSchema,
  autoSchema,
  envelopeSchema,
  hashSchema,
  idSchema,
  lifecycleEventSchema,
  typeOfOption,
} from '@skald/engine';
import type { Ruleset, Rulesets } from '@skald/engine';
import { z } from 'zod';
import { anyOf, componentName, inEnvelopes } from '../http/documented';
import { stallSchema } from './stalls/stall';

export type BattleComponents = Readonly<
  Record<'event' | 'command' | 'answer', z.ZodType> & { all: readonly z.ZodType[] }
>;

const botsPending = z.boolean().describe('Bots are still playing, in the background');

function withOptions(command: z.ZodObject): z.ZodType {
  const options = {
    expectedVersion: z.int().min(0).optional(),
    expectedTurn: z.int().min(0).optional(),
    entropy: idSchema.optional(),
  };
  return command.safeExtend(options).meta({ description: command.description });
}

/** The shapes of the battle routes, for the OpenAPI document. Each is a union over the loaded rulesets. */
export function battleComponents({ current }: Rulesets): BattleComponents {
  const anyRuleset = (
    part: string,
    schemaOf: (ruleset: Ruleset) => z.ZodType,
    id = `Battle${part}`,
  ): z.ZodType =>
    anyOf(
      id,
      current.map((ruleset) => {
        const [schema, name] = [schemaOf(ruleset), componentName(ruleset.id, part)];
        return schema.meta()?.id === name ? schema : schema.meta({ id: name });
      }),
    );
  const state = anyRuleset('State', ({ schemas }) => schemas.state);
  const lifecycleEvents = inEnvelopes(envelopeSchema, lifecycleEventSchema.options);
  const event = anyRuleset('Event', ({ id, schemas }) =>
    z.union([
      ...lifecycleEvents,
      ...inEnvelopes(envelopeSchema, schemas.event.options, componentName(id, '')),
    ]),
  );
  const kernelCommands = [autoSchema, abortSchema].map((command) =>
    withOptions(command).meta({ id: componentName(typeOfOption(command), 'CommandRequest') }),
  );
  const command = anyRuleset(
    'CommandRequest',
    ({ schemas }) => z.union([...kernelCommands, ...schemas.command.options.map(withOptions)]),
    'CommandRequest',
  );
  const answer = z
    .object({ version: z.int(), hash: hashSchema, botsPending, events: z.array(event) })
    .meta({ id: 'CommandAnswer' });

  const all = [
    anyRuleset('SetupRequest', ({ schemas }) => schemas.setupRequest),
    anyRuleset('Examination', ({ schemas }) => schemas.examination),
    anyRuleset('Statistics', ({ schemas }) => schemas.statistics),
    command,
    z
      .object({
        battleId: z.string(),
        version: z.int(),
        practice: z.boolean(),
        botsPending,
        seats: z.record(z.string(), z.string()).describe('The token of each team that a client controls'),
        spectatorToken: z.string(),
        state,
      })
      .meta({ id: 'CreatedBattle' }),
    answer,
    z
      .object({
        battleId: z.string(),
        ruleset: z.string(),
        rulesVersion: z.int(),
        practice: z.boolean(),
        metadata: z.record(z.string(), z.string()),
        contentHash: hashSchema,
        fork: z.object({ parentId: z.string(), parentVersion: z.int() }).nullable(),
        version: z.int(),
        hash: hashSchema,
        view: z
          .string()
          .optional()
          .describe("In a battle with secrets, whose `state` this is: a team's id, `spectators` or `all`"),
        waitingFor: z.array(z.string()).describe('The teams that owe a decision'),
        turnDeadline: z
          .string()
          .nullable()
          .describe("When the bot will play for a client: the seat's own deadline, or else the soonest"),
        deadlines: z
          .record(z.string(), z.string())
          .optional()
          .describe("Each waiting team's, in a turn that several teams have a part in"),
        lootDeadline: z.string().nullable().describe('When a battle that has ended will be closed'),
        stalled: stallSchema.optional(),
        state,
      })
      .meta({ id: 'Battle' }),
    z
      .object({
        version: z.int().describe('The version that the actions are legal at'),
        actions: z.array(anyRuleset('Command', ({ schemas }) => schemas.command)),
        targets: anyRuleset('Targets', ({ schemas }) => schemas.targets).optional(),
      })
      .meta({ id: 'Actions' }),
    z
      .object({ events: z.array(event), next: z.int().nullable().describe('The next `after`') })
      .meta({ id: 'EventPage' }),
  ];
  return { event, command, answer, all };
}
