import type { State } from '@skald/client';
import { describeObjective } from '@skald/tactics';
import type { Result } from '../game';

export function resultOf(state: State<'tactics'>, reason: string): Result {
  const settled = (state.objectives ?? [])
    .filter(({ status }) => status !== 'open')
    .map(
      ({ objective, status }) =>
        `${status === 'met' ? 'met' : 'failed'} by ${objective.teamId}: ${describeObjective(state, objective)}`,
    );
  const reasons = new Map([
    ['last-team-standing', 'no enemy was left standing'],
    ['no-survivors', 'nobody was left standing'],
    ['round-limit', 'the last round ran out'],
    ['objective', `objective ${settled.join('; ')}`],
  ]);
  return {
    why: reasons.get(reason),
    counted: 'Standing',
    scoreOf: (teamId) =>
      state.combatants.filter((one) => one.teamId === teamId && one.condition === 'standing').length,
  };
}
