import { chanceOf, distributionOf } from '../odds/distribution';
import type { Distribution } from '../odds/distribution';
import type { Fate } from './melee-outcome';

/** What something costs a unit. */
export interface Losses {
  readonly wounds: Distribution;
  readonly kills: Distribution;
  readonly destroyChance: number;
}

export function lossesOf(cases: readonly Omit<Fate, 'morale'>[]): Losses {
  return {
    wounds: distributionOf(cases, ({ condition }) => condition.wounds),
    kills: distributionOf(cases, ({ condition }) => condition.kills),
    destroyChance: chanceOf(cases.filter(({ condition }) => condition.isGone)),
  };
}

export function moraleOf(fates: readonly Fate[]): Record<'shakenChance' | 'routChance', number> {
  return {
    shakenChance: chanceOf(fates.filter(({ morale }) => morale === 'shaken')),
    routChance: chanceOf(fates.filter(({ morale }) => morale === 'routed')),
  };
}
