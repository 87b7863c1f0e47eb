import { areAllies, isAffected, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { Occasion } from '../conditions/conditions';
import { covers, directionTo } from '../grid/shapes';
import { featuresOf } from '../passives/features';
import type { Moment, Trigger } from '../triggers/definition';
import { isAvailable } from '../triggers/raising';
import { forecast } from './forecast';
import type { Outlook } from './outlook';

/** What an enemy's triggers would deal to whoever sets them off, and to that one's allies. */
export interface Backlash {
  toUser: number;
  toAllies: number;
}

export function backlashOf(
  outlook: Outlook,
  moments: readonly Moment[],
  occasion: Occasion,
  user: Combatant,
): Backlash {
  const backlash = { toUser: 0, toAllies: 0 };
  for (const trigger of triggersAt(outlook, moments, occasion)) {
    addBacklash(outlook, backlash, trigger, occasion, user);
  }
  return backlash;
}

/** What someone's own triggers would deal to it. */
export function recoilOf(outlook: Outlook, moments: readonly Moment[], occasion: Occasion): number {
  return triggersAt(outlook, moments, occasion).reduce(
    (sum, { effects }) => sum + forecast(outlook, occasion, effects, 'self', occasion.bearer).damage,
    0,
  );
}

function triggersAt(outlook: Outlook, moments: readonly Moment[], occasion: Occasion): Trigger[] {
  const { bearer } = occasion;
  return featuresOf(outlook.content, bearer).flatMap((feature) =>
    (feature.triggers ?? []).filter(
      (trigger, index) =>
        moments.includes(trigger.when) &&
        isAvailable(outlook, bearer, { feature, trigger, index }) &&
        outlook.judge.allows(trigger.if, occasion, feature),
    ),
  );
}

export function addBacklash(
  outlook: Outlook,
  backlash: Backlash,
  trigger: Pick<Trigger, 'area' | 'effects'>,
  occasion: Occasion,
  user: Combatant,
): void {
  const { bearer } = occasion;
  const burst = trigger.effects.flatMap((effect) =>
    effect.type === 'use-ability' && effect.on === 'self'
      ? outlook.content.abilities.get(effect.abilityId)
      : [],
  );
  for (const { area, effects } of [trigger, ...burst.filter((ability) => ability.area)]) {
    const footprint = area && {
      ...area,
      center: bearer.position,
      direction: directionTo(bearer.position, user.position),
    };
    const others = outlook.state.combatants.filter(
      (one) => one.id !== user.id && isStanding(one) && areAllies(one, user),
    );
    for (const victim of footprint ? [user, ...others] : [user]) {
      if (
        footprint &&
        !(
          covers(footprint, victim.position.x, victim.position.y) &&
          isAffected(footprint.affects ?? 'enemies', bearer, victim)
        )
      ) {
        continue;
      }
      backlash[victim === user ? 'toUser' : 'toAllies'] += forecast(
        outlook,
        occasion,
        effects,
        'target',
        victim,
      ).damage;
    }
  }
}
