import { isDeployed } from '../battle/state';
import type { DeployedUnit } from '../battle/state';
import { CONTACT } from '../melee/charge-route';
import { mobilityOf } from '../movement/mobility';
import { distanceBetween, towards } from '../table/geometry';
import { standsInCover } from '../table/sight';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { canSee, exchangeOf, longestRangeOf, shotWounds } from './appraisal';
import type { Exchange } from './appraisal';
import { chanceToLose, harmOf, meleeHarmOf, strengthAfter } from './worth';

/** The nearest, since estimating their attacks is most of what a turn costs. */
const THREATS_WEIGHED = 4;
/** The chance that an enemy that is done for this round acts before the unit in the next. */
const ACTS_FIRST = 0.5;
/** How much of an enemy's attention each friend within its reach draws, beside the unit's 1. */
const PER_FRIEND = 0.5;
/** How much the blows that a charger would get back count against its charge. */
const DETERRENCE = 0.5;
/** The chance that a melee's loser fails its morale test. */
const LOSER_BREAKS = 0.7;

/** An enemy that may act before the unit does again. Harms are worked out when first needed, and kept. */
interface Threat {
  readonly enemy: DeployedUnit;
  readonly chargeReach: number;
  readonly advance: number;
  readonly range: number;
  chargeHarm?: number;
  openHarm?: number;
  coverHarm?: number;
}

/** What a unit stands to lose before it acts again, wherever it ends this activation. */
export class Exposure {
  private readonly threats: Threat[];
  private readonly friends: Point[];
  private readonly isLastRound: boolean;

  constructor(
    private readonly battle: Battle,
    private readonly unit: DeployedUnit,
    enemies: readonly DeployedUnit[],
  ) {
    const { state } = battle;
    this.isLastRound = state.round === state.rounds;
    this.friends = state.units
      .filter(isDeployed)
      .filter(({ id, teamId }) => teamId === unit.teamId && id !== unit.id)
      .map(({ position }) => position);
    this.threats = enemies
      .filter((enemy) => this.chanceToAct(enemy) > 0)
      .slice(0, THREATS_WEIGHED)
      .map((enemy) => {
        const range = longestRangeOf(battle, enemy);
        return {
          enemy,
          chargeReach: mobilityOf(battle, enemy, 'charge').allowance + CONTACT,
          advance: range > 0 ? mobilityOf(battle, enemy, 'advance').allowance : 0,
          range,
        };
      });
  }

  at(point: Point): number {
    return this.threats.reduce((sum, threat) => sum + this.harmFrom(threat, point), 0);
  }

  /** After a charge, which weakens its target and may break it. */
  afterCharge(point: Point, target: DeployedUnit, { dealt, answer }: Exchange): number {
    const left = strengthAfter(target, dealt) * (1 - LOSER_BREAKS * chanceToLose(dealt, answer));
    const strengthOf = ({ enemy }: Threat): number => (enemy === target ? left : 1);
    return this.threats.reduce((sum, threat) => sum + strengthOf(threat) * this.harmFrom(threat, point), 0);
  }

  /** Whether an enemy would gain by charging a unit that stood here. */
  invitesCharge(point: Point): boolean {
    return this.threats.some((threat) => this.chargeHarm(threat, point) > 0);
  }

  private harmFrom(threat: Threat, point: Point): number {
    return Math.max(this.chargeHarm(threat, point), this.shotHarm(threat, point));
  }

  private chargeHarm(threat: Threat, point: Point): number {
    const { enemy, chargeReach } = threat;
    if (distanceBetween(enemy.position, point) > chargeReach) return 0;
    if (threat.chargeHarm === undefined) {
      const { dealt, answer } = exchangeOf(this.battle, enemy, this.unit);
      const harm = meleeHarmOf(this.unit, dealt, answer) - DETERRENCE * meleeHarmOf(enemy, answer, dealt);
      threat.chargeHarm = Math.max(0, harm) * this.chanceToAttack(enemy, chargeReach);
    }
    return threat.chargeHarm;
  }

  private shotHarm(threat: Threat, point: Point): number {
    const { battle, unit } = this;
    const { enemy, advance, range } = threat;
    const gap = distanceBetween(enemy.position, point);
    if (range === 0 || gap > advance + range) return 0;
    const from = towards(enemy.position, point, Math.min(advance, gap));
    if (!canSee(battle, from, point)) return 0;
    const key = standsInCover(battle.state.table, point) ? 'coverHarm' : 'openHarm';
    return (threat[key] ??=
      harmOf(unit, shotWounds(battle, enemy, from, { ...unit, position: point })) *
      this.chanceToAttack(enemy, advance + range));
  }

  /** An enemy attacks one unit, so friends that it can reach too share the risk. */
  private chanceToAttack(enemy: DeployedUnit, reach: number): number {
    const others = this.friends.filter((friend) => distanceBetween(enemy.position, friend) <= reach).length;
    return this.chanceToAct(enemy) / (1 + PER_FRIEND * others);
  }

  private chanceToAct({ activated, shaken }: DeployedUnit): number {
    if (!activated && !shaken) return 1;
    // One that ends the round Shaken spends the next on rallying.
    return this.isLastRound || (activated && shaken) ? 0 : ACTS_FIRST;
  }
}
