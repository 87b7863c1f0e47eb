import { balanceSchema, diceReportSchema } from '@skald/engine';
import { z } from 'zod';
import { BattleFilterDto } from '../battles/list/battle-filter';
import { OneOf, TrueOrFalse } from '../requests/fields';

export class DiceReportDto extends BattleFilterDto {
  @TrueOrFalse(
    "Whether to count what came from a fork's parent or an import. By default only with `origin=imported`",
  )
  readonly inherited?: 'true' | 'false';

  @OneOf(['json', 'csv'])
  readonly format?: 'json' | 'csv';
}

export class BalanceReportDto extends DiceReportDto {
  @OneOf(['contentHash'], { description: 'A group for each content, rather than for each ruleset' })
  readonly by?: 'contentHash';
}

const coverage = {
  complete: z.boolean().describe('False while the read models are behind, or a battle is `uncounted`'),
  uncounted: z
    .int()
    .describe('Battles that pass the filters, and whose latest events are not in this report'),
};
export type Coverage = z.infer<z.ZodObject<typeof coverage>>;

export const diceReplySchema = diceReportSchema.extend(coverage).meta({ id: 'DiceReport' });
export type DiceReply = z.infer<typeof diceReplySchema>;

export const balanceReplySchema = z
  .object({
    battles: z.int(),
    groups: z
      .array(z.object({ ruleset: z.string(), contentHash: z.string().optional(), ...balanceSchema.shape }))
      .describe('By ruleset, and then with the most battles first'),
    ...coverage,
  })
  .meta({ id: 'BalanceReport' });
export type BalanceReply = z.infer<typeof balanceReplySchema>;
