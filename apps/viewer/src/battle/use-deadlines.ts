import type { BattleClient, RulesetId } from '@skald/client';
import type { BattleState } from '@skald/engine/rules';
import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import type { Recording } from '../replay/recording';

/** By team, when the bot will decide for it. */
export type Deadlines = ReadonlyMap<string, string>;

/** The deadlines of the turn on show, if the battle is in that turn now. */
export function useDeadlines<R extends RulesetId>(
  battle: BattleClient<R> | undefined,
  { hasTimer, version: head }: Pick<Recording, 'hasTimer' | 'version'>,
  shown: BattleState,
): Deadlines {
  const { data } = useQuery({
    queryKey: ['deadlines', battle?.id, head],
    queryFn: battle ? ({ signal }) => battle.get({ signal }) : skipToken,
    placeholderData: keepPreviousData,
    enabled: hasTimer && shown.status === 'active',
    gcTime: 0,
  });
  if (data?.state.turn !== shown.turn) return new Map();
  const { deadlines, waitingFor, turnDeadline } = data;
  if (deadlines) return new Map(Object.entries(deadlines));
  return new Map(turnDeadline === null ? [] : waitingFor.map((teamId) => [teamId, turnDeadline]));
}
