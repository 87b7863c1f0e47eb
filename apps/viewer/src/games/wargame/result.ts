import type { State } from '@skald/client';
import type { Result } from '../game';

export function resultOf({ objectives, winner }: State<'wargame'>, reason: string): Result {
  const isDraw = typeof winner !== 'string';
  const reasons = new Map([
    ['objectives', `${isDraw ? 'neither side' : 'the winner'} held more objectives after the last round`],
    ['wiped-out', `${isDraw ? 'both armies were' : 'the other army was'} wiped out`],
  ]);
  return {
    why: reasons.get(reason),
    counted: 'Objectives',
    scoreOf: (teamId) => objectives.filter((objective) => objective.teamId === teamId).length,
  };
}
