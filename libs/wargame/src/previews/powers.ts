import { Refusal } from '@skald/engine/rules';
import { FACES } from '../attacks/dice-test';
import { nearestOn } from '../battle/offers';
import { atStandpoint } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { failuresOf } from '../morale/nerve';
import { isInDanger } from '../movement/travel';
import { chanceOf } from '../odds/distribution';
import { judgeUse, mostOf, mostWounded, needsOf } from '../powers/judge-use';
import type { Use } from '../powers/judge-use';
import { allPowersOf } from '../powers/powers';
import { hitsOfPower, nerveAgainst, valueWith } from '../powers/use';
import { refuse } from '../refusals';
import type { Effect } from '../rules/traits';
import { distanceBetween } from '../table/geometry';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { lossesToHits } from './losses';
import type { UnitLosses } from './losses';

/** A rule that gives a unit a power, whether or not it can use it now. */
export interface PowerSummary {
  readonly rule: string;
  readonly text: string | undefined;
  /** To its target. */
  readonly range: number | undefined;
  /** The most inches that it moves a unit. */
  readonly moves: number | undefined;
  /** What keeps it from the nearest unit that it is meant for. */
  readonly refusal: Refusal | undefined;
}

export type PowerPreview = { readonly targetId: string } & (
  | {
      readonly kind: 'hits';
      readonly needed: number;
      readonly chance: number;
      readonly losses: UnitLosses | undefined;
    }
  | { readonly kind: 'heal'; readonly meanHealed: number }
  /** `chance` is that the dice take it all the way. */
  | {
      readonly kind: 'place';
      readonly points: readonly Point[];
      readonly distance: number;
      readonly chance: number;
      readonly isDangerous: boolean;
    }
  /** `chance` is that the target fails its morale test. */
  | {
      readonly kind: 'compel';
      readonly points: readonly Point[];
      readonly distance: number;
      readonly chance: number;
    }
  | { readonly kind: 'sure'; readonly rules: readonly string[] }
);

export function powerSummaries(battle: Battle, unit: Unit): PowerSummary[] {
  const user = atStandpoint(battle.state, unit);
  if (!user) return [];
  // Of the powers of one rule, the strongest is kept.
  const powers = allPowersOf(battle, unit).sort((a, b) => mostOf(a) - mostOf(b));
  return [...new Map(powers.map((power) => [power.rule, power])).values()].map((power) => ({
    rule: power.rule,
    text: battle.content.rulebook.find(power.rule)?.rule.description,
    range: needsOf(power).target && power.range,
    moves: needsOf(power).position && mostOf(power),
    refusal: refusalOf(battle, user, power),
  }));
}

export function previewPower(battle: Battle, use: Use): PowerPreview {
  const { power, target, position } = use;
  const targetId = target.id;
  const values = FACES.map((face) => valueWith(power, face));
  const way = {
    targetId,
    points: [target.position, position],
    distance: distanceBetween(target.position, position),
  };
  switch (power.kind) {
    case 'inflict-hits': {
      const chance = FACES.filter((face) => face >= power.needs).length / 6;
      const losses = lossesToHits(battle, target, hitsOfPower(battle, use), chance);
      return { kind: 'hits', targetId, needed: power.needs, chance, losses };
    }
    case 'heal': {
      const { maxWounds = 0, woundsLeft = 0 } = mostWounded(target) ?? {};
      const healed = values.reduce((total, value) => total + Math.min(value, maxWounds - woundsLeft), 0);
      return { kind: 'heal', targetId, meanHealed: healed / 6 };
    }
    case 'place':
      return {
        kind: 'place',
        ...way,
        chance: values.filter((inches) => inches >= way.distance).length / 6,
        isDangerous: !target.aloft && isInDanger(battle.state.table, position),
      };
    case 'compel':
      return { kind: 'compel', ...way, chance: chanceOf(failuresOf(nerveAgainst(battle, use))) };
    default:
      return { kind: 'sure', targetId, rules: power.rules };
  }
}

function refusalOf(battle: Battle, user: DeployedUnit, power: Effect): Refusal | undefined {
  const needs = needsOf(power);
  const target = needs.target ? nearestOn(battle, user, needs.target)[0] : user;
  if (!target) return refuse('invalid-target', 'no enemy is on the table');
  const judged = judgeUse(battle, {
    type: 'use',
    unitId: user.id,
    rule: power.rule,
    ...(needs.target && { targetId: target.id }),
    ...(needs.position && { position: target.position }),
  });
  // The position is judged last, and this one is only there to fill the field.
  return judged instanceof Refusal && judged.code !== 'invalid-path' ? judged : undefined;
}
