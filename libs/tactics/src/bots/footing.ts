import { isBelowHalfHealth } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { covers } from '../grid/shapes';
import { hasCover } from '../grid/sight';
import type { Stop } from '../movement/pathfinding';
import { currentSpeed, isStunned } from '../statuses/modifiers';
import { isSetOff, watchesOn } from '../triggers/reach';
import type { Watch } from '../triggers/reach';
import { addBacklash } from './backlash';
import { enduranceOf } from './outlook';
import type { Outlook } from './outlook';
import { statusWorth } from './status-worth';
import { worthOfStanding } from './zone-worth';

/** So that of two cells that are alike, the nearer wins. */
const STEP_COST = 0.05;
/** In a crowd, the nearest enemies tell as much as all of them. */
const ENEMIES_MINDED = 12;
/** Damage counts this many times when it would be the end. */
const DREAD = 3;

interface Toll {
  readonly damage: number;
  readonly sprung: readonly Watch[];
}
const NO_TOLL: Toll = { damage: 0, sprung: [] };

/** Ground that helps counts for less, since it can be had only by staying. */
function discounted(worth: number): number {
  return worth < 0 ? worth : worth / 3;
}

/** What cells are worth to the active combatant, to stand on and to walk to. */
export class Footing {
  /** Its side loses with it, and it is no fighter. */
  readonly isWard: boolean;
  /** It seeks no fight. */
  readonly isShy: boolean;
  /** It does its harm from afar, or is shy. */
  readonly keepsAway: boolean;
  /** How much it minds what enemies could do to it in their next turns. */
  private readonly caution: number;
  private readonly watches: readonly Watch[];
  private readonly zoneWorths: readonly number[];
  private readonly auras: readonly { from: Cell; radius: number; worth: number }[];
  private readonly isHarmless: boolean;
  private readonly threats: readonly { from: Cell; reach: number; threat: number; isRanged: boolean }[];
  private readonly tolls = new Map<Stop, Toll>();

  constructor(
    private readonly outlook: Outlook,
    private readonly actor: Combatant,
    enemies: readonly Combatant[],
  ) {
    const { state, content } = outlook;
    const isWard = outlook.isWard(actor);
    this.isWard = isWard;
    this.isShy = isWard || outlook.isSittingOut(actor);
    this.keepsAway = this.isShy || outlook.prowessOf(actor).range > 1;
    this.caution = this.keepsAway ? (isWard || isBelowHalfHealth(actor) ? 1 : 0.5) : 0;
    this.watches = watchesOn(outlook, actor);
    this.zoneWorths = state.zones.map((zone) => worthOfStanding(outlook, zone, actor));
    this.auras = outlook.aurasAgainst(actor).map(({ bearer, radius, statusId }) => ({
      from: bearer.position,
      radius,
      worth: statusWorth(outlook, actor, statusId, 1),
    }));
    this.isHarmless = this.watches.length === 0 && this.zoneWorths.every((worth) => worth >= 0);
    this.threats = (this.keepsAway ? enemies.slice(0, ENEMIES_MINDED) : [])
      .filter((enemy) => !isStunned(content, enemy))
      .map((enemy) => {
        const { threat, range } = outlook.prowessOf(enemy);
        return {
          from: enemy.position,
          reach: currentSpeed(content, enemy) + range,
          threat,
          isRanged: range > 1,
        };
      });
  }

  /** Whether any cell could be better than its own. */
  get mayGainByMoving(): boolean {
    const { position } = this.actor;
    return (
      this.groundAt(position) < 0 ||
      this.exposureAt(position) > 0 ||
      this.zoneWorths.some((worth) => worth > 1)
    );
  }

  /** Of the zones and auras there. */
  groundAt(cell: Cell): number {
    let worth = 0;
    for (const [i, zone] of this.outlook.state.zones.entries()) {
      if (covers(zone, cell.x, cell.y)) worth += discounted(this.zoneWorths[i] ?? 0);
    }
    for (const aura of this.auras) {
      if (distance(aura.from, cell) <= aura.radius) worth += discounted(aura.worth);
    }
    return worth;
  }

  /** Whether it would die of staying there. */
  isDeadly(cell: Cell): boolean {
    const mayHurt = !this.isHarmless || this.auras.length > 0;
    return mayHurt && this.outlook.harmAt(cell, this.actor) >= enduranceOf(this.actor);
  }

  /** What it fears from enemies there. `lead` is how much further it could still get. */
  riskAt(cell: Cell, lead = 0): number {
    const exposure = this.exposureAt(cell, lead);
    return exposure * this.caution * (exposure >= enduranceOf(this.actor) ? DREAD : 1);
  }

  /** The damage that could reach it there. */
  private exposureAt(cell: Cell, lead = 0): number {
    let exposure = 0;
    for (const { from, reach, threat, isRanged } of this.threats) {
      const away = distance(from, cell) + lead;
      if (away > reach) continue;
      // Whoever is nearer is likelier to be picked on.
      const share = isRanged
        ? hasCover(this.outlook.state.grid, from, cell)
          ? 0.3
          : 0.45
        : 1 - (0.5 * away) / reach;
      exposure += threat * share;
    }
    return exposure;
  }

  /** What walking to a stop costs. A way that would kill it costs everything. */
  costOfWay(stop: Stop): number {
    const { damage } = this.tollTo(stop);
    return damage > 0 && damage >= enduranceOf(this.actor) ? Infinity : damage * 0.8 + stop.cost * STEP_COST;
  }

  /** The worth of ending its turn on a stop. */
  worthOfEndingAt(stop: Stop): number {
    return this.groundAt(stop) - this.costOfWay(stop) - this.riskAt(stop);
  }

  /** The damage of the zones that it enters, and of the watches that it sets off, on the way. */
  private tollTo(stop: Stop): Toll {
    const { outlook, actor } = this;
    const { previous } = stop;
    if (!previous || this.isHarmless) return NO_TOLL;
    const known = this.tolls.get(stop);
    if (known) return known;

    const before = this.tollTo(previous);
    const backlash = { toUser: before.damage, toAllies: 0 };
    for (const zone of outlook.state.zones) {
      const isEntered = covers(zone, stop.x, stop.y) && !covers(zone, previous.x, previous.y);
      if (isEntered && !outlook.state.tickedZoneIds.includes(zone.id)) {
        backlash.toUser += outlook.harmOfZone(zone, actor);
      }
    }
    const sprung = this.watches.filter(
      (watch) => !before.sprung.includes(watch) && isSetOff(outlook, watch, [previous, stop]),
    );
    for (const { bearer, trigger, feature } of sprung) {
      const mover = { ...actor, position: trigger.when === 'enemy-leaves-reach' ? previous : stop };
      const occasion = { bearer, target: mover };
      if (outlook.judge.allows(trigger.if, occasion, feature)) {
        addBacklash(outlook, backlash, trigger, occasion, mover);
      }
    }
    const toll = { damage: backlash.toUser, sprung: [...before.sprung, ...sprung] };
    this.tolls.set(stop, toll);
    return toll;
  }
}
