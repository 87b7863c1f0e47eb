import type { Unit } from '../battle/state';
import { Harm } from '../matchups/harm';
import { phaseOf } from '../movement/mobility';
import { endOf, ruleAgainst } from '../movement/route';
import type { Route } from '../movement/route';
import { dangerDiceOf } from '../movement/travel';
import { Budget } from '../odds/budget';
import { binomial } from '../odds/casualty-graph';
import { HINDRANCES } from '../rules/vocabulary';
import type { Hindrance } from '../rules/vocabulary';
import { crosses } from '../table/geometry';
import { standsInCover } from '../table/sight';
import type { Point, Terrain } from '../table/table';
import type { Battle } from '../types';
import { belligerentOf, lossesOfUnit, PREVIEW_BUDGET } from './losses';
import type { UnitLosses } from './losses';

export interface RoutePreview {
  /** From where it stands to where it ends. */
  readonly points: readonly Point[];
  readonly distance: number;
  readonly allowance: number;
  /** The pieces on the way that can hinder a move, each with any rule by which this one is not hindered. */
  readonly crossed: readonly {
    readonly terrain: Terrain;
    readonly hindrances: readonly { readonly kind: Hindrance; readonly ignoredBy: string | undefined }[];
  }[];
  /** The test for dangerous terrain. */
  readonly danger: { readonly dice: number; readonly losses: UnitLosses | undefined } | undefined;
  readonly endsInCover: boolean;
  /** An enemy that it attacks on the way. */
  readonly passedId: string | undefined;
}

export function previewRoute(battle: Battle, unit: Unit, route: Route, passed?: Unit): RoutePreview {
  const { from, path, distance, allowance, mobility } = route;
  const { table } = battle.state;
  const crossed = table.terrain
    .filter((terrain) => path.some((end, leg) => crosses(terrain, path[leg - 1] ?? from, end)))
    .map((terrain) => ({
      terrain,
      hindrances: HINDRANCES.filter((kind) => terrain[kind]).map((kind) => ({
        kind,
        ignoredBy: ruleAgainst(mobility, kind)?.rule,
      })),
    }));
  return {
    points: [from, ...path],
    distance,
    allowance,
    crossed: crossed.filter(({ hindrances }) => hindrances.length > 0),
    danger: route.isDangerous ? dangerOf(battle, unit, route) : undefined,
    endsInCover: standsInCover(table, endOf(route)),
    passedId: passed?.id,
  };
}

function dangerOf(battle: Battle, unit: Unit, { mobility }: Route): RoutePreview['danger'] {
  const dice = dangerDiceOf(battle, unit);
  const losses = Budget.within(PREVIEW_BUDGET, (budget) => {
    const harm = new Harm(belligerentOf(battle, unit), { budget });
    const cases = binomial(dice, 1 / 6, budget).flatMap((chance, wounds) =>
      [...harm.byOwnWounds(harm.unit.start, wounds, phaseOf(mobility.mode))].map(([condition, share]) => ({
        condition,
        chance: chance * share,
      })),
    );
    return lossesOfUnit(unit, cases);
  });
  return { dice, losses };
}
