import { battleExportSchema } from '@skald/engine';
import { z } from 'zod';

/** The shapes of the audit routes that hold events, for the OpenAPI document. */
export function auditComponents(battleEvent: z.ZodType): z.ZodType[] {
  return [
    battleExportSchema.extend({ events: z.array(battleEvent) }).meta({ id: 'BattleExport' }),
    battleExportSchema.omit({ view: true, receipt: true }).meta({ id: 'BattleEvidence' }),
  ];
}
