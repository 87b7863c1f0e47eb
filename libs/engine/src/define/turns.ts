import { z } from 'zod';
import { checkShape, LIMITS, summariseProblems } from '../rules';
import type { Resolution } from '../rules';
import type { AnyPlay, AnyTypes, TurnEvent } from './definition';

type State = AnyTypes['state'];

const endingSchema = z.strictObject({ winner: z.string().nullish(), reason: z.string().optional() });

/** Whose turn it is, who is out, and who has won, in the course of one command. */
export class Turns {
  /** The teams whose turns have started and whose `onTurn` has not yet returned. */
  private readonly starting: string[] = [];

  constructor(
    private readonly state: State,
    private readonly emit: Resolution<AnyTypes>['emit'],
    private readonly onTurn: (teamId: string) => void,
  ) {}

  readonly end: AnyPlay['end'] = (ending = {}) => {
    const shape = checkShape(endingSchema, ending);
    if (!shape.ok) throw new TypeError(`end takes { winner, reason }: ${summariseProblems(shape.problems)}`);
    const { winner = null, reason = winner === null ? 'draw' : 'victory' } = shape.value;
    if (winner !== null) this.placeOf(winner, 'end');
    this.emit({ type: 'BattleEnded', data: { winner, reason } });
    this.emit({ type: 'BattleClosed', data: {} });
  };

  readonly eliminate: AnyPlay['eliminate'] = (teamId) => {
    if (this.state.teams[this.placeOf(teamId, 'eliminate')]?.isOut) return;
    this.emit({ type: 'TeamEliminated', data: { teamId } });
  };

  readonly waitFor: AnyPlay['waitFor'] = (named) => {
    const { teams, activeTeamId } = this.state;
    const from = teams.findIndex(({ id }) => id === activeTeamId);
    let to = named === undefined ? (from + 1) % teams.length : this.placeOf(named, 'waitFor');
    if (this.endIfDecided('last-team-standing')) return;
    while (teams[to]?.isOut) to = (to + 1) % teams.length;
    const [teamId, round] = [teams[to]?.id ?? '', this.state.round + Number(from < 0 || to <= from)];
    if (round > LIMITS.rounds) this.end({ reason: 'round-limit' });
    else {
      this.emit({ type: 'TurnStarted', data: { teamId, round } });
      this.start(teamId);
    }
  };

  /** After a rule has returned: a battle never goes on waiting for nobody, or for a team that is out. */
  settle(reason = 'last-team-standing'): void {
    const { state } = this;
    while (state.status === 'active' && !this.endIfDecided(reason)) {
      if (state.teams.some(({ id, isOut }) => id === state.activeTeamId && !isOut)) return;
      this.waitFor();
    }
  }

  /** In a loop, since `onTurn` may pass the turn on for a thousand rounds, and stacks differ in depth. */
  private start(teamId: string): void {
    if (this.starting.push(teamId) > 1) return;
    for (const next of this.starting) if (this.state.status === 'active') this.onTurn(next);
    this.starting.length = 0;
  }

  private endIfDecided(reason: string): boolean {
    const { teams } = this.state;
    const standing = teams.filter(({ isOut }) => !isOut);
    const isDecided = standing.length <= 1 && standing.length < teams.length;
    if (isDecided) this.end({ winner: standing[0]?.id, reason });
    return isDecided;
  }

  private placeOf(teamId: string, caller: string): number {
    const place = this.state.teams.findIndex(({ id }) => id === teamId);
    if (place >= 0) return place;
    throw new RangeError(`${caller} was given ${JSON.stringify(teamId)}, which is not a team's id`);
  }
}

export const TURN_EVENTS: readonly string[] = ['TurnStarted', 'TeamConceded', 'TeamEliminated'];

export function evolveTurns(state: State, { type, data }: TurnEvent): void {
  if (type === 'TurnStarted') {
    Object.assign(state, { activeTeamId: data.teamId, round: data.round, turn: state.turn + 1 });
  } else Object.assign(state.teams.find(({ id }) => id === data.teamId) ?? {}, { isOut: true });
}

export function describeTurns({ type, data }: TurnEvent): string {
  if (type === 'TurnStarted') return `It is the turn of ${data.teamId}, in round ${data.round}.`;
  return `${data.teamId} ${type === 'TeamConceded' ? 'concedes' : 'is out'}.`;
}
