import type { Circumstances } from '../rules/conditions';
import type { Choice } from '../rules/vocabulary';
import type { Fighter } from '../units/fighter';

export interface Situation extends Circumstances {
  readonly phase: 'shooting' | 'melee' | 'spell';
  readonly cover: boolean;
  readonly attackerShaken: boolean;
  readonly defenderShaken: boolean;
}

/** What the two fighters do not tell of an attack. */
export interface Engagement {
  readonly phase: Situation['phase'];
  readonly distance: number | undefined;
  readonly charging?: boolean;
  /** The target stands `in` cover, or only `behind` something. */
  readonly cover?: 'in' | 'behind' | undefined;
  readonly choice?: Choice | undefined;
}

/** Hits that need no roll have no `attacker`: nothing about their sender changes them. */
export function situationOf(
  attacker: Fighter | undefined,
  target: Fighter,
  { phase, distance, charging = false, cover, choice }: Engagement,
): Situation {
  const { fatigue, shakenIsFatigued } = target.sheet.rulebook.core;
  const attackerShaken = attacker?.shaken === true;
  const isTired = (fatigue && attacker?.fatigued === true) || (shakenIsFatigued && attackerShaken);
  return {
    phase,
    distance,
    charging,
    cover: cover !== undefined,
    attackerShaken,
    defenderShaken: target.shaken,
    fatigued: isTired && phase === 'melee',
    moved: charging || attacker?.isMoving === true,
    arrived: attacker?.hasArrived === true,
    targetMoved: target.hasMoved,
    targetInCover: cover === 'in',
    choice,
    attackRoll: undefined,
  };
}
