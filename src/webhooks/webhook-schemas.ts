import { ArrayMaxSize, ArrayMinSize, IsBoolean, Matches, ValidateBy } from 'class-validator';
import { z } from 'zod';
import { FEED_CURSOR } from '../feed/feed';
import { warningsSchema } from '../feed/feed-schemas';
import { EVENT_TYPE, Field, MAX_EVENT_TYPES } from '../requests/fields';
import { failureSchema } from './webhook-records';

const MAX_URL = 2000;
const TYPE = new RegExp(`^${EVENT_TYPE}$`);

/** Counting further would hold up the database. */
export const MAX_LAG = 100_000;

function isReceiver(url: unknown): boolean {
  if (
    typeof url !== 'string' ||
    url.length > MAX_URL ||
    !/^https?:\/\/\S+$/i.test(url) ||
    !URL.canParse(url)
  ) {
    return false;
  }
  const { username, password } = new URL(url);
  return username + password === '';
}

export class NewWebhookDto {
  @Field(
    { required: true, description: 'Where each event is posted, as a FeedEventInContext' },
    { type: 'string', format: 'uri', maxLength: MAX_URL },
    `an http:// or https:// URL of at most ${MAX_URL} characters, with no user name or password`,
    (wording) => [ValidateBy({ name: 'isReceiver', validator: { validate: isReceiver } }, wording)],
  )
  readonly url!: string;

  @Field(
    { description: 'Only events of these types' },
    {
      type: 'array',
      items: { type: 'string', pattern: TYPE.source },
      minItems: 1,
      maxItems: MAX_EVENT_TYPES,
    },
    `a list of 1 to ${MAX_EVENT_TYPES} event types in PascalCase, such as ["BattleEnded"]`,
    (wording) => [
      ArrayMinSize(1, wording),
      ArrayMaxSize(MAX_EVENT_TYPES, wording),
      Matches(TYPE, { ...wording, each: true }),
    ],
  )
  readonly types?: string[];

  @Field(
    { description: 'Only the events of practice battles and forks, or only the others' },
    { type: 'boolean' },
    'true or false',
    (wording) => [IsBoolean(wording)],
  )
  readonly practice?: boolean;

  @Field(
    {
      description:
        'A cursor of the feed to begin after, such as the `position` of another webhook. By default now',
    },
    { type: 'string', pattern: FEED_CURSOR.source },
    'a cursor of the feed, as a string',
    (wording) => [Matches(FEED_CURSOR, wording)],
  )
  readonly cursor?: string;
}

export const newWebhookSchema = z
  .object({
    webhookId: z.string(),
    secret: z.string().describe('For any Standard Webhooks library. No other reply has it'),
    warnings: warningsSchema,
  })
  .meta({ id: 'NewWebhook' });
export type NewWebhook = z.infer<typeof newWebhookSchema>;

export const webhookSchema = z
  .object({
    webhookId: z.string(),
    url: z.string(),
    types: z.array(z.string()).readonly().optional(),
    practice: z.boolean().optional(),
    createdAt: z.string(),
    position: z.string().describe('The feed cursor of the last event that its receiver took'),
    lag: z.int().describe(`How many events wait, counted up to ${MAX_LAG}`),
    lagSeconds: z.number().describe('The age of the first of them'),
    failures: z.int().describe('Since the last success'),
    retryAt: z.string().nullable(),
    lastFailure: failureSchema.nullable(),
  })
  .meta({ id: 'Webhook' });
export type WebhookView = z.infer<typeof webhookSchema>;

export const webhooksSchema = z.object({ webhooks: z.array(webhookSchema) }).meta({ id: 'Webhooks' });

export const endedWebhookSchema = z.object({ webhookId: z.string() }).meta({ id: 'EndedWebhook' });
