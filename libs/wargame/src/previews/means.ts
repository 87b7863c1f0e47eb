import { atStandpoint } from '../battle/state';
import type { Unit } from '../battle/state';
import { moveObstacle } from '../movement/allowed-moves';
import { dutyOf } from '../movement/duty';
import { mobilityOf } from '../movement/mobility';
import { MOVES } from '../rules/vocabulary';
import type { Move } from '../rules/vocabulary';
import { nextCasting, tokenCasting } from '../spells/casters';
import type { Battle } from '../types';

/** What a unit has left to spend in its activation. */
export interface Means {
  /** It may make one of these. */
  readonly moves: readonly { readonly mode: Move; readonly inches: number }[];
  /** A rule that makes it advance at least so far. */
  readonly duty: { readonly rule: string; readonly inches: number } | undefined;
  /** Undefined for a unit that casts no spells in that way. */
  readonly tokens: number | undefined;
  readonly freeSpells: number | undefined;
}

export function meansOf(battle: Battle, unit: Unit): Means | undefined {
  const standing = atStandpoint(battle.state, unit);
  if (!standing) return undefined;
  const duty = dutyOf(battle, standing);
  const mayMove = !battle.state.activation?.moved && (!unit.shaken || duty !== undefined);
  const isFree = (spellsCast: number): boolean =>
    nextCasting(battle, { ...unit, spellsCast })?.kind === 'cast-spells';
  let freeSpells = 0;
  while (isFree(unit.spellsCast + freeSpells)) freeSpells += 1;
  return {
    moves: MOVES.filter((mode) => mayMove && !moveObstacle(battle, standing, mode)).map((mode) => ({
      mode,
      inches: mobilityOf(battle, unit, mode).allowance,
    })),
    duty: duty && { rule: duty.rule, inches: duty.value },
    tokens: tokenCasting(battle, unit) && unit.tokens,
    freeSpells: isFree(0) ? freeSpells : undefined,
  };
}
