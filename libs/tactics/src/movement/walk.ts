import type { Fight } from '../battle/fight';
import { isStanding, occupantOf } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { isSameCell } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { activeAuras, crossesAuraEdge, refreshAuras } from '../passives/auras';
import type { ActiveAura } from '../passives/auras';
import { endChain, fireTriggers } from '../triggers/firing';
import { raise } from '../triggers/raising';
import { happeningsOf, watchesOn } from '../triggers/reach';
import type { Watch } from '../triggers/reach';
import { crossesZoneEdge, enterZones } from '../zones/presence';
import { arrive } from '../zones/ticks';
import { collide } from './collide';
import { freeCellNear } from './free-cells';
import { Ground, IMPASSABLE, movementLeft } from './ground';
import type { Route } from './pathfinding';

interface Surroundings {
  readonly ground: Ground;
  readonly watches: readonly Watch[];
  readonly auras: readonly ActiveAura[];
}

export function walk(fight: Fight, walker: Combatant, { path, cost }: Route): void {
  const isQuiet =
    !fight.sightings &&
    fight.state.zones.length === 0 &&
    (!fight.mayHaveFeatures || watchesOn(fight, walker).length + activeAuras(fight).length === 0);
  if (isQuiet) fight.emit({ type: 'CombatantMoved', data: { actorId: walker.id, path, cost } });
  else new Walk(fight, walker).along(path);
}

/**
 * A move among zones, auras and watchful enemies. It is told in legs, since what happens after each may slow, stop or
 * defeat the walker. In fog of war every step is a leg: to end one only where sight changes would tell of unseen watchers.
 */
class Walk {
  private leg: Cell[] = [];
  private legCost = 0;
  private lastFree: Cell;
  private surroundings: Surroundings;

  constructor(
    private readonly fight: Fight,
    private readonly walker: Combatant,
  ) {
    this.lastFree = walker.position;
    this.surroundings = this.survey();
  }

  along(path: readonly Cell[]): void {
    for (const [taken, cell] of path.entries()) if (!this.stepTo(cell, taken === 0)) break;
    this.endLeg();
    this.stepBack();
  }

  private survey(): Surroundings {
    const { fight, walker } = this;
    return {
      ground: new Ground(fight, walker),
      watches: watchesOn(fight, walker),
      auras: activeAuras(fight),
    };
  }

  /** False when the move ends here. */
  private stepTo(to: Cell, isFirst: boolean): boolean {
    const { fight, walker } = this;
    const step = [this.leg.at(-1) ?? walker.position, to] as const;
    if (this.costOf(step) === IMPASSABLE) {
      if (fight.sightings) this.stumble(step, isFirst);
      return false;
    }
    const leaving = happeningsOf(fight, this.surroundings.watches, 'enemy-leaves-reach', walker, step);
    if (leaving.length > 0) {
      this.endLeg();
      raise(fight, leaving);
      fireTriggers(fight);
      if (!this.isStillAt(step[0]) || this.costOf(step) === IMPASSABLE) return false;
    }

    this.legCost += this.costOf(step);
    this.leg.push(to);
    if (!occupantOf(fight.state, to, walker)) this.lastFree = to;
    const { watches, auras } = this.surroundings;
    const entering = happeningsOf(fight, watches, 'enemy-enters-reach', walker, step);
    const isEventful =
      fight.sightings !== undefined ||
      leaving.length + entering.length > 0 ||
      crossesZoneEdge(fight, walker, to) ||
      crossesAuraEdge(fight, auras, walker, step);
    if (!isEventful) return true;

    this.endLeg();
    refreshAuras(fight);
    const isCaught = arrive(fight, walker);
    if (isStanding(walker)) raise(fight, entering);
    endChain(fight);
    return this.isStillAt(to) && !isCaught && !fight.isLong;
  }

  /** `IMPASSABLE` too when the walker cannot pay for it, or an enemy has come to stand there. */
  private costOf([from, to]: readonly [Cell, Cell]): number {
    const { fight, walker } = this;
    const { ground } = this.surroundings;
    const cost = ground.stepCost(from.x, from.y, to.x, to.y);
    const occupant = occupantOf(fight.state, to, walker);
    const isOpen =
      this.legCost + cost <= movementLeft(fight, walker) && !(occupant && ground.isEnemy(occupant));
    return isOpen ? cost : IMPASSABLE;
  }

  /** The way was open as far as its team knew. The step is spent, unless the walker has only run out of movement. */
  private stumble([from, to]: readonly [Cell, Cell], isFirst: boolean): void {
    const { fight, walker } = this;
    const { ground } = this.surroundings;
    const price = ground.stepCost(from.x, from.y, to.x, to.y);
    const occupant = occupantOf(fight.state, to, walker);
    const enemy = occupant && ground.isEnemy(occupant) ? occupant : undefined;
    if (!enemy && price !== IMPASSABLE && !isFirst) return;
    collide(fight, walker, enemy, Math.min(Math.max(1, price), movementLeft(fight, walker)));
  }

  /** After triggers, which may have changed anything. */
  private isStillAt(cell: Cell): boolean {
    this.surroundings = this.survey();
    const { walker } = this;
    return (
      isStanding(walker) &&
      isSameCell(walker.position, cell) &&
      !this.fight.departures.some(({ combatant }) => combatant === walker)
    );
  }

  private endLeg(): void {
    if (this.leg.length === 0) return;
    this.fight.emit({
      type: 'CombatantMoved',
      data: { actorId: this.walker.id, path: this.leg, cost: this.legCost },
    });
    this.leg = [];
    this.legCost = 0;
  }

  /** A move may be stopped on an ally's cell. */
  private stepBack(): void {
    const { fight, walker } = this;
    const to =
      isStanding(walker) &&
      occupantOf(fight.state, walker.position, walker) &&
      freeCellNear(fight.state, this.lastFree);
    if (!to) return;
    fight.emit({
      type: 'CombatantMoved',
      data: { actorId: walker.id, path: [to], cost: 0, manner: 'step-back' },
    });
    enterZones(fight, walker);
  }
}
