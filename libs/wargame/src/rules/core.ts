import { checkShape, contentIdSchema, suggestName } from '@skald/engine/rules';
import type { ContentReport } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS as LIMITS } from '../limits';

// The parts of the game that differ between rulebooks, and belong to no special rule. Each default is how content
// without the switch plays, so none may ever change.

function flag(usual: boolean, meaning: string): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(usual).describe(meaning);
}

function whole(usual: number, least: number, most: number, meaning: string): z.ZodDefault<z.ZodInt> {
  return z.int().min(least).max(most).default(usual).describe(meaning);
}

function inches(usual: number, meaning: string): z.ZodDefault<z.ZodNumber> {
  return z.number().min(0).max(24).default(usual).describe(meaning);
}

const coreSchema = z.strictObject({
  reservesTakeTurns: flag(true, 'In deployment, putting a unit in reserve or in a transport passes the turn'),
  arrivalsHoldObjectives: flag(true, 'A unit counts for objectives in the round in which it arrives'),
  wipeOutWins: flag(true, 'A team with no unit left loses at once, whoever holds the objectives'),

  heroesInUnitRules: flag(false, 'A joined hero counts among the models that must have a rule'),
  heroesPerUnit: whole(LIMITS.heroesPerUnit, 0, LIMITS.heroesPerUnit, 'The most heroes that join one unit'),
  heroToughness: whole(LIMITS.woundsPerUnit, 1, LIMITS.woundsPerUnit, 'The most wounds of a hero that joins'),
  leastModelsJoined: whole(1, 1, LIMITS.modelsPerUnit, 'The fewest models of a unit that a hero joins'),

  friendsBlockMoves: flag(false, 'A path keeps 1" from friends, as it does from enemies'),
  dangerousDice: z
    .enum(['wounds-left', 'starting-wounds'])
    .default('wounds-left')
    .describe('What a living model rolls dice for in dangerous terrain: `wounds-left` or `starting-wounds`'),
  dangerousOnActivation: flag(false, 'A unit that is activated in dangerous terrain tests even if it stays'),

  transportReach: inches(6, 'How far from its transport a unit gets out'),
  riderHeroToughness: whole(6, 1, 100, 'The most wounds of a hero that rides, in one place'),
  riderToughness: whole(3, 1, 100, 'The most wounds of any other model that rides'),
  largeRiderPlaces: whole(3, 1, 100, 'The places that such a model takes if it has more than one wound'),

  unitsBlockSight: inches(0, 'Another unit nearer than this to the line of a shot or a spell blocks it'),
  unitsGiveCover: inches(0, 'Another unit nearer than this to the line of a shot gives cover'),
  splitFire: flag(false, 'A unit may share its weapons between two targets'),
  copiesKeepAp: flag(false, 'The copies of a multiplied hit have the AP that its die gave it'),
  unitIgnoresWounds: flag(false, "Rules that ignore wounds are the unit's, and not each model's own"),

  distanceBeforeCharge: flag(false, "A charger's blows come from as far as it stood before it moved"),
  chargeRollsFirst: flag(false, 'Dice that a rule rolls for charging come before weapons that strike first'),
  optionalStrikeBack: flag(false, 'Standing orders may tell a unit not to strike back'),
  strikeBackSpends: flag(false, 'A unit that is charged uses its once-a-game weapons too'),
  fatigue: flag(
    false,
    'A unit that has attacked in a melee hits only on natural 6s in later ones that round',
  ),
  fatiguedSixesTrigger: flag(true, 'Those 6s set off the rules that ask what a die to hit shows'),
  meleeJudgedBy: z
    .enum(['dealt', 'taken'])
    .default('dealt')
    .describe('The wounds that decide a melee: those `dealt` in it, or all those `taken` in the activation'),
  stepBack: inches(0, 'How far the charger steps back after a melee in which both stay'),
  consolidation: inches(0, 'How far a charger whose enemy is gone may move'),

  halfStrengthMorale: whole(-1, -6, 6, 'Added to a morale test at half strength'),
  lostMeleeMorale: whole(-1, -6, 6, 'Added to the morale test for a lost melee'),
  moraleAtActivationEnd: flag(false, 'Wounds outside a melee cause one test, as the activation ends'),
  shakenToHit: whole(-1, -6, 6, "Added to a Shaken unit's hit rolls"),
  shakenToDefend: whole(-1, -6, 6, "Added to a Shaken unit's defense rolls"),
  shakenIsFatigued: flag(false, 'A Shaken unit strikes as if it were fatigued'),
  shakenFailsMorale: flag(false, 'A Shaken unit fails every morale test without a roll'),
  shakenRouts: flag(true, "A melee's loser that fails its test while Shaken is routed at any strength"),

  spellsLast: z
    .enum(['round', 'first-use'])
    .default('round')
    .describe("How long a unit has a spell's rule: for the `round`, or until its `first-use`"),
  tokenReach: inches(18, "How far from a caster other units may spend tokens on its spell's roll"),
});
export type Core = Readonly<z.infer<typeof coreSchema>>;

/** By the names that content gives them: `step-back` for `stepBack`. */
export const SWITCHES: ReadonlyMap<string, { readonly key: string; readonly schema: z.ZodType }> = new Map(
  Object.entries(coreSchema.shape).map(([key, schema]) => [
    key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
    { key, schema },
  ]),
);

export const settingSchema = z.strictObject({
  id: contentIdSchema,
  value: z.union([z.boolean(), z.number(), z.string().max(LIMITS.nameLength)]),
});
export type Setting = z.infer<typeof settingSchema>;

export function reportBadSettings(settings: readonly Setting[], report: ContentReport): void {
  for (const { id, value } of settings) {
    const place = { kind: 'core', id, path: [] };
    const schema = SWITCHES.get(id)?.schema;
    const checked = schema && checkShape(schema, value);
    if (!checked) report.error(place, `is no switch of the core rules${suggestName(id, SWITCHES.keys())}`);
    else if (!checked.ok) for (const { message } of checked.problems) report.error(place, message);
  }
}

export function coreOf(settings: readonly Setting[]): Core {
  return coreSchema.parse(
    Object.fromEntries(settings.map(({ id, value }) => [SWITCHES.get(id)?.key ?? id, value])),
  );
}
