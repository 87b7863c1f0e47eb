import type { EventData } from '../battle/events';
import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { Blow } from '../conditions/conditions';
import type { Judge } from '../conditions/judge';
import type { TacticsContent } from '../content/content';
import { hasCover } from '../grid/sight';
import { traitTotal } from '../monsters/traits';
import type { Modifier } from '../passives/definition';
import { modificationsOf } from '../passives/modifiers';
import { currentAttack, currentDefense, statChange } from '../statuses/modifiers';
import { bothEnds, raise } from '../triggers/raising';
import type { Edge } from './events';
import { weaponOf } from './weapon';

const COVER = 2;

export type AttackOutcome = 'miss' | 'hit' | 'critical';

/** All about a roll to hit that is known before the die is thrown. */
export type AttackTerms = Pick<
  EventData<'AttackRolled'>,
  'bonus' | 'needed' | 'edge' | 'edges' | 'modifiers' | 'cover'
>;

/** The parts of a bonus to hit. One formula serves both kinds: a hero's attack is 0 unless something raises it, and so is a monster's Finesse. */
export function bonusParts(
  content: TacticsContent,
  attacker: Combatant,
): { finesse: number; attack: number; toHit: number } {
  const { toHit } = weaponOf(content, attacker);
  const replaced = toHit === undefined ? 0 : Math.floor(attacker.attack / 2);
  return {
    finesse: attacker.finesse + statChange(content, attacker, 'finesse'),
    attack: Math.floor(currentAttack(content, attacker) / 2) - replaced,
    toHit: toHit ?? 0,
  };
}

export function attackBonus(content: TacticsContent, attacker: Combatant): number {
  const { finesse, attack, toHit } = bonusParts(content, attacker);
  return finesse + attack + toHit;
}

export function attackTerms(
  { state, content }: Board,
  judge: Judge,
  attacker: Combatant,
  target: Combatant,
  blow: Blow,
): AttackTerms {
  const terms: AttackTerms = {
    bonus: attackBonus(content, attacker),
    needed:
      10 +
      Math.floor(currentDefense(content, target) / 2) +
      (blow.isMelee || blow.isFromGround ? traitTotal(content, target, 'Flying') : 0),
  };
  if (!blow.isMelee && hasCover(state.grid, attacker.position, target.position)) {
    terms.cover = COVER;
    terms.needed += COVER;
  }
  const own = modificationsOf(content, judge, { bearer: attacker, target, blow }, OWN);
  const against = modificationsOf(content, judge, { bearer: target, target: attacker, blow }, AGAINST);
  if (own.length + against.length === 0) return terms;
  for (const {
    value: { change, edges },
    ...feature
  } of [...own, ...against]) {
    terms.bonus += change;
    if (change !== 0) (terms.modifiers ??= []).push({ ...feature, value: change });
    for (const value of edges) (terms.edges ??= []).push({ ...feature, value });
  }
  const edge = terms.edges?.[0]?.value;
  if (edge && terms.edges?.every(({ value }) => value === edge)) terms.edge = edge;
  return terms;
}

const EDGES = ['advantage', 'disadvantage'] as const;

function reading(
  whose: 'own' | 'against',
  field: 'toHit' | 'toBeHit',
): (modifier: Modifier) => { change: number; edges: Edge[] } | undefined {
  return (modifier) => {
    const edges = EDGES.filter((edge) => modifier[edge] === whose);
    const change = modifier[field] ?? 0;
    return change !== 0 || edges.length > 0 ? { change, edges } : undefined;
  };
}
const OWN = reading('own', 'toHit');
const AGAINST = reading('against', 'toBeHit');

function outcomeOf(roll: number, { bonus, needed }: AttackTerms): AttackOutcome {
  if (roll === 20) return 'critical';
  return roll > 1 && roll + bonus >= needed ? 'hit' : 'miss';
}

export function rollToHit(
  fight: Fight,
  judge: Judge,
  attacker: Combatant,
  target: Combatant,
  blow: Blow,
  isFree: boolean,
): AttackOutcome {
  const terms = attackTerms(fight, judge, attacker, target, blow);
  if (terms.modifiers ?? terms.edges) fight.bound();
  const { edge } = terms;
  const outcomeOfFace = (face: number): AttackOutcome => outcomeOf(face, terms);
  const rolls = edge && fight.rolls.d20Pair(outcomeOfFace, edge);
  const roll = rolls
    ? (edge === 'advantage' ? Math.max : Math.min)(...rolls)
    : fight.rolls.d20(outcomeOfFace);
  const outcome = outcomeOfFace(roll);
  const hit = outcome !== 'miss';
  const critical = outcome === 'critical';

  const { bonus, needed } = terms;
  const data: EventData<'AttackRolled'> = {
    actorId: attacker.id,
    targetId: target.id,
    roll,
    bonus,
    needed,
    hit,
    critical,
  };
  if (terms.cover ?? terms.modifiers ?? terms.edges) Object.assign(data, terms);
  if (rolls) data.rolls = rolls;
  if (isFree) data.free = true;
  fight.emit({ type: 'AttackRolled', data });
  if (!fight.mayHaveFeatures) return outcome;
  const moments = hit ? (['hits', 'is-hit'] as const) : (['misses', 'is-missed'] as const);
  raise(fight, bothEnds(moments, attacker, target, critical ? { ...blow, isCritical: true } : blow));
  return outcome;
}
