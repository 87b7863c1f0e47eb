import type { BattleState } from '../rules';
import type { AnyTypes, TurnEvent } from './definition';

export const TURN_EVENTS: readonly string[] = [
  'TurnStarted',
  'SharedTurnStarted',
  'TeamsAsked',
  'TeamDecided',
  'TurnResumed',
  'TeamConceded',
  'TeamEliminated',
] satisfies TurnEvent['type'][];

export function evolveTurns(state: AnyTypes['state'], { type, data }: TurnEvent): void {
  const skalds: BattleState = state;
  switch (type) {
    case 'TurnStarted':
      skalds.activeTeamId = data.teamId;
      skalds.round = data.round;
      skalds.turn += 1;
      if (skalds.waitingFor) delete skalds.waitingFor;
      return;
    case 'SharedTurnStarted':
      Object.assign(skalds, { activeTeamId: null, round: data.round, turn: state.turn + 1 });
      skalds.waitingFor = [...data.teamIds];
      return;
    case 'TeamsAsked':
      skalds.waitingFor = [...data.teamIds];
      return;
    case 'TurnResumed':
      delete skalds.waitingFor;
      return;
    default:
      if (type !== 'TeamDecided') {
        Object.assign(state.teams.find(({ id }) => id === data.teamId) ?? {}, { isOut: true });
      }
      skalds.waitingFor &&= skalds.waitingFor.filter((id) => id !== data.teamId);
  }
}

export function describeTurns({ type, data }: TurnEvent): string {
  switch (type) {
    case 'TurnStarted':
      return `It is the turn of ${data.teamId}, in round ${data.round}.`;
    case 'SharedTurnStarted':
      return `It is the turn of ${data.teamIds.join(' and ')} at once, in round ${data.round}.`;
    case 'TeamsAsked':
      return `The battle waits for ${data.teamIds.join(' and ') || 'nobody'}.`;
    case 'TurnResumed':
      return `The turn of ${data.teamId} goes on.`;
    case 'TeamDecided':
      return `${data.teamId} has decided.`;
    default:
      return `${data.teamId} ${type === 'TeamConceded' ? 'concedes' : 'is out'}.`;
  }
}
