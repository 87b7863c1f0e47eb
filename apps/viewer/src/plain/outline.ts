import type { RulesetId } from '@skald/client';
import { openingState } from '@skald/engine/rules';
import type { BattleSetup } from '@skald/engine/rules';
import type { Recordable } from '../replay/recording';

/** What the events of any ruleset tell without its rules: the teams, the ending, and where turns and rounds start. */
export function outlineOf(rulesVersion: number): Recordable<RulesetId> {
  return {
    fightersOf: () => [],
    versions: [
      {
        rulesVersion,
        initialState: ({ teams }: BattleSetup) => ({ ...openingState(), teams }),
        evolve(state, { type, data }) {
          if (type === 'TurnStarted' || type === 'SharedTurnStarted') state.turn += 1;
          if (/^(Turn|SharedTurn|Round)Started$/.test(type) && 'round' in data) {
            state.round = Number(data.round);
          }
        },
      },
    ],
  };
}
