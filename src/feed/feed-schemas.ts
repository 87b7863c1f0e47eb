import { z } from 'zod';
import { anyOf } from '../http/documented';

export const warningsSchema = z
  .array(z.string())
  .optional()
  .describe('Present when a type was asked for that no loaded ruleset has');

/** The shapes of the feed, for the OpenAPI document. */
export function feedComponents(events: readonly z.ZodType[]): z.ZodType[] {
  const event = anyOf('FeedEvent', events);
  const inContext = z
    .object({
      event,
      ruleset: z.string().nullable().describe('Null for the marker of an erased battle'),
      practice: z.boolean(),
      metadata: z.record(z.string(), z.string()).describe('Of its battle or its character'),
      inherited: z.boolean().describe("It came from a fork's parent, or from an import"),
    })
    .meta({
      id: 'FeedEventInContext',
      description: 'A row of the feed with `context=true`, and the body of a webhook',
    });
  const place = {
    next: z.string().nullable().describe('The next `cursor`, or null at the end'),
    last: z.string().describe('A `cursor` for what comes after this page, even if nothing has yet'),
    warnings: warningsSchema,
  };
  return [
    z.object({ events: z.array(event), ...place }).meta({ id: 'FeedPage' }),
    z.object({ events: z.array(inContext), ...place }).meta({ id: 'FeedPageInContext' }),
  ];
}
