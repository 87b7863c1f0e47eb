import { z } from 'zod';
import { checkShape, idSchema, isLifecycleType, rulesetIdSchema, summariseProblems } from '../rules';
import { TURN_EVENTS } from './turn-events';

const rule = z.custom((value) => typeof value === 'function', 'must be a function');
const field = z.custom((value) => value instanceof z.ZodType, 'must be a zod schema, such as z.string()');

function named(form: RegExp, wording: string, isTaken: (name: string) => boolean): z.ZodString {
  return z
    .string()
    .regex(form, `must be ${wording}`)
    .refine((name) => !isTaken(name), 'is a name that Skald uses itself');
}

function shapeWithout(...taken: string[]): z.ZodType {
  return z
    .custom(
      (value) => !(value instanceof z.ZodType),
      'must be the fields themselves, without z.object() around them',
    )
    .pipe(
      z.record(
        named(/./, 'named', (name) => taken.includes(name)),
        field,
      ),
    );
}

const eventType = named(
  /^[A-Z][A-Za-z]{0,63}$/,
  'letters in PascalCase, such as CardPlayed',
  (type) => isLifecycleType(type) || TURN_EVENTS.includes(type),
);
const commandType = named(/^[a-z][A-Za-z0-9-]{0,63}$/, 'a name such as play-card', (type) =>
  ['auto', 'abort', 'concede', 'start', 'fork'].includes(type),
);
const kindName = named(/^[a-z][A-Za-z0-9]{0,63}$/, 'a name such as cards', (kind) =>
  ['contentHash', 'current'].includes(kind),
);
/** Files may write an id in any case, but a rule that looked this one up as it is written would not find it. */
const entry = z.looseObject({ id: z.string().lowercase('must be in lower case') });
const teamCount = z.int().min(1).max(64);

const definitionSchema = z.strictObject({
  id: rulesetIdSchema,
  rulesVersion: z.int().min(1).optional(),
  teams: z
    .union([
      z.array(idSchema).min(1).max(64),
      z
        .strictObject({ min: teamCount, max: teamCount })
        .refine(({ min, max }) => min <= max, 'has min above max'),
    ])
    .optional(),
  setup: shapeWithout('teams').optional(),
  teamSetup: shapeWithout('id', 'controller').optional(),
  content: z
    .record(kindName, z.strictObject({ fields: shapeWithout('id'), entries: z.array(entry) }))
    .optional(),
  state: rule,
  events: z.record(
    eventType,
    z.strictObject({ data: shapeWithout(), evolve: rule.optional(), describe: rule.optional() }),
  ),
  commands: z
    .record(
      commandType,
      z.strictObject({
        body: shapeWithout('type', 'teamId', 'entropy', 'expectedVersion', 'expectedTurn'),
        check: rule.optional(),
        decide: rule,
      }),
    )
    .refine((commands) => Object.keys(commands).length > 0, 'must have a command'),
  show: rule.optional(),
  actions: rule,
  checkSetup: rule.optional(),
  start: rule.optional(),
  startTurn: rule.optional(),
  allDecided: rule.optional(),
  concede: z.union([rule, z.literal(false)]).optional(),
  bot: z.union([z.strictObject({ playouts: z.int().min(0) }), rule]).optional(),
  examine: rule.optional(),
  statistics: rule.optional(),
  count: rule.optional(),
  scenarios: z.array(z.unknown()).optional(),
});

/** The types say most of this too, but a game may be plain JavaScript, where a misspelt `evolve` would go unnoticed. */
export function checkDefinition(definition: { readonly id: unknown }): void {
  const shape = checkShape(definitionSchema, definition);
  if (shape.ok) return;
  throw new TypeError(
    `The ruleset "${String(definition.id)}" is not well defined: ${summariseProblems(shape.problems)}`,
  );
}
