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

function anyRuleset(part: string, schemaOf: (ruleset: Ruleset) => z.ZodType): z.ZodType {
  const named = INSTALLED_RULESETS.current.map((ruleset) => {
    const [schema, id] = [schemaOf(ruleset), componentName(ruleset.id, part)];
    return schema.meta()?.id === id ? schema : schema.meta({ id });
  });
  return z.union(named).meta({ id: `Battle${part}` });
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

export const battleEventSchema = z
  .union([
    ...inEnvelopes(envelopeSchema, lifecycleEventSchema.options),
    ...INSTALLED_RULESETS.current.flatMap(({ id, schemas }) =>
      inEnvelopes(envelopeSchema, schemas.event.options, componentName(id, '')),
    ),
  ])
  .meta({ id: 'BattleEvent' });

const commandOptions = { expectedVersion: z.int().min(0).optional(), entropy: idSchema.optional() };
export const commandRequestSchema = z
  .union(
    [
      autoSchema,
      abortSchema,
      ...INSTALLED_RULESETS.current.flatMap(({ schemas }) => schemas.command.options),
    ].map((command: z.ZodObject) =>
      command
        .safeExtend(commandOptions)
        .meta({ title: typeOfOption(command), description: command.description }),
    ),
  )
  .meta({ id: 'CommandRequest' });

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
