import type { Fighter } from '../units/fighter';
import type { Armament } from '../units/unit-sheet';
import { planAttack } from './attack';
import type { Attack } from './attack';
import { situationOf } from './situation';
import type { Engagement } from './situation';

/** Hits that take no roll to hit. */
export interface Infliction extends Engagement {
  /** With one attack, which stands for one hit. */
  readonly source: Armament;
  readonly hits: number;
  /** Each hit rolls a die all the same, for the rules that ask what it shows. */
  readonly rollsFaces?: boolean | undefined;
  /** For a source that names a model of the target. */
  readonly model?: number | undefined;
}

export function planInfliction(target: Fighter, infliction: Infliction): Attack {
  const { source, hits, model } = infliction;
  const situation = situationOf(undefined, target, infliction);
  return planAttack(target.sheet.rulebook, [{ armament: source, copies: hits }], target, situation, model);
}
