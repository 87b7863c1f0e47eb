import type { Action, Point } from '@skald/client';
import { placingOf, showPoint, snap } from '@skald/wargame';
import type { Battle } from '@skald/wargame';
import type { Choice, FreeAim } from '../game';
import { reasonOf } from './refusals';

export function placed(command: Action<'wargame'>, at: Point): Choice<'wargame'> {
  return { label: showPoint(at), command, at };
}

/** Aims a command like this one at any point. One that the rules refuse gives their reason, and no choice. */
export function anyPoint(battle: Battle, command: Action<'wargame'>, start: Point): FreeAim<'wargame'> {
  const { state } = battle;
  return {
    cursor: { start, limit: { x: state.table.width, y: state.table.height }, step: 1, fineStep: 0.1 },
    choiceAt(point) {
      const [placing, at] = [placingOf(battle, command), snap(point)];
      if (!placing) return 'it cannot be aimed at a place';
      const obstacle = placing.obstacleAt(at);
      return obstacle ? reasonOf(state, obstacle()) : placed(placing.commandAt(at), at);
    },
  };
}
