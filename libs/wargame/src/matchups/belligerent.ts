import type { Army, ArmyUnit } from '../armies/army';
import type { Model } from '../battle/state';
import { entryAt } from '../entry-at';
import type { Rulebook } from '../rules/rulebook';
import { freshFighter, isAlive, woundsLeftOf } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import { sheetOf } from '../units/sheet-cache';
import type { UnitSheet } from '../units/unit-sheet';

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

/** A unit as a fight finds it, and the conditions that it has been found in since. Their losses count from there. */
export class Belligerent {
  readonly start: Condition;
  private readonly conditions = new Map<string, Condition>();

  constructor(
    private readonly fighter: Fighter,
    /** Its rules change as the bearers of auras die. */
    private readonly sheetWith: (models: readonly Model[]) => UnitSheet,
    /** Those that it has taken in this activation already, which some rulebooks count towards a melee's result. */
    readonly earlierWounds = 0,
  ) {
    this.start = this.with(fighter.models, 0);
  }

  /** At full strength, outside any battle. */
  static fresh(
    profile: ArmyUnit,
    factionRules: Army['factionRules'],
    rulebook: Rulebook,
    hasMoved: boolean,
  ): Belligerent {
    return new Belligerent({ ...freshFighter(profile, rulebook, factionRules), hasMoved }, (models) =>
      sheetOf(profile, rulebook, factionRules, [], models),
    );
  }

  with(models: readonly Model[], selfInflicted: number): Condition {
    const key = String.fromCharCode(selfInflicted, ...models.map(({ woundsLeft }) => woundsLeft));
    const known = this.conditions.get(key);
    if (known) return known;

    const sheet = this.sheetWith(models);
    const left = woundsLeftOf(models);
    const condition = {
      fighter: { ...this.fighter, sheet, models },
      wounds: woundsLeftOf(this.fighter.models) - left,
      kills: models.filter(({ woundsLeft }, index) => woundsLeft === 0 && isAlive(this.fighter.models, index))
        .length,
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
