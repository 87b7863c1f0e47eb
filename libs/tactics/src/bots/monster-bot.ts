import { pick } from '@skald/engine/rules';
import type { Dice } from '@skald/engine/rules';
import { landsOn } from '../abilities/effect-definition';
import type { TacticsCommand } from '../battle/commands';
import { isBelowHalfHealth } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { Behavior } from '../monsters/definition';
import type { Option } from './option';
import { byWorth, optionsOf } from './options';
import type { Situation } from './situation';

type Preference = (a: Combatant, b: Combatant) => number;
type Tactic = (situation: Situation, random: Dice) => TacticsCommand | undefined;

const WEAKEST: Preference = (a, b) => a.health - b.health;
const HEALTHIEST: Preference = (a, b) => b.health - a.health;
const MOST_HURT: Preference = (a, b) => a.health * b.maxHealth - b.health * a.maxHealth;

// A bot is asked anew for each command and remembers nothing. One that has moved has made its random choice for the
// turn, which was to attack, and must not get a second throw at fleeing or waiting.
export const BEHAVIORS: Readonly<Record<Behavior, Tactic>> = {
  Aggressive: (situation) => attack(situation, WEAKEST),

  Defensive(situation) {
    if (!isBelowHalfHealth(situation.actor)) return attack(situation, HEALTHIEST);
    const blow = isStandOff(situation) ? attack(situation, HEALTHIEST) : undefined;
    return healItself(situation) ?? blow ?? { type: 'defend', actorId: situation.actor.id };
  },

  Cowardly(situation, random) {
    const { id: actorId, health, maxHealth } = situation.actor;
    const flees =
      health * 100 < maxHealth * 30 && situation.state.movementSpent === 0 && random.roll(2) === 1;
    return flees ? { type: 'flee', actorId } : attack(situation, WEAKEST);
  },

  Support(situation) {
    const cures = optionsOf(situation).filter(
      (option) => heals(situation, option) && isBelowHalfHealth(option.subject),
    );
    return situation.pursue(ranked(cures, MOST_HURT)) ?? attack(situation, WEAKEST);
  },

  Chaotic(situation, random) {
    const whim = situation.state.movementSpent > 0 ? 1 : random.roll(100);
    if (whim <= 50) return attackAtRandom(situation, random);
    if (whim <= 70) return { type: 'defend', actorId: situation.actor.id };
    return (
      (whim <= 85 ? healItself(situation) : undefined) ?? { type: 'end-turn', actorId: situation.actor.id }
    );
  },
};

/** Every enemy is a Defensive monster on its guard, so unless this one strikes, nobody ever will. */
function isStandOff({ enemies }: Situation): boolean {
  return (
    enemies.length > 0 && enemies.every(({ behavior, defending }) => behavior === 'Defensive' && defending)
  );
}

function attack(situation: Situation, preference: Preference): TacticsCommand | undefined {
  const { offences, preparations } = warlike(situation);
  const strikes = ranked(offences, preference);
  const [first] = strikes;
  // An ability with no enemy to aim at, such as a howl or a stomp, is used when it does more than the attack would.
  const better = preparations.filter(({ worth }) => first && worth > first.worth);
  return situation.pursue([...better, ...strikes]) ?? situation.closeIn() ?? situation.pursue(preparations);
}

function attackAtRandom(situation: Situation, random: Dice): TacticsCommand | undefined {
  const { offences, preparations } = warlike(situation);
  const hasMoved = situation.state.movementSpent > 0;
  const atHand = hasMoved ? offences.filter((option) => situation.isAtHand(option)) : [];
  const possible = atHand.length > 0 ? atHand : offences.filter((option) => situation.pursue([option]));
  if (possible.length === 0) return situation.closeIn() ?? situation.pursue(preparations);
  const victim = pick(random, [...new Set(possible.map(({ subject }) => subject))]);
  return situation.pursue(possible.filter(({ subject }) => subject === victim).sort(byWorth));
}

/** Its options other than healing: those aimed at an enemy, and the rest, best first. */
function warlike(situation: Situation): { offences: Option[]; preparations: Option[] } {
  const options = optionsOf(situation).filter(
    (option) => option.command.type === 'attack' || (option.worth > 0 && !heals(situation, option)),
  );
  const isOffence = ({ subject }: Option): boolean => subject.teamId !== situation.actor.teamId;
  return {
    offences: options.filter(isOffence),
    preparations: options.filter((option) => !isOffence(option)).sort(byWorth),
  };
}

function healItself(situation: Situation): TacticsCommand | undefined {
  const cures = optionsOf(situation).filter(
    (option) => heals(situation, option) && option.subject === situation.actor,
  );
  return situation.pursue(cures.sort(byWorth));
}

function heals({ actor, content }: Situation, { action, subject, worth }: Option): boolean {
  const isCure = action.effects.some((effect) =>
    effect.type === 'create-zone'
      ? content.zones.get(effect.zoneId).effectType === 'Healing'
      : effect.type === 'heal' && (landsOn(effect, 'target') || subject === actor),
  );
  return isCure && worth > 0 && subject.teamId === actor.teamId;
}

function ranked(options: readonly Option[], preference: Preference): Option[] {
  return options.toSorted((a, b) => preference(a.subject, b.subject) || byWorth(a, b));
}
