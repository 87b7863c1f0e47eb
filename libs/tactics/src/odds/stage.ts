import type { Dice, EndingEvent } from '@skald/engine/rules';
import { perform } from '../abilities/perform';
import type { Plan } from '../abilities/plan';
import type { TacticsEvent } from '../battle/events';
import { evolve } from '../battle/evolve';
import { Fight } from '../battle/fight';
import type { Board } from '../battle/board';
import type { Rolls } from '../battle/rolls';
import type { Combatant, Zone } from '../battle/state';
import { asksOfFlanks } from '../conditions/definition';
import { featuresOf } from '../passives/features';
import { endChain } from '../triggers/firing';
import { tickZone } from '../zones/ticks';
import type { Budget } from './budget';

/** How an action turns out for one combatant. */
export interface Fate {
  /** Undefined while nothing has been rolled to hit it. */
  isHit?: boolean;
  isCritical: boolean;
  isDefeated: boolean;
  /** The health that it loses. */
  lost: number;
  /** And that it gains, by healing or revival. */
  gained?: number;
}

/** Copying this many combatants takes about as long as playing out one event. */
const COPIES_PER_EVENT = 10;

/** And so does looking through this many statuses, triggers and modifiers, or combatants for an aura or a flank. */
const LOOKS_PER_EVENT = 200;

/** What an event costs among these combatants, where it costs 1 among a few plain ones. */
function weightOf({ content }: Board, cast: readonly Combatant[]): number {
  let looks = 0;
  for (const one of cast) {
    looks += 1 + 4 * one.statuses.length;
    for (const { triggers = [], modifiers = [], aura } of featuresOf(content, one)) {
      if (aura) looks += cast.length;
      for (const { if: condition } of [...triggers, ...modifiers]) {
        looks += asksOfFlanks(condition) ? cast.length : 1;
      }
    }
  }
  return 1 + Math.floor(looks / LOOKS_PER_EVENT);
}

const NO_DICE: Dice = {
  roll() {
    throw new Error('An action rolled a die that its odds cannot follow');
  },
};

/** Copies of some combatants, on which the real action is played once. */
export class Stage {
  readonly fight: Fight;
  private readonly copies = new Map<string, Combatant>();
  private readonly fates = new Map<string, Fate>();
  private isOwnDoing = true;

  constructor(board: Board, cast: readonly Combatant[], rolls: Rolls, budget: Budget) {
    const weight = weightOf(board, cast);
    budget.spend(Math.floor(cast.length / COPIES_PER_EVENT) + weight - 1);
    for (const combatant of cast) this.copies.set(combatant.id, { ...combatant });
    const state = { ...board.state, combatants: [...this.copies.values()] };
    const emit = (event: TacticsEvent | EndingEvent): void => {
      budget.spend(weight);
      evolve(state, event);
      this.observe(event);
    };
    this.fight = new Fight({ state, content: board.content, dice: NO_DICE, emit }, rolls);
  }

  copyOf(original: Combatant): Combatant {
    return this.copies.get(original.id) ?? original;
  }

  /** The fates of all whom it reaches or hurts. With `withTriggers`, what it sets off is played too. */
  play(plan: Plan, withTriggers: boolean): Map<string, Fate> {
    const present = (originals: readonly Combatant[]): Combatant[] =>
      originals.flatMap(({ id }) => this.copies.get(id) ?? []);
    const reached = present(plan.reached);
    const hit = perform(this.fight, {
      ...plan,
      user: this.copyOf(plan.user),
      target: plan.target && this.copyOf(plan.target),
      reached,
      bonuses: plan.bonuses.map((bonus) => ({ ...bonus, candidates: present(bonus.candidates) })),
    });
    for (const target of reached) this.fateOf(target.id).isHit ??= hit.includes(target);
    this.isOwnDoing = false;
    if (withTriggers) endChain(this.fight);
    return this.fates;
  }

  /** Has a zone act once. */
  tick(zone: Zone, visitor: Combatant): Fate {
    tickZone(this.fight, zone, this.copyOf(visitor));
    return this.fateOf(visitor.id);
  }

  private observe({ type, data }: TacticsEvent | EndingEvent): void {
    if (type === 'AttackRolled' && this.isOwnDoing) {
      const fate = this.fateOf(data.targetId);
      fate.isHit = data.hit || (fate.isHit ?? false);
      fate.isCritical ||= data.critical;
    }
    if (type === 'DamageDealt') this.fateOf(data.targetId).lost += data.amount - (data.overkill ?? 0);
    if (type === 'CombatantDefeated') this.fateOf(data.combatantId).isDefeated = true;
    if (type === 'CombatantRevived') this.fateOf(data.targetId).isDefeated = false;
    if (type === 'CombatantRevived' || type === 'Healed') {
      const fate = this.fateOf(data.targetId);
      fate.gained = (fate.gained ?? 0) + (type === 'Healed' ? data.amount : data.health);
    }
  }

  private fateOf(id: string): Fate {
    let fate = this.fates.get(id);
    if (!fate) this.fates.set(id, (fate = { isCritical: false, isDefeated: false, lost: 0 }));
    return fate;
  }
}
