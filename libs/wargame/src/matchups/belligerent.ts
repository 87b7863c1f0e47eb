import type { Army, ArmyUnit } from '../armies/army';
import type { Model } from '../battle/state';
import { entryAt } from '../entry-at';
import type { Rulebook } from '../rules/rulebook';
import { freshFighter, woundsLeftOf } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import { sheetOf } from '../units/sheet-cache';

/** One way that a unit can be left. Equal ones are the same object, and so can be keys. */
export interface Condition {
  readonly fighter: Fighter;
  readonly wounds: number;
  readonly kills: number;
  /** Those of `wounds` that no enemy dealt. */
  readonly selfInflicted: number;
  readonly isGone: boolean;
  /** What it has lost is worth: each model's share of its profile's points, by the share of its wounds. */
  readonly pointsLost: number;
}

/** A unit outside any battle, and the conditions that it has been found in. */
export class Belligerent {
  readonly fresh: Condition;
  private readonly conditions = new Map<string, Condition>();
  private readonly unhurt: Fighter;

  constructor(
    private readonly profile: ArmyUnit,
    private readonly factionRules: Army['factionRules'],
    private readonly rulebook: Rulebook,
    hasMoved: boolean,
  ) {
    this.unhurt = { ...freshFighter(profile, rulebook, factionRules), hasMoved };
    this.fresh = this.with(this.unhurt.models, 0);
  }

  with(models: readonly Model[], selfInflicted: number): Condition {
    const key = String.fromCharCode(selfInflicted, ...models.map(({ woundsLeft }) => woundsLeft));
    const known = this.conditions.get(key);
    if (known) return known;

    const sheet = sheetOf(this.profile, this.rulebook, this.factionRules, [], models);
    const left = woundsLeftOf(models);
    const condition = {
      fighter: { ...this.unhurt, sheet, models },
      wounds: woundsLeftOf(this.unhurt.models) - left,
      kills: models.filter(({ woundsLeft }) => woundsLeft === 0).length,
      selfInflicted,
      isGone: left === 0,
      pointsLost: models.reduce((lost, { maxWounds, woundsLeft }, index) => {
        const { points = 0, size } = entryAt(sheet.models, index).profile;
        return lost + (points / size) * (1 - woundsLeft / maxWounds);
      }, 0),
    };
    this.conditions.set(key, condition);
    return condition;
  }
}
