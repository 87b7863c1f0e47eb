import { gapSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { pointsOf } from '../armies/army';
import { unknownRulesOf } from '../armies/check-army';
import { gapsOf } from '../armies/gaps';
import { viewOfUnit } from '../attacks/target';
import { findUnit, teamById, unitShape } from '../battle/state';
import type { WargameState } from '../battle/state';
import { entryAt } from '../entry-at';
import { isAtHalfStrength, moraleValue } from '../morale/nerve';
import { mobilityOf } from '../movement/mobility';
import type { WargameContent } from '../rules/content';
import { isRated } from '../rules/rule-definition';
import type { RuleDefinition } from '../rules/rule-definition';
import type { Move } from '../rules/vocabulary';
import { fighterOf, freshFighter, isAlive } from '../units/fighter';

export const wargameExaminationSchema = z
  .object({
    ...unitShape,
    points: z.int(),
    quality: z.int().describe("Of its own models while any lives, and then of a hero's"),
    defense: z.int(),
    morale: z.int(),
    halfStrength: z.boolean(),
    movement: z.object({ advance: z.number(), rush: z.number(), charge: z.number() }).describe('In inches'),
    weapons: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        range: z.int().describe('0 is melee'),
        attacks: z.int(),
        rules: z.array(z.string()),
        carriers: z.array(z.string()).describe('The living model that has each copy'),
        spent: z.boolean(),
      }),
    ),
    rules: z
      .array(
        z.object({
          name: z.string(),
          description: z.string(),
          ratings: z
            .array(z.int())
            .describe('What X is for those models, in ascending order. Empty for a rule with no rating'),
          models: z.array(z.string()),
        }),
      )
      .describe('The rules that living models have now, from every source'),
    unknownRules: z.array(z.string()),
    gaps: z.array(gapSchema).describe('What is not played as it is written'),
  })
  .meta({ id: 'WargameExamination' });
export type WargameExamination = z.infer<typeof wargameExaminationSchema>;

export function examine(
  state: WargameState,
  content: WargameContent,
  unitId: string,
): WargameExamination | undefined {
  const found = findUnit(state, unitId);
  if (!found) return undefined;
  // Just after `BattleStarted`, the armies have not been mustered.
  const unit =
    found.models.length > 0
      ? found
      : {
          ...found,
          models: [
            ...freshFighter(found.profile, content.rulebook, teamById(state, found.teamId).factionRules)
              .models,
          ],
        };
  const fighter = fighterOf(state, content, unit);
  const { sheet, models } = fighter;
  const livingIds = (indexes: readonly number[]): string[] =>
    indexes.filter((index) => isAlive(models, index)).map((index) => entryAt(models, index).id);
  const weapons = new Map(
    sheet.armaments.flatMap(({ id, weapon }) => (id === undefined ? [] : [[id, weapon] as const])),
  );
  const rules = new Set(sheet.kinds.flatMap(({ held }) => held.map(({ rule }) => rule)));
  const living = sheet.models.filter((_, index) => isAlive(models, index));
  const ratingsOf = (rule: RuleDefinition): number[] => {
    const ratings = living.flatMap(({ held }) =>
      held.flatMap((own) => (own.rule === rule ? own.rating : [])),
    );
    return isRated(rule) ? [...new Set(ratings)].sort((a, b) => a - b) : [];
  };
  const allowance = (mode: Move): number => mobilityOf({ state, content }, unit, mode).allowance;
  return {
    ...found,
    points: pointsOf(unit.profile),
    quality: (living[0]?.profile ?? unit.profile).quality,
    defense: unit.modelsLeft > 0 ? viewOfUnit(fighter).defense : unit.profile.defense,
    morale: unit.modelsLeft > 0 ? moraleValue(fighter) : (unit.profile.morale ?? unit.profile.quality),
    halfStrength: unit.modelsLeft > 0 && isAtHalfStrength(unit),
    movement: { advance: allowance('advance'), rush: allowance('rush'), charge: allowance('charge') },
    weapons: [...weapons].map(([id, { name, range = 0, attacks, rules: written = [] }]) => ({
      id,
      name,
      range,
      attacks,
      rules: written,
      carriers: livingIds(
        sheet.armaments.flatMap((armament) => (armament.id === id ? armament.carriers : [])),
      ),
      spent: unit.spentWeapons.includes(id),
    })),
    rules: [...rules]
      .map((rule) => ({
        name: rule.name,
        description: rule.description,
        ratings: ratingsOf(rule),
        models: livingIds(
          sheet.models.flatMap(({ held }, index) => (held.some((own) => own.rule === rule) ? index : [])),
        ),
      }))
      .filter((rule) => rule.models.length > 0),
    unknownRules: unknownRulesOf({ units: [unit.profile] }, content),
    gaps: gapsOf({ ...teamById(state, unit.teamId), units: [unit.profile] }, content),
  };
}
