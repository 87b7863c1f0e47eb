import type { BattleEvent } from '@skald/client';
import type { Cue } from '../board/cues';
import { outcomeOf } from '../shell/wording';

/** The cues of the events that both games have. */
export function lifecycleCuesOf({ type, data }: BattleEvent): Cue[] {
  switch (type) {
    case 'RoundStarted':
      return [{ kind: 'announce', title: `Round ${data.round}`, color: 'var(--text)' }];
    case 'BattleEnded':
      return [{ kind: 'announce', title: outcomeOf(data), detail: 'The battle ends', color: 'var(--gold)' }];
    default:
      return [];
  }
}

export function say(id: string, text: string, color = 'var(--text)'): Cue {
  return { kind: 'say', id, text, color };
}
