import type { TacticsCommand } from '../battle/commands';
import { isBelowHalfHealth } from '../battle/roster';
import { stepsFilledBy } from '../combos/progress';
import type { Option } from './option';
import { byWorth, optionsOf } from './options';
import type { Situation } from './situation';

/** In the points of `worthOf`. Going on with a combo outweighs all but a rescue or a blast on a crowd. */
const OPENING_WORTH = 5;
const CONTINUING_WORTH = 16;
/** A combo is opened only on someone likely to last until its finisher: this much health for each earlier step. */
const HEALTH_PER_STEP = 11;

export function heroAction(situation: Situation): TacticsCommand | undefined {
  const options = optionsOf(situation)
    .filter((option) => !wastesAnItem(situation, option))
    .map((option) => ({ ...option, worth: option.worth + comboWorth(situation, option) }))
    .filter(({ worth }) => worth > 0)
    .sort(byWorth);
  // Out of everyone's reach, a hero walks first, and sees to itself and its allies with the action left over.
  const isEngaged = options.some(
    ({ subject }) => subject.teamId !== situation.actor.teamId || isBelowHalfHealth(subject),
  );
  return isEngaged
    ? (situation.pursue(options) ?? situation.closeIn())
    : (situation.closeIn() ?? situation.pursue(options));
}

/** Items are gone for good, so helpful ones are kept for those in danger. */
function wastesAnItem({ actor }: Situation, { command, subject }: Option): boolean {
  return command.type === 'use-item' && subject.teamId === actor.teamId && !isBelowHalfHealth(subject);
}

function comboWorth({ content, actor }: Situation, { command, action, subject, worth }: Option): number {
  if (command.type !== 'use-ability') return 0;
  const steps = stepsFilledBy(
    content,
    actor,
    command.abilityId,
    action.target === 'cell' ? undefined : subject,
  );
  return steps.reduce((sum, { combo, before }) => {
    if (before) return sum + CONTINUING_WORTH;
    const canFinish = combo.steps.every(({ abilityId }) => actor.abilityIds.includes(abilityId));
    const willLast = subject.health > HEALTH_PER_STEP * (combo.steps.length - 1);
    return sum + (canFinish && willLast && worth > 0 ? OPENING_WORTH : 0);
  }, 0);
}
