import { compareText } from '@skald/engine/rules';
import { damageTypeSchema, DEFAULT_DAMAGE_TYPE } from '../damage/definition';
import { DEFAULT_TIER, tierSchema } from '../monsters/definition';
import { ZONE_DAMAGE_TYPE } from '../zones/definition';
import type { TacticsDefinitions } from './definitions';

const TIERS = [tierSchema.parse({ id: DEFAULT_TIER, name: 'Common' })];
const DAMAGE_TYPES = [
  damageTypeSchema.parse({ id: DEFAULT_DAMAGE_TYPE, name: 'Physical' }),
  damageTypeSchema.parse({ id: ZONE_DAMAGE_TYPE, name: 'Magic' }),
];

/** Adds what defaults refer to, for content that has nothing under it. */
export function withEssentials(definitions: TacticsDefinitions): TacticsDefinitions {
  const { tiers, damageTypes, levels } = definitions;
  return {
    ...definitions,
    tiers: including(tiers, TIERS),
    damageTypes: including(damageTypes, DAMAGE_TYPES),
    levels: levels.length > 0 ? levels : [{ level: 1, experience: 0 }],
  };
}

function including<Entry extends { id: string }>(
  entries: readonly Entry[],
  essentials: readonly Entry[],
): readonly Entry[] {
  const lacking = essentials.filter(({ id }) => !entries.some((entry) => entry.id === id));
  return lacking.length === 0 ? entries : [...entries, ...lacking].sort((a, b) => compareText(a.id, b.id));
}
