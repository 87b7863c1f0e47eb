import { canSee, isHiddenFrom } from '../abilities/line-of-sight';
import type { TacticsCommand } from '../battle/commands';
import { areAllies, isStanding, occupantOf, sideOf, sideOfTeam } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { distance, isSameCell } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { Ground, movementLeft } from '../movement/ground';
import { findRoute, pathTo, reachableStops } from '../movement/pathfinding';
import type { Route, Stop } from '../movement/pathfinding';
import { isRunner } from '../objectives/objectives';
import { Footing } from './footing';
import { Outlook } from './outlook';
import { searchRoute } from './searching';

/** This near, a bot looks for a free side of an enemy. Further off, it only heads for them. */
const FLANKING_COST = 16;
/** What a cell must gain over its own for a bot to move there. */
const WORTH_A_MOVE = 0.5;

/** The board as the active combatant's bot sees it, and the moves that take it where it wants to be. */
export class Situation extends Outlook {
  /** Those whom it can single out, nearest first. */
  readonly enemies: Combatant[];
  /** Itself among them, nearest first. */
  readonly allies: Combatant[];
  /** The cells that an objective wants it on. */
  readonly goal: readonly Cell[];
  readonly footing: Footing;
  readonly movement: number;
  /** The hidden too, though with fog of war the state has only those in sight. */
  private readonly foes: Combatant[];
  private readonly ground: Ground;
  private reachable: Stop[] | undefined;

  constructor(
    state: TacticsState,
    content: TacticsContent,
    readonly actor: Combatant,
  ) {
    super(state, content);
    const standing = state.combatants
      .filter(isStanding)
      .sort((a, b) => distance(a.position, actor.position) - distance(b.position, actor.position));
    this.foes = standing.filter((other) => !areAllies(other, actor));
    this.enemies = this.foes.filter((other) => !isHiddenFrom(content, other, actor));
    this.allies = standing.filter((other) => areAllies(other, actor));
    this.goal = (state.objectives ?? []).flatMap(({ objective, status }) =>
      objective.type === 'reach' &&
      status === 'open' &&
      isRunner(objective, actor) &&
      sideOfTeam(state, objective.teamId) === sideOf(actor)
        ? objective.cells
        : [],
    );
    this.ground = new Ground(this, actor);
    this.movement = movementLeft(this, actor);
    this.footing = new Footing(this, actor, this.enemies);
  }

  /** Where it could be after a move, cheapest first, beginning with its own cell. */
  get stops(): Stop[] {
    return (this.reachable ??= reachableStops(this.ground, { maxCost: this.movement, harm: 'detour' }));
  }

  get here(): Stop {
    return { ...this.actor.position, cost: 0, previous: undefined };
  }

  reaches(from: Cell, to: Cell, range: number): boolean {
    return distance(from, to) <= range && canSee(this, this.actor, from, to);
  }

  moveTo(stop: Stop | undefined): TacticsCommand | undefined {
    return stop?.previous ? { type: 'move', actorId: this.actor.id, path: pathTo(stop) } : undefined;
  }

  /** A move along the way to the nearest enemy, or to where one hides or may be. Undefined when one is in reach, or there is no getting closer. */
  closeIn(): TacticsCommand | undefined {
    if (this.movement === 0 || !this.mayRoam) return undefined;
    if (this.foes.length === 0) return this.along(searchRoute(this, this.ground));
    const quarry = (this.enemies.length > 0 ? this.enemies : this.foes).map(({ position }) => position);
    const { range } = this.prowessOf(this.actor);
    return this.along(
      this.routeTo(quarry, range, FLANKING_COST, true) ?? this.routeTo(quarry, range, Infinity, false),
    );
  }

