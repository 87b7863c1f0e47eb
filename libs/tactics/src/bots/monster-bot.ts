import { pick } from '@skald/engine/rules';
import type { Dice } from '@skald/engine/rules';
import { landsOn } from '../abilities/effect-definition';
import { isHostile } from '../abilities/targeting';
import type { TacticsCommand } from '../battle/commands';
import { areAllies, isBelowHalfHealth } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { distance } from '../grid/grid';
import type { Behavior } from '../monsters/definition';
import { featuresOf } from '../passives/features';
import { byWorth, optionsOf, pursue } from './options';
import type { Option } from './options';
import type { Situation } from './situation';

/** How much a monster wants to go for someone. */
type Appeal = (subject: Combatant) => number;
type Tactic = (situation: Situation, options: readonly Option[], random: Dice) => TacticsCommand | undefined;

const WEAKEST: Appeal = ({ health }) => 1 / Math.max(1, health);
const HEALTHIEST: Appeal = ({ health }) => health;
/** Each ally that is on someone already makes it this much less appealing, so that a band spreads out. */
const CROWDING = 0.6;
/** A footing under this means harm on the way. */
const COSTLY = -1;

export function monsterAction(
  situation: Situation,
  behavior: Behavior,
  random: Dice,
): TacticsCommand | undefined {
  return BEHAVIORS[behavior](situation, optionsOf(situation), random);
}

// A bot is asked anew for each command and remembers nothing. One that has moved has made its random choice for the
// turn, which was to attack, and must not get a second throw at fleeing or waiting.
const BEHAVIORS: Readonly<Record<Behavior, Tactic>> = {
  Aggressive: (situation, options) => attack(situation, options, WEAKEST),

  Defensive(situation, options) {
    if (!isBelowHalfHealth(situation.actor)) return attack(situation, options, HEALTHIEST);
    const blow = isStandOff(situation) ? attack(situation, options, HEALTHIEST) : undefined;
    return healItself(situation, options) ?? blow ?? { type: 'defend', actorId: situation.actor.id };
  },

  Cowardly(situation, options, random) {
    const { actor, state, goal } = situation;
    const mayFlee = state.movementSpent === 0 && goal.length === 0 && !situation.footing.isWard;
    const flees = actor.health * 100 < actor.maxHealth * 30 && mayFlee && random.roll(2) === 1;
    return flees ? { type: 'flee', actorId: actor.id } : attack(situation, options, WEAKEST);
  },

  Support(situation, options) {
    const cures = options.filter((option) => heals(situation, option) && isBelowHalfHealth(option.subject));
    return (
      pursue(
        situation,
        ranked(cures, ({ health, maxHealth }) => 1 - health / maxHealth),
      ) ?? attack(situation, options, WEAKEST)
    );
  },

  Chaotic(situation, options, random) {
    const { id: actorId, position } = situation.actor;
    const whim = situation.state.movementSpent > 0 ? 1 : random.roll(100);
    if (whim <= 50) return attackAtRandom(situation, options, random);
    if (whim <= 70) return { type: 'defend', actorId };
    const retreat = situation.footing.groundAt(position) < 0 ? situation.takeUpPosition() : undefined;
    return (
      (whim <= 85 ? healItself(situation, options) : undefined) ?? retreat ?? { type: 'end-turn', actorId }
    );
  },
};

/** Every enemy is a Defensive monster on its guard, so unless this one strikes, nobody ever will. */
function isStandOff({ enemies }: Situation): boolean {
  return (
    enemies.length > 0 && enemies.every(({ behavior, defending }) => behavior === 'Defensive' && defending)
  );
}

function attack(
  situation: Situation,
  options: readonly Option[],
  appeal: Appeal,
): TacticsCommand | undefined {
  const { offences, preparations } = warlike(situation, options);
  const strikes = ranked(
    offences,
    (subject) => appeal(subject) * situation.weightOf(subject) * roomOn(situation, subject),
  );
  const [first] = strikes;
  // An ability with no enemy to aim at, such as a howl or a stomp, is used when it does more than the attack would.
  const better = preparations.filter((option) => !first || byWorth(option, first) < 0);
  if (!first) return prepare(situation, better);
  const detour = first.footing < COSTLY ? situation.closeIn() : undefined;
  return detour ?? pursue(situation, [...better, ...strikes]);
}

/** With nobody in reach it walks first, unless what it has in mind strikes from here. */
function prepare(situation: Situation, preparations: readonly Option[]): TacticsCommand | undefined {
  const blasts = preparations.filter(({ action }) => action.area && isHostile(situation.content, action));
  return pursue(situation, blasts) ?? situation.closeIn() ?? pursue(situation, preparations);
}

/** Those who gain by flanking are not put off by a crowd. */
function roomOn({ content, actor, allies }: Situation, subject: Combatant): number {
  const flanks = featuresOf(content, actor).some(({ modifiers }) =>
    modifiers?.some((modifier) => modifier.if?.target?.flanked),
  );
  const crowd = allies.filter(
    (ally) => ally !== actor && distance(ally.position, subject.position) <= 1,
  ).length;
  return flanks ? 1 + Math.min(1, crowd) : 1 / (1 + CROWDING * crowd);
}

function attackAtRandom(
  situation: Situation,
  options: readonly Option[],
  random: Dice,
): TacticsCommand | undefined {
  const { offences, preparations } = warlike(situation, options);
  const atHand = situation.state.movementSpent > 0 ? offences.filter(({ stop }) => !stop.previous) : [];
  const possible = atHand.length > 0 ? atHand : offences;
  if (possible.length === 0) return prepare(situation, preparations);
  const victim = pick(random, [...new Set(possible.map(({ subject }) => subject))]);
  return pursue(situation, possible.filter(({ subject }) => subject === victim).sort(byWorth));
}

/** Its options other than healing: those aimed at an enemy, and the rest, best first. */
function warlike(
  situation: Situation,
  all: readonly Option[],
): { offences: Option[]; preparations: Option[] } {
  const options = all.filter(
    (option) => option.command.type === 'attack' || (option.worth > 0 && !heals(situation, option)),
  );
  const isOffence = ({ subject }: Option): boolean => !areAllies(subject, situation.actor);
  // It takes a blow in the back, or a walk through fire, only when there is no better fight to be had.
  const offences = options.filter(isOffence);
  const cheap = offences.filter(({ footing }) => footing >= COSTLY);
  return {
    offences: cheap.length > 0 ? cheap : offences,
    preparations: options.filter((option) => !isOffence(option)).sort(byWorth),
  };
}

function healItself(situation: Situation, options: readonly Option[]): TacticsCommand | undefined {
  const cures = options.filter((option) => heals(situation, option) && option.subject === situation.actor);
  return pursue(situation, cures.sort(byWorth));
}

function heals({ actor, content }: Situation, { action, subject, worth }: Option): boolean {
  const isCure = action.effects.some((effect) =>
    effect.type === 'create-zone'
      ? content.zones.get(effect.zoneId).effectType === 'Healing'
      : effect.type === 'heal' && (landsOn(effect, 'target') || subject === actor),
  );
  return isCure && worth > 0 && areAllies(subject, actor);
}

function ranked(options: readonly Option[], appeal: Appeal): Option[] {
  return options
    .map((option) => ({ option, appeal: appeal(option.subject) }))
    .sort((a, b) => b.appeal - a.appeal || byWorth(a.option, b.option))
    .map(({ option }) => option);
}
