import { Refusal } from '@skald/engine/rules';
import { planAction } from '../abilities/plan';
import { canSee, isHiddenFrom } from '../abilities/targeting';
import type { TacticsCommand } from '../battle/commands';
import type { Board } from '../battle/fight';
import { isStanding, occupantOf } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { weaponOf } from '../damage/weapon';
import { distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { Ground, movementLeft } from '../movement/ground';
import { findRoute, pathTo, reachableStops } from '../movement/pathfinding';
import type { Route, Stop } from '../movement/pathfinding';
import type { Option } from './option';

/** This near, a bot looks for a free side of an enemy. Further off, it only heads for them. */
const FLANKING_COST = 16;
/**
 * A bot's turn is stored at once, and each step may cross the edge of every zone that it has met. So it sets out no
 * more once its steps times those zones pass this.
 */
const MOST_CROSSINGS = 50;

/** The board as the active combatant's bot sees it, and the moves that take it where it wants to be. */
export class Situation implements Board {
  /** Those whom it can single out, nearest first. */
  readonly enemies: Combatant[];
  /** Itself among them, nearest first. */
  readonly allies: Combatant[];
  private readonly ground: Ground;
  private readonly movement: number;
  private stops: Stop[] | undefined;

  constructor(
    readonly state: TacticsState,
    readonly content: TacticsContent,
    readonly actor: Combatant,
  ) {
    const visible = state.combatants
      .filter((other) => isStanding(other) && !isHiddenFrom(content, other, actor))
      .sort((a, b) => distance(a.position, actor.position) - distance(b.position, actor.position));
    this.enemies = visible.filter(({ teamId }) => teamId !== actor.teamId);
    this.allies = visible.filter(({ teamId }) => teamId === actor.teamId);
    this.ground = new Ground(this, actor);
    const crossings = state.movementSpent * state.tickedZoneIds.length;
    this.movement = crossings > MOST_CROSSINGS ? 0 : movementLeft(this, actor);
  }

  /** Those of `combatants` that a move might bring within `range`. */
  within(combatants: readonly Combatant[], range: number): Combatant[] {
    return combatants.filter(
      ({ position }) => distance(position, this.actor.position) <= range + this.movement,
    );
  }

  /** The next command towards the first of the options that can be had in this turn. */
  pursue(options: readonly Option[]): TacticsCommand | undefined {
    for (const option of options) {
      const command = this.commandFor(option);
      if (command) return command;
    }
    return undefined;
  }

  /** Whether an option needs no move. */
  isAtHand({ command }: Option): boolean {
    return !(planAction(this, this.actor, command) instanceof Refusal);
  }

  /** A move along the way to the nearest enemy. Undefined when one is in reach, or there is no getting closer. */
  closeIn(): TacticsCommand | undefined {
    if (this.movement === 0 || this.enemies.length === 0) return undefined;
    const route = this.routeToEnemies(FLANKING_COST, true) ?? this.routeToEnemies(Infinity, false);
    let { position: from } = this.actor;
    let cost = 0;
    const path: Cell[] = [];
    for (const cell of route?.path ?? []) {
      cost += this.ground.stepCost(from.x, from.y, cell.x, cell.y);
      if (cost > this.movement) break;
      path.push(cell);
      from = cell;
    }
    const length = path.findLastIndex((cell) => !occupantOf(this.state, cell)) + 1;
    return length > 0 ? { type: 'move', actorId: this.actor.id, path: path.slice(0, length) } : undefined;
  }

  /** A move out of harmful zones, when it is in one. */
  leaveHarm(): TacticsCommand | undefined {
    return this.isSafe(this.actor.position)
      ? undefined
      : this.moveTo(this.reachable().find((stop) => this.isSafe(stop)));
  }

  private commandFor(option: Option): TacticsCommand | undefined {
    const { action, subject, command } = option;
    const reaches = (from: Cell): boolean =>
      distance(from, subject.position) <= action.range && canSee(this, this.actor, from, subject.position);
    if (subject === this.actor || reaches(this.actor.position)) {
      if (!this.isAtHand(option)) return undefined;
      if (subject === this.actor || this.isSafe(this.actor.position)) return command;
      return this.moveTo(this.reachable().find((stop) => this.isSafe(stop) && reaches(stop))) ?? command;
    }
    const stops = this.reachable().filter(reaches);
    return this.moveTo(stops.find((stop) => this.isSafe(stop)) ?? stops[0]);
  }

  private routeToEnemies(maxCost: number, needsRoom: boolean): Route | undefined {
    const { range } = weaponOf(this.content, this.actor);
    const xs = this.enemies.map(({ position }) => position.x);
    const ys = this.enemies.map(({ position }) => position.y);
    const towards = [
      { x: Math.min(...xs) - range, y: Math.min(...ys) - range },
      { x: Math.max(...xs) + range, y: Math.max(...ys) + range },
    ] as const;
    const isGoal = (x: number, y: number, isFree: boolean): boolean =>
      (isFree || !needsRoom) &&
      this.enemies.some(
        ({ position }) =>
          Math.abs(position.x - x) <= range &&
          Math.abs(position.y - y) <= range &&
          canSee(this, this.actor, { x, y }, position),
      );
    return findRoute(this.ground, { maxCost, harm: 'detour', towards }, isGoal);
  }

  private reachable(): Stop[] {
    return (this.stops ??= reachableStops(this.ground, { maxCost: this.movement, harm: 'closed' }));
  }

  private isSafe({ x, y }: Cell): boolean {
    return !this.ground.isHarmful(x, y);
  }

  private moveTo(stop: Stop | undefined): TacticsCommand | undefined {
    return stop?.previous ? { type: 'move', actorId: this.actor.id, path: pathTo(stop) } : undefined;
  }
}
