import { DiscoveryService } from '@nestjs/core';
import { battleExportSchema } from '@skald/engine';
import { z } from 'zod';
import { anyOf } from '../http/documented';

/** Marks a provider whose streams are in the feed beside the battles', with the schema of their events. */
export const FeedsEvents = DiscoveryService.createDecorator<z.ZodType>();

/** The shapes of the audit routes that hold events, for the OpenAPI document. */
export function auditComponents(battleEvent: z.ZodType, otherEvents: readonly z.ZodType[]): z.ZodType[] {
  return [
    battleExportSchema.extend({ events: z.array(battleEvent) }).meta({ id: 'BattleExport' }),
    z
      .object({
        events: z.array(anyOf('FeedEvent', [battleEvent, ...otherEvents])),
        next: z.string().nullable().describe('The next `cursor`, or null at the end'),
        last: z.string().describe('A `cursor` for what comes after this page, even if nothing has yet'),
      })
      .meta({ id: 'FeedPage' }),
  ];
}
