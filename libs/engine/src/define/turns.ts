import { z } from 'zod';
import type { Resolution } from '../rules';
import { waitingFor } from '../rules/lifecycle';
import { LIMITS } from '../rules/limits';
import { checkShape, summariseProblems } from '../rules/shape';
import type { AnyPlay, AnyTypes, TurnEvent } from './definition';

type State = AnyTypes['state'];

const endingSchema = z.strictObject({ winner: z.string().nullish(), reason: z.string().optional() });

/** Whose turn it is, who is out, and who has won, in the course of one command. */
export class Turns {
  /** The teams whose turns have started and whose `startTurn` has not yet returned. */
  private readonly starting: string[] = [];
  /** How often it has said whom to wait for. */
  private waits = 0;

  constructor(
    private readonly state: State,
    private readonly emit: Resolution<AnyTypes>['emit'],
    private readonly hooks: { startTurn(teamId: string): void; allDecided(): void },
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
    if (!this.isIn(teamId, 'eliminate')) return;
    this.emit({ type: 'TeamEliminated', data: { teamId } });
  };

  readonly waitFor: AnyPlay['waitFor'] = (named) => {
    const { teams, activeTeamId, round } = this.state;
    if (typeof named === 'object' || (named === undefined && this.isShared)) {
      const teamIds = this.standingAmong(named ?? teams.map(({ id }) => id), 'waitFor');
      if (this.endIfDecided('last-team-standing')) return;
      if (teamIds.length === 0) throw new RangeError('waitFor was given no team that is still in');
      this.begin({ type: 'SharedTurnStarted', data: { teamIds, round: round + 1 } }, teamIds);
      return;
    }
    const from = teams.findIndex(({ id }) => id === activeTeamId);
    let to = named === undefined ? (from + 1) % teams.length : this.placeOf(named, 'waitFor');
    if (this.endIfDecided('last-team-standing')) return;
    while (teams[to]?.isOut) to = (to + 1) % teams.length;
    const teamId = teams[to]?.id ?? '';
    // The turns that follow a shared one are of its round.
    this.begin({ type: 'TurnStarted', data: { teamId, round: round + Number(round === 0 || to <= from) } }, [
      teamId,
    ]);
  };

  readonly ask: AnyPlay['ask'] = (named) => {
    const teamIds = this.standingAmong([named, this.state.waitingFor ?? []].flat(), 'ask');
    this.waits += 1;
    this.emit({ type: 'TeamsAsked', data: { teamIds } });
  };

  done(teamId: string): void {
    if (!this.state.waitingFor?.includes(teamId)) {
      throw new TypeError(
        'done is for a team that owes a reply, or a decision in a shared turn; waitFor ends any other',
      );
    }
    this.emit({ type: 'TeamDecided', data: { teamId } });
  }

  /** After a rule has returned: a battle never goes on waiting for nobody, or for a team that is out. */
  settle(reason = 'last-team-standing'): void {
    const { state } = this;
    while (state.status === 'active' && !this.endIfDecided(reason)) {
      if (this.isWaiting()) return;
      if (state.waitingFor) {
        const { waits } = this;
        this.hooks.allDecided();
        // Unless it has asked again or started a turn, the turn goes back to its owner.
        if (this.waits !== waits || this.state.status !== 'active') continue;
        if (this.endIfDecided(reason)) return;
      }
      const [owner] = this.standingAmong(state.activeTeamId === null ? [] : [state.activeTeamId], 'settle');
      if (owner === undefined) this.waitFor();
      else this.emit({ type: 'TurnResumed', data: { teamId: owner } });
    }
  }

  private get isShared(): boolean {
    return this.state.activeTeamId === null && this.state.waitingFor !== undefined;
  }

  private isWaiting(): boolean {
    return waitingFor(this.state).some((teamId) => this.isIn(teamId, 'settle'));
  }

  private isIn(teamId: string, caller: string): boolean {
    return !this.state.teams[this.placeOf(teamId, caller)]?.isOut;
  }

  /** In the order of the teams. */
  private standingAmong(teamIds: readonly string[], caller: string): string[] {
    const places = teamIds.map((teamId) => this.placeOf(teamId, caller));
    return this.state.teams
      .filter(({ isOut }, place) => !isOut && places.includes(place))
      .map(({ id }) => id);
  }

  private begin(event: TurnEvent & { data: { round: number } }, teamIds: readonly string[]): void {
    if (event.data.round > LIMITS.rounds) this.end({ reason: 'round-limit' });
    else {
      this.waits += 1;
      this.emit(event);
      this.start(teamIds);
    }
  }

  /** In a loop, since `startTurn` may pass the turn on for a thousand rounds, and stacks differ in depth. */
  private start(teamIds: readonly string[]): void {
    if (this.starting.push(...teamIds) > teamIds.length) return;
    for (const next of this.starting) {
      if (this.isIn(next, 'startTurn') && this.state.status === 'active') this.hooks.startTurn(next);
    }
    this.starting.length = 0;
  }

  private endIfDecided(reason: string): boolean {
    const { teams } = this.state;
    if (!teams.some(({ isOut }) => isOut)) return false;
    const standing = teams.filter(({ isOut }) => !isOut);
    const isDecided = standing.length <= 1;
    if (isDecided) this.end({ winner: standing[0]?.id, reason });
    return isDecided;
  }

  private placeOf(teamId: string, caller: string): number {
    const place = this.state.teams.findIndex(({ id }) => id === teamId);
    if (place >= 0) return place;
    throw new RangeError(`${caller} was given ${JSON.stringify(teamId)}, which is not a team's id`);
  }
}
