import type { MetadataOption } from './flags';

/** The flags that have the names of their parameters. */
const FILTERS = [
  'search',
  'contentHash',
  'rulebook',
  'from',
  'to',
  'status',
  'origin',
  'closed',
  'practice',
] as const;

export type BattleFilterOptions = MetadataOption &
  Partial<Record<(typeof FILTERS)[number] | 'character' | 'game', string>>;

/** The flags as the query of the battle list. */
export function battleFilterOf(options: BattleFilterOptions): object {
  return {
    characterId: options.character,
    ruleset: options.game,
    ...Object.fromEntries(FILTERS.map((name) => [name, options[name]])),
    ...options.metadata,
  };
}
