import { idSchema, isObject } from '@skald/engine';
import { z } from 'zod';
import { problemSchema } from '../http/problem';

const id = z.int().min(0).describe("The client's number for a request, which each reply to it has");
const version = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const battleId = z.string();

const authenticate = z.strictObject({
  type: z.literal('authenticate'),
  token: z.string().optional().describe("By default that of the handshake's `Authorization` header"),
});

const command = z.strictObject({
  type: z.literal('command'),
  id,
  battleId,
  key: idSchema.optional().describe('As the header `Idempotency-Key`'),
  epoch: z.int().min(0).max(999_999_999).optional().describe('As the header `Idempotency-Epoch`'),
  retry: z.boolean().optional().describe('With `epoch`: an earlier try may still arrive'),
  command: z.unknown(),
});

const follow = z.strictObject({
  type: z.literal('follow'),
  id,
  battleId,
  after: version.optional().describe('The version to start after'),
  view: idSchema.optional(),
});

const unfollow = z.strictObject({ type: z.literal('unfollow'), id });

export const clientFrameSchema = z.discriminatedUnion('type', [authenticate, command, follow, unfollow]);
export type ClientFrame = z.infer<typeof clientFrameSchema>;
export type CommandFrame = z.infer<typeof command>;
export type FollowFrame = z.infer<typeof follow>;

/** Of a frame that may be at fault otherwise, so that its refusal still finds its request. */
export function idIn(frame: unknown): number | undefined {
  return isObject(frame) && Number.isSafeInteger(frame.id) ? (frame.id as number) : undefined;
}

/** For the OpenAPI document. The battle routes' shapes depend on the loaded rulesets. */
export function frameComponents(battles: Record<'command' | 'answer' | 'event', z.ZodType>): z.ZodType[] {
  const server = (type: string, shape: z.ZodRawShape = {}): z.ZodObject =>
    z.object({ type: z.literal(type), ...shape });
  const named = (name: string, frames: Record<string, z.ZodObject>): z.ZodType =>
    z
      .union(Object.entries(frames).map(([type, frame]) => frame.meta({ id: `${type}Frame` })))
      .meta({ id: name });
  return [
    named('ClientFrame', {
      Authenticate: authenticate,
      Command: command.extend({ command: battles.command }),
      Follow: follow,
      Unfollow: unfollow,
    }),
    named('ServerFrame', {
      Authenticated: server('authenticated', {
        role: z.enum(['operator', 'seat', 'spectator']),
        battleId: battleId.optional(),
        teamId: z.string().optional(),
      }),
      Answer: server('answer', { id, answer: battles.answer }),
      Following: server('following', { id }),
      Events: server('events', { id, events: z.array(battles.event) }),
      Ended: server('ended', { id }),
      Problem: server('problem', {
        id: id.optional().describe('Without one, this is the last frame'),
        problem: problemSchema,
        retryAfterSeconds: z.int().optional(),
      }),
      Heartbeat: server('heartbeat'),
    }),
  ];
}