  /** A move along the way to its goal. A ward that is not beset already does not run ahead of its guards. */
  runForGoal(): TacticsCommand | undefined {
    const { goal, footing, actor, enemies } = this;
    if (this.movement === 0 || goal.length === 0 || this.isOnGoal) return undefined;
    const guards = footing.isWard ? this.allies.filter((ally) => !this.isWard(ally)) : [];
    const nearest = (others: readonly Combatant[], cell: Cell): number =>
      Math.min(...others.map(({ position }) => distance(position, cell)));
    const isBold = guards.length === 0 || nearest(enemies, actor.position) <= 1;
    return this.along(
      this.routeTo(goal, 0, Infinity, true),
      (stop) =>
        isBold ||
        goal.some((cell) => isSameCell(cell, stop)) ||
        nearest(guards, stop) < nearest(enemies, stop),
    );
  }

  /** Whoever has a goal fights from where its run has brought it, unless the way is shut. The shy never seek a fight. */
  get mayRoam(): boolean {
    return (
      !this.footing.isShy && (this.goal.length === 0 || (this.state.movementSpent === 0 && !this.isOnGoal))
    );
  }

  get isOnGoal(): boolean {
    return this.goal.some((cell) => isSameCell(cell, this.actor.position));
  }

  /** A move to the best cell to end the turn on: out of harm, and for some out of reach. It leaves its goal only to live. */
  takeUpPosition(): TacticsCommand | undefined {
    const { footing } = this;
    if (this.movement === 0 || !footing.mayGainByMoving) return undefined;
    const onGoal = this.isOnGoal
      ? this.stops.filter(
          (stop) => this.goal.some((cell) => isSameCell(cell, stop)) && !footing.isDeadly(stop),
        )
      : [];
    const best = this.bestStop(onGoal.length > 0 ? onGoal : this.stops);
    return footing.worthOfEndingAt(best) > footing.worthOfEndingAt(this.here) + WORTH_A_MOVE
      ? this.moveTo(best)
      : undefined;
  }

  bestStop(stops = this.stops): Stop {
    let [best, most] = [this.here, -Infinity];
    for (const stop of stops) {
      const worth = this.footing.worthOfEndingAt(stop);
      if (worth > most) [best, most] = [stop, worth];
    }
    return best;
  }

  /** As far along a route as it can go in this turn, short of its death. It would rather not stop in harm's way. */
  private along(
    route: Route | undefined,
    willDo: (stop: Stop) => boolean = () => true,
  ): TacticsCommand | undefined {
    const { footing } = this;
    const stops: Stop[] = [];
    let from = this.here;
    for (const cell of route?.path ?? []) {
      from = {
        ...cell,
        cost: from.cost + this.ground.stepCost(from.x, from.y, cell.x, cell.y),
        previous: from,
      };
      if (from.cost > this.movement || footing.costOfWay(from) === Infinity) break;
      if (!occupantOf(this.state, cell) && !footing.isDeadly(cell) && willDo(from)) stops.push(from);
    }
    const safe = stops.findLast(({ x, y }) => !this.ground.isHarmful(x, y));
    // It wades in only with a whole move before it, and not for an enemy who is hiding.
    const isDrawn = this.enemies.length > 0 || this.goal.length > 0 || this.foes.length === 0;
    const wades = this.state.movementSpent === 0 && isDrawn;
    return this.moveTo(safe ?? (wades ? stops.at(-1) : undefined));
  }

  private routeTo(
    cells: readonly Cell[],
    range: number,
    maxCost: number,
    needsRoom: boolean,
  ): Route | undefined {
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const towards = [
      { x: Math.min(...xs) - range, y: Math.min(...ys) - range },
      { x: Math.max(...xs) + range, y: Math.max(...ys) + range },
    ] as const;
    const isGoal = (x: number, y: number, isFree: boolean): boolean =>
      (isFree || !needsRoom) && cells.some((cell) => this.reaches({ x, y }, cell, range));
    return findRoute(this.ground, { maxCost, harm: 'detour', towards }, isGoal);
  }
}
