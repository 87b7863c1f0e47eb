import { costTo } from '../abilities/repertoire';
import { areAllies } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { ComboDefinition } from '../combos/definition';
import { stepsFilledBy } from '../combos/progress';
import { distance } from '../grid/grid';
import { knownAbilityIds } from '../passives/features';
import type { Option } from './options';
import { enduranceOf } from './outlook';
import type { Situation } from './situation';

/** Going on with a combo outweighs all but a rescue, or a blast on a crowd. */
const WORTH = { opening: 4, continuing: 14, falseStart: -5 };
/** The rest of a combo deals about as much as this many turns. */
const FINISHING_TURNS = 4;
/** For criticals, zones and all else that a threat leaves out. */
const MARGIN = 1.25;

/** What an ability is worth as a step of combos. */
export function comboWorth(situation: Situation, { command, action, subject, worth }: Option): number {
  if (command.type !== 'use-ability') return 0;
  const { content, actor } = situation;
  const steps = stepsFilledBy(
    content,
    actor,
    command.abilityId,
    action.target === 'cell' ? undefined : subject,
  );
  let sum = 0;
  for (const { combo, before } of steps) {
    if (before) sum += WORTH.continuing;
    else {
      sum +=
        worth > 0 && canPayFor(situation, combo) && willLast(situation, combo, subject)
          ? WORTH.opening
          : WORTH.falseStart;
    }
  }
  return sum;
}

/** Whether each step will be known, ready and paid for, if they are taken in turn after turn. */
function canPayFor({ content, actor }: Situation, { steps }: ComboDefinition): boolean {
  const known = knownAbilityIds(content, actor);
  const pools = content.classes.find(actor.classId ?? '')?.resources ?? [];
  const spent = new Map<string, number>();
  return steps.every(({ abilityId }, turn) => {
    const barred = actor.cooldowns.find((cooldown) => cooldown.abilityId === abilityId)?.remaining ?? 0;
    if (!known.includes(abilityId) || barred > turn) return false;
    const cost = costTo(actor, content.abilities.get(abilityId));
    if (!cost) return true;
    const { resourceId, amount } = cost;
    spent.set(resourceId, (spent.get(resourceId) ?? 0) + amount);
    const held = actor.resources.find((pool) => pool.resourceId === resourceId)?.current ?? 0;
    return (
      (spent.get(resourceId) ?? 0) <= held + turn * (pools.find(({ id }) => id === resourceId)?.refill ?? 0)
    );
  });
}

/** Whether there will be anyone left to finish it on. */
function willLast(situation: Situation, { steps }: ComboDefinition, subject: Combatant): boolean {
  const { actor, allies, enemies } = situation;
  const needsSubject =
    steps.some(({ targetRequirement }) => targetRequirement === 'sameTarget') && !areAllies(subject, actor);
  const endurance = (needsSubject ? [subject] : enemies).reduce((sum, one) => sum + enduranceOf(one), 0);
  const eachRound = allies.reduce((sum, ally) => {
    const { threat, range } = situation.prowessOf(ally);
    const isOnIt = ally === actor || !needsSubject || distance(ally.position, subject.position) <= range;
    return sum + threat * (isOnIt ? 1 : 0.4);
  }, 0);
  return endurance > MARGIN * eachRound * (steps.length - 1);
}

/** Whether an ally is in the middle of a combo on this enemy that should be the end of it. */
export function isSpokenFor(situation: Situation, enemy: Combatant): boolean {
  return situation.allies.some(
    (ally) =>
      ally !== situation.actor &&
      ally.comboProgress.some(({ targetId }) => targetId === enemy.id) &&
      enduranceOf(enemy) < FINISHING_TURNS * situation.prowessOf(ally).threat,
  );
}
