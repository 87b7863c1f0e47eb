import { z } from 'zod';
import { contentIdSchema } from '@skald/engine/rules';
import type { AbilityDefinition } from '../abilities/definition';
import {
  healthSchema,
  idListSchema,
  labelFields,
  levelSchema,
  modifierSchema,
  resistancesSchema,
  speedSchema,
  statSchema,
} from '../content/fields';
import type { References } from '../content/references';
import { passiveFields } from '../passives/definition';

const resourceSchema = z.strictObject({
  id: contentIdSchema,
  max: z.int().min(1).max(10_000),
  refill: z.int().min(0).max(10_000).default(0).describe('Regained at the start of each turn'),
});

export const classSchema = z.strictObject({
  id: contentIdSchema,
  ...labelFields,
  might: modifierSchema,
  finesse: modifierSchema,
  defense: statSchema,
  speed: speedSchema.default(5),
  baseHealth: healthSchema.default(100),
  healthPerLevel: statSchema.default(5),
  resistances: resistancesSchema.default({}),
  tags: idListSchema(16),
  resources: z.array(resourceSchema).max(4).default([]),
  abilityIds: idListSchema(24).describe('Known from level 1'),
  unlocks: z
    .array(z.strictObject({ level: levelSchema, abilityId: contentIdSchema }))
    .max(24)
    .default([]),
  ...passiveFields,
});
export type ClassDefinition = z.infer<typeof classSchema>;

export const levelEntrySchema = z.strictObject({
  level: levelSchema,
  experience: z.int().min(0).max(1_000_000_000).describe('The total at which this level is reached'),
});
export type LevelEntry = z.infer<typeof levelEntrySchema>;

export function resolveClass(
  heroClass: ClassDefinition,
  abilities: readonly AbilityDefinition[],
  references: References,
): ClassDefinition {
  const { resources } = heroClass;
  resources.forEach(({ id }, i) => {
    if (resources.findIndex((other) => other.id === id) < i) {
      references.at('resources', i, 'id').error(`"${id}" is given twice`);
    }
  });
  const abilityIds = references.at('abilityIds').list('ability', heroClass.abilityIds);
  const unlocks = heroClass.unlocks.filter(({ abilityId }, i) =>
    references.at('unlocks', i, 'abilityId').defines('ability', abilityId),
  );
  const learned = new Set([...abilityIds, ...unlocks.map(({ abilityId }) => abilityId)]);
  for (const { id, cost } of abilities) {
    if (
      cost &&
      learned.has(id) &&
      !resources.some((pool) => pool.id === cost.resourceId && pool.max >= cost.amount)
    ) {
      references.at('resources').warn(`can never pay the ${cost.amount} ${cost.resourceId} that ${id} costs`);
    }
  }
  const resistances = references.at('resistances').resistances(heroClass.resistances);
  return { ...heroClass, abilityIds, unlocks, resistances };
}

export function checkLevels(levels: readonly LevelEntry[], entry: (level: number) => References): void {
  let previous: LevelEntry | undefined;
  for (const current of levels) {
    const { level, experience } = current;
    const expected = (previous?.level ?? 0) + 1;
    if (level !== expected) {
      entry(level).at('level').error(`leaves a gap: there is no level ${expected}`);
    } else if (!previous && experience !== 0) {
      entry(level).at('experience').error('must be 0 at level 1');
    } else if (previous && experience <= previous.experience) {
      entry(level)
        .at('experience')
        .error(`must be over the ${previous.experience} of level ${previous.level}`);
    }
    previous = current;
  }
}
