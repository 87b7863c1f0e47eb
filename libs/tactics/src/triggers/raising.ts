import { extended } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import { areAllies, isStanding } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import type { Blow, Occasion } from '../conditions/conditions';
import { holds } from '../conditions/conditions';
import { RollingJudge } from '../conditions/judge';
import type { Feature } from '../content/content';
import { featuresOf } from '../passives/features';
import { statusOn } from '../statuses/modifiers';
import { isAble } from '../turns/permission';
import type { Moment, Trigger } from './definition';

/** A moment that has come for one combatant. */
export interface Happening extends Occasion {
  readonly when: Moment;
  /** Picks among its triggers for that moment. */
  readonly only?: (trigger: Trigger) => boolean;
}

/** Queues the triggers of things that happen at once, in turn order. Each one's `if` is tested now, and never again. */
export function raise(fight: Fight, happenings: readonly Happening[]): void {
  if (fight.mayHaveFeatures) queueTriggers(fight, happenings);
}

/** Apart from `raise`, since V8 allocates for these closures on the way in, even before an early return. */
function queueTriggers(fight: Fight, happenings: readonly Happening[]): void {
  const { state, content, chain } = fight;
  const awaited = happenings.filter(
    ({ when, bearer }) => content.moments.has(when) && featuresOf(content, bearer).length > 0,
  );
  if (awaited.length > 1) {
    awaited.sort((a, b) => state.turnOrder.indexOf(a.bearer.id) - state.turnOrder.indexOf(b.bearer.id));
  }
  for (const { when, only, ...occasion } of awaited) {
    const { bearer } = occasion;
    if (when !== 'is-defeated' && !(isStanding(bearer) && bearer.health > 0)) continue;
    for (const feature of featuresOf(content, bearer)) {
      for (const [index, trigger] of feature.triggers?.entries() ?? []) {
        if (trigger.when !== when || only?.(trigger) === false || !chain.isOpenTo(bearer, trigger)) continue;
        if (!isAvailable(fight, bearer, { feature, trigger, index })) continue;
        // One that waits has made its chance already.
        const isHeld = chain.isWaiting(bearer, trigger)
          ? holds(state, trigger.if ?? {}, occasion)
          : new RollingJudge(fight).allows(trigger.if, occasion, feature);
        if (!isHeld) continue;
        const status = feature.source === 'status' ? statusOn(bearer, feature.sourceId) : undefined;
        chain.add(extended(occasion, { feature, trigger, index, status }));
      }
    }
  }
}

/** A moment for each end of a blow. There is no other end when nobody did it. */
export function bothEnds(
  [doing, suffering]: readonly [Moment, Moment],
  doer: Combatant | undefined,
  target: Combatant,
  blow: Blow,
): Happening[] {
  const suffered = { when: suffering, bearer: target, target: doer, blow };
  return doer ? [{ when: doing, bearer: doer, target, blow }, suffered] : [suffered];
}

/** A moment about `target`, for each of its standing allies or enemies. */
export function forOthers(
  fight: Fight,
  when: 'ally-defeated' | 'enemy-turn-end',
  target: Combatant,
  blow?: Blow,
): Happening[] {
  if (!fight.mayHaveFeatures || !fight.content.moments.has(when)) return [];
  return fight.state.combatants
    .filter((other) => other !== target && areAllies(other, target) === (when === 'ally-defeated'))
    .map((bearer) => ({ when, bearer, target, blow }));
}

/** One of a feature's triggers. */
export interface Listed {
  readonly feature: Feature;
  readonly trigger: Trigger;
  readonly index: number;
}

/** Whether its bearer has the use, and the reaction, that it takes. */
export function isAvailable({ state, content }: Board, bearer: Combatant, listed: Listed): boolean {
  const { reaction, uses } = listed.trigger;
  if (uses && (nextUse(state, bearer, listed)?.count ?? 0) > uses.times) return false;
  if (!reaction) return true;
  return bearer.reactedInRound !== state.round && isAble(content, bearer);
}

/** The count of its uses, if it were to fire now. */
export function nextUse(
  state: TacticsState,
  { triggerUses }: Combatant,
  { feature, trigger: { uses }, index }: Listed,
): EventData<'TriggerFired'>['used'] {
  if (!uses) return undefined;
  const triggerId = `${feature.source}:${feature.sourceId}:${index}`;
  const period = { turn: state.turn, round: state.round, battle: 0 }[uses.per];
  const earlier = triggerUses?.find((use) => use.triggerId === triggerId && use.period === period);
  return { triggerId, per: uses.per, period, count: (earlier?.count ?? 0) + 1 };
}
