import { meanOfDice } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import { areAllies, isAffected, isBelowHalfHealth, isStanding, sideOf, sideOfTeam } from '../battle/roster';
import type { Combatant, TacticsState, Zone } from '../battle/state';
import { holds } from '../conditions/conditions';
import type { Judge } from '../conditions/judge';
import type { TacticsContent } from '../content/content';
import { distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { covers } from '../grid/shapes';
import { traitTotal } from '../monsters/traits';
import { activeAuras } from '../passives/auras';
import type { ActiveAura } from '../passives/auras';
import { isImmune } from '../passives/features';
import { currentResistance } from '../statuses/modifiers';
import { influenceOf } from '../zones/influence';
import { prowessOf } from './prowess';
import type { Prowess } from './prowess';

/** How much more someone counts on whom an objective hangs. */
const PRIZE_WEIGHT = 2;
/** The threat under which someone is no fighter. */
const HARMLESS = 3;
const STALKING_RANGE = 3;

/** The board with a bot's rough measures of it. Worth is in points of health; it only ranks choices, and no rule depends on it. */
export class Outlook implements Board {
  /** Takes a chance of a half or more for granted, and any other for nothing. */
  readonly judge: Judge = {
    allows: (condition, occasion) =>
      !condition || ((condition.chance ?? 1) >= 0.5 && holds(this.state, condition, occasion)),
  };
  private readonly prowesses = new Map<string, Prowess>();
  private auras: ActiveAura[] | undefined;

  constructor(
    readonly state: TacticsState,
    readonly content: TacticsContent,
  ) {}

  prowessOf(combatant: Combatant): Prowess {
    let prowess = this.prowesses.get(combatant.id);
    if (!prowess) this.prowesses.set(combatant.id, (prowess = prowessOf(this.content, combatant)));
    return prowess;
  }

  /** Whether its side loses with it. */
  isPrize(combatant: Combatant): boolean {
    return (this.state.objectives ?? []).some(({ objective, status }) => {
      if (status !== 'open' || (objective.type !== 'protect' && objective.type !== 'defeat')) return false;
      const isOwn = sideOfTeam(this.state, objective.teamId) === sideOf(combatant);
      return isOwn === (objective.type === 'protect') && objective.combatantIds.includes(combatant.id);
    });
  }

  /** Whether it is a prize, and no fighter. */
  isWard(combatant: Combatant): boolean {
    return this.isPrize(combatant) && this.prowessOf(combatant).threat < HARMLESS;
  }

  /** Whether it is badly hurt, and its side has only to last. */
  isSittingOut(combatant: Combatant): boolean {
    return (
      isBelowHalfHealth(combatant) &&
      (this.state.objectives ?? []).some(
        ({ objective }) =>
          objective.type === 'survive' && sideOfTeam(this.state, objective.teamId) === sideOf(combatant),
      )
    );
  }

  /** A prize counts for more than others, and so does whoever is closing on a ward. */
  weightOf(combatant: Combatant): number {
    if (!this.state.objectives) return 1;
    const isStalking = this.state.combatants.some(
      (other) =>
        distance(other.position, combatant.position) <= STALKING_RANGE &&
        !areAllies(other, combatant) &&
        this.isWard(other),
    );
    return isStalking || this.isPrize(combatant) ? PRIZE_WEIGHT : 1;
  }

  /** Whether it must move before it can strike. */
  isOutOfReach(combatant: Combatant): boolean {
    const { range } = this.prowessOf(combatant);
    return !this.state.combatants.some(
      (other) =>
        distance(other.position, combatant.position) <= range &&
        isStanding(other) &&
        !areAllies(other, combatant),
    );
  }

  /** What is left of some damage after resistance and armour. */
  harm(target: Combatant, mean: number, damageType: string): number {
    const resisted = (Math.max(0, mean) * (100 - currentResistance(this.content, target, damageType))) / 100;
    // Armour that stops an average roll still lets a high one through.
    return Math.max(resisted / 10, resisted - traitTotal(this.content, target, 'Armored'));
  }

  harmOfZone(zone: Pick<Zone, 'zoneId' | 'teamId' | 'side'>, visitor: Combatant): number {
    const { damage } = influenceOf(this.content, zone, visitor) ?? {};
    if (damage === undefined) return 0;
    return this.harm(
      visitor,
      meanOfDice(this.content.dice(damage)),
      this.content.zones.get(zone.zoneId).damageType,
    );
  }

  /** The auras of others that would reach it, wherever it stood. */
  aurasAgainst(visitor: Combatant): ActiveAura[] {
    return (this.auras ??= activeAuras(this)).filter(
      ({ bearer, affects }) => bearer.id !== visitor.id && isAffected(affects, bearer, visitor),
    );
  }

  /** What the zones and auras on a cell would deal at a time. */
  harmAt(cell: Cell, visitor: Combatant): number {
    const { state, content } = this;
    let harm = 0;
    for (const zone of state.zones) if (covers(zone, cell.x, cell.y)) harm += this.harmOfZone(zone, visitor);
    for (const { bearer, radius, statusId } of this.aurasAgainst(visitor)) {
      const { damagePerTurn, damageType } = content.statuses.get(statusId);
      if (
        damagePerTurn === undefined ||
        distance(bearer.position, cell) > radius ||
        isImmune(content, visitor, statusId)
      ) {
        continue;
      }
      harm += this.harm(visitor, meanOfDice(content.dice(damagePerTurn)), damageType);
    }
    return harm;
  }

  /** A scratch is not worth an action, and a rescue beats hurting an enemy by as much. */
  relief(target: Combatant, mean: number): number {
    const share = target.health / target.maxHealth;
    const urgency = share < 0.3 ? 1.6 : share < 0.5 ? 1.1 : share < 0.75 ? 0.5 : 0;
    return Math.min(mean, target.maxHealth - target.health) * urgency * this.weightOf(target);
  }
}

/** What it can lose before it falls. */
export function enduranceOf({ health, shield = 0 }: Combatant): number {
  return health + shield;
}
