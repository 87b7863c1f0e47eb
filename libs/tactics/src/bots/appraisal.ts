import { blowOf, blowOn } from '../abilities/blow';
import type { Action } from '../abilities/definition';
import { isHostile, reachedBy } from '../abilities/targeting';
import type { Mark } from '../abilities/targeting';
import { areAllies, isAffected, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { Blow } from '../conditions/conditions';
import type { Cell } from '../grid/grid';
import { covers } from '../grid/shapes';
import type { Direction } from '../grid/shapes';
import { featuresOf } from '../passives/features';
import type { Moment } from '../triggers/definition';
import { backlashOf, recoilOf } from './backlash';
import type { Backlash } from './backlash';
import { chanceToHit, forecast, innerActionOf } from './forecast';
import { enduranceOf } from './outlook';
import type { Outlook } from './outlook';
import { zoneWorth } from './zone-worth';

/** Hurting a friend is worse than sparing an enemy. */
const FRIENDLY_FIRE = 2;
/** Whoever falls now would have fought on for about this long. */
const TURNS_SPARED = 2.5;

const LIKELY = 0.2;

// Each moment of a blow, for its dealer and for its target.
const HIT = ['hits', 'is-hit'] as const;
const MISS = ['misses', 'is-missed'] as const;
const DAMAGE = ['deals-damage', 'is-damaged'] as const;
const DEFEAT = ['defeats', 'is-defeated'] as const;

/** An action as it would be taken. `user` may be a copy, on the cell that it would move to. */
export interface Attempt extends Mark {
  readonly user: Combatant;
  readonly action: Action;
  readonly abilityId: string | undefined;
  readonly direction: Direction;
  /** Where a leap would land it. */
  readonly landing: Cell | undefined;
  /** The rolls in a plain attack. */
  readonly attacks: number;
}

/** The damage that an action would bring on its user: on average, and at the worst that is likely. */
interface Risk {
  expected: number;
  likely: number;
}

/** How much good an action would do the user's side. It is `-Infinity` for one that would blast or kill its user. */
export function worthOf(outlook: Outlook, attempt: Attempt): number {
  const { user, action, target, center, direction, abilityId, landing } = attempt;
  const blow = blowOf(outlook.content, user, action, abilityId);
  const own = forecast(outlook, { bearer: user, target, blow }, action.effects, 'self', user);
  const risk = { expected: own.damage, likely: own.damage + (landing ? outlook.harmAt(landing, user) : 0) };
  let worth = own.good;
  for (const reached of reachedFrom(outlook, attempt)) {
    worth += worthOn(outlook, attempt, blowOn(blow, landing ?? user.position, reached), reached, risk);
  }
  for (const effect of action.effects) {
    if (effect.type === 'create-zone') worth += zoneWorth(outlook, user, effect.zoneId, center, direction);
  }
  return risk.likely >= enduranceOf(user) ? -Infinity : worth - risk.expected * 0.6;
}

/** The state has the user where it stands now, and not where it would. */
function reachedFrom(outlook: Outlook, attempt: Attempt): Combatant[] {
  const { user, action, target, center, direction } = attempt;
  const reached = reachedBy(outlook, user, action, attempt, direction);
  const { area } = action;
  if (!area || (target?.id === user.id && action.target === 'ally')) return reached;
  const affects = area.affects ?? (isHostile(outlook.content, action) ? 'enemies' : 'allies');
  const isInside =
    isAffected(affects, user, user) &&
    covers({ ...area, center, direction }, user.position.x, user.position.y);
  return [...reached.filter(({ id }) => id !== user.id), ...(isInside ? [user] : [])];
}

function worthOn(outlook: Outlook, attempt: Attempt, blow: Blow, target: Combatant, risk: Risk): number {
  const { user, action, attacks } = attempt;
  const isUser = target.id === user.id;
  const { damage: each, good } = forecast(
    outlook,
    { bearer: user, target, blow },
    action.effects,
    'target',
    target,
  );
  const damage = each * attacks;
  const hits =
    action.rollsToHit && !isUser && isStanding(target) ? chanceToHit(outlook, user, target, blow) : 1;
  if (isUser && damage > 0 && action.area) risk.likely = Infinity;
  else if (isUser) risk.likely += damage;
  const endurance = enduranceOf(target);
  // Dice fall within about a third of their mean.
  const fells = damage === 0 ? 0 : Math.max(0, Math.min(1, 0.5 + (1.5 * (damage - endurance)) / damage));
  const loss = lossOf(outlook, target, Math.min(damage, endurance), fells);
  if (areAllies(target, user)) return hits * (good - FRIENDLY_FIRE * loss);

  if (outlook.content.moments.size > 0) {
    addRisk(outlook, attempt, { blow, target, damage, hits, fells }, risk);
  }
  const drain = Math.max(
    0,
    ...action.effects.map((effect) => (effect.type === 'damage' ? (effect.drain ?? 0) : 0)),
  );
  return hits * (loss - good * (1 - fells) + outlook.relief(user, drain * Math.min(damage, target.health)));
}

/** Of the triggers that striking an enemy would set off, the enemy's and the user's own. */
function addRisk(
  outlook: Outlook,
  { user, action, landing }: Attempt,
  strike: { blow: Blow; target: Combatant; damage: number; hits: number; fells: number },
  risk: Risk,
): void {
  const { content } = outlook;
  const { target, damage, hits, fells } = strike;
  if (featuresOf(content, target).length + featuresOf(content, user).length === 0) return;
  const rolled = [
    { action, blow: strike.blow },
    ...action.effects.flatMap((effect) =>
      effect.type === 'attack' || effect.type === 'use-ability' ? innerActionOf(content, user, effect) : [],
    ),
  ].find((one) => one.action.rollsToHit);
  const { blow } = rolled ?? strike;
  const striker = landing ? { ...user, position: landing } : user;
  const outcome = (
    chance: number,
    ends: readonly (readonly [Moment, Moment])[],
    struck: Combatant,
  ): { chance: number } & Backlash => {
    const { toUser, toAllies } = backlashOf(
      outlook,
      ends.map(([, suffering]) => suffering),
      { bearer: struck, target: striker, blow },
      striker,
    );
    const recoil = recoilOf(
      outlook,
      ends.map(([doing]) => doing),
      { bearer: striker, target: struck, blow },
    );
    return { chance, toUser: toUser + recoil, toAllies };
  };
  const hurt = { ...target, health: Math.max(0, target.health - damage) };
  const hurting = [...(rolled ? [HIT] : []), ...(damage > 0 ? [DAMAGE] : [])];
  const outcomes = [
    outcome(hits * (1 - fells), hurting, hurt),
    ...(fells > 0 ? [outcome(hits * fells, [DEFEAT], hurt)] : []),
    ...(hits < 1 ? [outcome(1 - hits, [MISS], target)] : []),
  ];
  for (const { chance, toUser, toAllies } of outcomes) risk.expected += chance * (toUser + toAllies);
  risk.likely += Math.max(...outcomes.map(({ chance, toUser }) => (chance >= LIKELY ? toUser : 0)));
}

/** Damage counts for more the nearer it brings a dangerous combatant to its end. */
function lossOf(outlook: Outlook, target: Combatant, damage: number, fells: number): number {
  if (damage === 0) return 0;
  const { threat } = outlook.prowessOf(target);
  const focus = 0.85 + Math.min(0.9, (3 * threat) / (enduranceOf(target) + threat));
  return (damage * focus + fells * (3 + TURNS_SPARED * threat)) * outlook.weightOf(target);
}
