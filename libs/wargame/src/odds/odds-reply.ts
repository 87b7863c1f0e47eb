import { gapSchema } from '@skald/engine/rules';
import type { Refusal } from '@skald/engine/rules';
import { z } from 'zod';
import type { Attack } from '../attacks/attack';
import { refuse } from '../refusals';
import { STEPS } from '../rules/vocabulary';
import { woundsLeftOf } from '../units/fighter';
import { attackOutcome } from './attack-outcome';
import { Budget } from './budget';
import { distributionOf, distributionSchema } from './distribution';

export const wargameOddsSchema = z
  .object({
    wounds: distributionSchema.describe('Wounds taken off models'),
    kills: distributionSchema,
    steps: z
      .array(z.object({ step: z.enum(STEPS), rules: z.array(z.string()) }))
      .describe('The rules that apply at each step that has any, in the order of play'),
    versatile: z.string().optional().describe('The choice that was made, where a rule offers one'),
    unknownRules: z.array(z.string()).describe('Rules of either unit that do nothing'),
    gaps: z
      .array(gapSchema)
      .describe('For each unit, what is not played as it is written, or not counted here'),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'WargameOdds' });
export type WargameOdds = z.infer<typeof wargameOddsSchema>;

export function oddsOf(
  attack: Attack,
  work: number,
  remarks: Pick<WargameOdds, 'unknownRules' | 'gaps' | 'warnings'>,
): WargameOdds | Refusal {
  const outcome = Budget.within(work, (budget) => attackOutcome(attack, { budget }));
  if (!outcome) {
    const attacks = attack.salvos.reduce((total, salvo) => total + salvo.attacks, 0);
    const wounds = woundsLeftOf(attack.target.models);
    const size = `${attacks} attacks with these rules against ${wounds} wounds`;
    return refuse(
      'odds-too-large',
      `${size} have too many outcomes to compute; ask about fewer, or simulate`,
    );
  }
  const effects = [...outcome.effects];
  const { choice } = attack.situation;
  return {
    wounds: distributionOf(outcome.endings, ({ casualties }) => casualties.wounds),
    kills: distributionOf(outcome.endings, ({ casualties }) => casualties.killed.length),
    steps: STEPS.map((step) => ({
      step,
      // Joining is settled at the muster, but what it changes in an attack is who takes the wounds.
      rules: [
        ...new Set(
          effects.filter((e) => (e.kind === 'join' ? 'allocation' : e.step) === step).map((e) => e.rule),
        ),
      ],
    })).filter(({ rules }) => rules.length > 0),
    ...(choice && { versatile: choice }),
    ...remarks,
  };
}
