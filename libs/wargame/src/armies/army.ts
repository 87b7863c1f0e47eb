import { contentIdSchema, idSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS as LIMITS } from '../limits';
import { nameSchema, writtenRuleSchema } from '../rules/rule-name';
import { spellSchema } from '../spells/spell';

const rollSchema = z.int().min(2).max(6);

const weaponSchema = z
  .strictObject({
    name: nameSchema,
    count: z.int().min(1).max(LIMITS.weaponCopies).optional().describe('Copies in the unit; 1 by default'),
    range: z.int().min(0).max(LIMITS.inches).optional().describe('In inches; none or 0 is melee'),
    attacks: z.int().min(1).max(LIMITS.attacks).describe('For each copy'),
    rules: z.array(writtenRuleSchema).max(LIMITS.rulesPerWeapon).optional(),
    linkedTo: nameSchema.optional().describe('For a weapon that needs a pair: the name of that pair'),
  })
  .meta({ id: 'WargameWeapon' });
export type Weapon = z.infer<typeof weaponSchema>;

const profileShape = {
  name: nameSchema,
  size: z.int().min(1).max(LIMITS.modelsPerUnit).describe('Models, without joined heroes'),
  quality: rollSchema,
  defense: rollSchema,
  morale: rollSchema.optional().describe('Quality by default'),
  points: z.int().min(0).max(LIMITS.points).optional(),
  rules: z.array(writtenRuleSchema).max(LIMITS.rulesPerUnit).optional(),
  weapons: z.array(weaponSchema).max(LIMITS.weaponsPerUnit).optional(),
};

const profileSchema = z.strictObject(profileShape).meta({ id: 'WargameProfile' });
/** Models that share a line of statistics: a unit's own, or a hero. */
export type Profile = z.infer<typeof profileSchema>;

export const armyUnitSchema = z
  .strictObject({
    id: idSchema.optional().describe('Made from the name by default'),
    ...profileShape,
    heroes: z.array(profileSchema).max(LIMITS.heroesPerUnit).optional().describe('Those who joined it'),
  })
  .meta({ id: 'WargameArmyUnit' });
export type ArmyUnit = z.infer<typeof armyUnitSchema>;

export const factionRulesSchema = z
  .array(writtenRuleSchema)
  .max(LIMITS.rulesPerWeapon)
  .describe("What the army's faction rule stands for");

export const armySpellsSchema = z
  .array(z.union([contentIdSchema, spellSchema]))
  .max(LIMITS.spells)
  .describe("Ids of spells in content, or spells of the army's own. The standard ones by default");

export const unplayedSpellsSchema = z
  .array(z.strictObject({ name: nameSchema, cause: z.string().min(1).max(LIMITS.causeLength) }))
  .max(LIMITS.spells)
  .describe("The spells of the army's book that could not be read, each with why not");
export type UnplayedSpell = z.infer<typeof unplayedSpellsSchema>[number];

export const armySchema = z
  .strictObject({
    name: nameSchema.optional(),
    factionRules: factionRulesSchema.optional(),
    spells: armySpellsSchema.optional(),
    unplayedSpells: unplayedSpellsSchema.optional(),
    units: z.array(armyUnitSchema).min(1).max(LIMITS.unitsPerSide),
  })
  .describe('An army in the native form')
  .meta({ id: 'WargameArmy' });
export type Army = z.infer<typeof armySchema>;

/** The unit's own models first, then its heroes: the order of `models` in the state. */
export function profilesOf(unit: ArmyUnit): Profile[] {
  return [unit, ...(unit.heroes ?? [])];
}

export function modelCountOf(unit: ArmyUnit): number {
  return profilesOf(unit).reduce((models, { size }) => models + size, 0);
}

export function pointsOf(unit: ArmyUnit): number {
  return profilesOf(unit).reduce((total, { points = 0 }) => total + points, 0);
}

export function writtenRulesOf({ rules = [], weapons = [] }: Profile): string[] {
  return [...rules, ...weapons.flatMap((weapon) => weapon.rules ?? [])];
}

/** `m1`, `m2`, … for the unit's own models, and `h1`, `h2`, … for its heroes. */
export function modelIdAt({ size }: ArmyUnit, index: number): string {
  return index < size ? `m${index + 1}` : `h${index - size + 1}`;
}
