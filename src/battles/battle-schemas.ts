import {
  abortSchema,
  envelopeSchema,
  hashSchema,
  idSchema,
  lifecycleEventSchema,
  typeOfOption,
} from '@skald/engine';
import type { Ruleset } from '@skald/engine';
import { z } from 'zod';
import { componentName, refTo } from '../openapi/components';
import { INSTALLED_RULESETS } from '../rulesets/installed-rulesets';
import { autoSchema } from './commands/submit-command';

// The shapes of the battle routes, for the OpenAPI document. Each is a union over the installed rulesets.

function anyRuleset(
  part: string,
  schemaOf: (ruleset: Ruleset) => z.ZodType,
  id = `Battle${part}`,
): z.ZodType {
  const named = INSTALLED_RULESETS.current.map((ruleset) => {
    const [schema, name] = [schemaOf(ruleset), componentName(ruleset.id, part)];
    return schema.meta()?.id === name ? schema : schema.meta({ id: name });
  });
  return z.union(named).meta({ id });
}

/** Each event of a union in its envelope, as a component of its own. */
export function inEnvelopes(envelope: z.ZodObject, events: readonly z.ZodObject[], prefix = ''): z.ZodType[] {
  return events.map((event) =>
    envelope
      .extend(event.shape)
      .meta({ id: `${prefix}${typeOfOption(event)}Event`, description: event.description }),
  );
}

const stateSchema = anyRuleset('State', ({ schemas }) => schemas.state);
const commandSchema = anyRuleset('Command', ({ schemas }) => schemas.command);
refTo(anyRuleset('SetupRequest', ({ schemas }) => schemas.setupRequest));

export const examinationSchema = anyRuleset('Examination', ({ schemas }) => schemas.examination);
export const statisticsSchema = anyRuleset('Statistics', ({ schemas }) => schemas.statistics);

const lifecycleEvents = inEnvelopes(envelopeSchema, lifecycleEventSchema.options);
export const battleEventSchema = anyRuleset('Event', ({ id, schemas }) =>
  z.union([...lifecycleEvents, ...inEnvelopes(envelopeSchema, schemas.event.options, componentName(id, ''))]),
);

function withOptions(command: z.ZodObject): z.ZodType {
  const options = { expectedVersion: z.int().min(0).optional(), entropy: idSchema.optional() };
  return command.safeExtend(options).meta({ description: command.description });
}

const kernelCommands = [autoSchema, abortSchema].map((command) =>
  withOptions(command).meta({ id: componentName(typeOfOption(command), 'CommandRequest') }),
);
export const commandRequestSchema = anyRuleset(
  'CommandRequest',
  ({ schemas }) => z.union([...kernelCommands, ...schemas.command.options.map(withOptions)]),
  'CommandRequest',
);

const botsPending = z.boolean().describe('Bots are still playing, in the background');

export const createdBattleSchema = z
  .object({
    battleId: z.string(),
    version: z.int(),
    practice: z.boolean(),
    botsPending,
    seats: z.record(z.string(), z.string()).describe('The token of each team that a client controls'),
    spectatorToken: z.string(),
    state: stateSchema,
  })
  .meta({ id: 'CreatedBattle' });

export const answerSchema = z
  .object({ version: z.int(), hash: hashSchema, botsPending, events: z.array(battleEventSchema) })
  .meta({ id: 'CommandAnswer' });

export const battleViewSchema = z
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
    turnDeadline: z.string().nullable().describe('When the bot will play this turn for its client'),
    state: stateSchema,
  })
  .meta({ id: 'Battle' });

export const actionsSchema = z
  .object({
    version: z.int().describe('The version that the actions are legal at'),
    actions: z.array(commandSchema),
    targets: anyRuleset('Targets', ({ schemas }) => schemas.targets).optional(),
  })
  .meta({ id: 'Actions' });

export const eventPageSchema = z
  .object({ events: z.array(battleEventSchema), next: z.int().nullable().describe('The next `after`') })
  .meta({ id: 'EventPage' });
