import { z } from 'zod';
import { LIMITS } from './limits';
import { idSchema } from './text';

export interface DomainEvent {
  readonly type: string;
  readonly data: object;
}

export interface Command {
  readonly type: string;
}

/** Declares one member of an event union. */
export function eventSchema<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  description: string,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; data: z.ZodObject<Shape> }> {
  return z.object({ type: z.literal(type), data: z.object(shape) }).describe(description);
}

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 lower-case hex digits');

export const controllerSchema = z.enum(['client', 'bot']);
export type Controller = z.infer<typeof controllerSchema>;

/** What the kernel needs of any ruleset's set-up. */
const battleSetupSchema = z.looseObject({
  teams: z.array(z.looseObject({ id: idSchema, controller: controllerSchema })),
});
export interface BattleSetup {
  readonly teams: readonly { readonly id: string; readonly controller: Controller }[];
}

const winnersSchema = z
  .array(z.string())
  .optional()
  .describe('Where teams have allies: all who have won, of whom `winner` is the first');

/** Every team that has won. */
export function winnersOf({ winner, winners }: Pick<BattleState, 'winner' | 'winners'>): readonly string[] {
  return winners ?? (typeof winner === 'string' ? [winner] : []);
}

/** What every ruleset's state has. A ruleset extends it, and keeps `round`, `turn` and `activeTeamId` current. */
export const battleStateSchema = z.object({
  status: z.enum(['active', 'ended']),
  closed: z.boolean().describe('True once the last event is written and no command is taken'),
  round: z.int(),
  turn: z.int().describe('Goes up by one whenever a turn starts'),
  activeTeamId: z
    .string()
    .nullable()
    .describe('Whose turn it is; null once the battle has ended, and in a turn of several teams'),
  waitingFor: z
    .array(z.string())
    .optional()
    .describe('The teams that owe a decision, where that need not be the active team alone'),
  winner: z.string().nullable().optional().describe('Once ended: a team id, or null for a draw'),
  winners: winnersSchema,
});
export type BattleState = z.infer<typeof battleStateSchema>;

/** The teams that owe a decision. */
export function waitingFor({ waitingFor: teamIds, activeTeamId }: BattleState): readonly string[] {
  return teamIds ?? (activeTeamId === null ? [] : [activeTeamId]);
}

/** Who is taken to decide next, where teams that decide at once have to be played one after another. */
export function moverOf(state: BattleState): string {
  return waitingFor(state)[0] ?? '';
}

/** The kernel's fields as a battle opens, followed by the ruleset's `own`. */
export function openingState<Own extends object = object>(own?: Own): BattleState & Own {
  const state: BattleState = { status: 'active', closed: false, round: 0, turn: 0, activeTeamId: null };
  // After a spread, V8 gives each state a hidden class of its own, which slows every read of one.
  return Object.assign(state, own);
}

const timeoutSchema = z.number().min(LIMITS.turnTimeoutSeconds.min).max(LIMITS.turnTimeoutSeconds.max);

export const battleStartedSchema = eventSchema('BattleStarted', 'Pins all that the fight depends on.', {
  ruleset: z.string(),
  rulesVersion: z.int(),
  contentHash: hashSchema,
  seedHash: hashSchema.describe("The SHA-256 of the seed's 32 bytes"),
  diceAlgorithm: z.string(),
  practice: z.boolean().describe('True when whoever created the battle chose its seed'),
  metadata: z.record(idSchema, z.string().max(LIMITS.metadataLength)),
  turnTimeoutSeconds: timeoutSchema.optional(),
  lootTimeoutSeconds: timeoutSchema.optional().describe('How long after its end the battle is closed'),
  setup: battleSetupSchema,
});
export type BattleOpening = Omit<z.infer<typeof battleStartedSchema>['data'], 'setup'> & {
  setup: BattleSetup;
};

export const battleForkedSchema = eventSchema(
  'BattleForked',
  "The events before this one are the parent's. From here on the battle rolls its own dice.",
  {
    parentId: z.string(),
    parentVersion: z.int(),
    parentHash: hashSchema,
    seedHash: hashSchema,
    diceAlgorithm: z.string(),
  },
);
export type BattleFork = z.infer<typeof battleForkedSchema>['data'];

export const battleEndedSchema = eventSchema('BattleEnded', 'Decides the fight and reveals the seed.', {
  winner: z.string().nullable(),
  winners: winnersSchema,
  reason: z.string().describe('Kebab-case, such as `conceded` or `aborted`'),
  seed: hashSchema,
});

const battleClosedSchema = eventSchema('BattleClosed', 'The last event: nothing is left to do.', {});

const stateRevealedSchema = eventSchema(
  'StateRevealed',
  'Just before `BattleEnded`, in a battle with secrets. From here on everyone is shown everything.',
  { state: z.looseObject({}).optional().describe('The whole state, unless it is very large') },
);

const concealedSchema = eventSchema('Concealed', 'Stands for an event that its reader is not shown.', {});

export const lifecycleEventSchema = z.discriminatedUnion('type', [
  battleStartedSchema,
  battleForkedSchema,
  battleEndedSchema,
  battleClosedSchema,
  stateRevealedSchema,
  concealedSchema,
]);
export type LifecycleEvent = z.infer<typeof lifecycleEventSchema>;

/** The lifecycle events as a ruleset emits them. The kernel adds the seed, which rules never see. */
export type EndingEvent =
  | {
      readonly type: 'BattleEnded';
      readonly data: { readonly winner: string | null; readonly winners?: string[]; readonly reason: string };
    }
  | { readonly type: 'BattleClosed'; readonly data: Record<string, never> };

/** Every ruleset takes this command, whoever's turn it is. */
export const concedeSchema = z
  .strictObject({ type: z.literal('concede'), teamId: idSchema })
  .describe('The team gives up.');

/** The kernel's own command: it closes a battle of any ruleset, and first ends one that is still on, with no winner. */
export const abortSchema = z
  .strictObject({ type: z.literal('abort') })
  .describe(
    'The operator closes the battle. A fight that is still on ends with no winner, and one that has ended keeps its result.',
  );
