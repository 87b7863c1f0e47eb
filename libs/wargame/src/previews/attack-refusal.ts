import { Refusal } from '@skald/engine/rules';
import { nearestOn } from '../battle/offers';
import { atStandpoint } from '../battle/state';
import type { Unit } from '../battle/state';
import { judgeCharge } from '../melee/charge';
import { judgeShots } from '../shooting/shoot';
import type { Battle } from '../types';

/** What keeps a unit from charging the nearest enemy, or from shooting at it, if anything. */
export function attackRefusal(battle: Battle, unit: Unit, type: 'charge' | 'shoot'): Refusal | undefined {
  const standing = atStandpoint(battle.state, unit);
  const nearest = standing && nearestOn(battle, standing, 'enemy')[0];
  if (!nearest) return undefined;
  const sides = { unitId: unit.id, targetId: nearest.id };
  const judged =
    type === 'charge' ? judgeCharge(battle, { type, ...sides }) : judgeShots(battle, { type, ...sides });
  return judged instanceof Refusal ? judged : undefined;
}
