import { entryAt } from '../entry-at';
import { rollToRally } from '../morale/rally';
import { scoreObjectives } from '../objectives/objectives';
import type { Play } from '../types';
import { freshFighter } from '../units/fighter';
import { endAfterLastRound, endIfWipedOut } from './ending';
import { awaitsTurn, isDeployed, opponentOf } from './state';
import type { TurnPhase, Unit, WargameState } from './state';

/** Reserves may arrive from this round on. */
export const FIRST_ARRIVAL_ROUND = 2;

export function start(play: Play): void {
  const { state, content, dice } = play;
  for (const { id: teamId, factionRules } of state.teams) {
    const units = state.units
      .filter((unit) => unit.teamId === teamId)
      .map(({ id, profile }) => ({
        unitId: id,
        wounds: freshFighter(profile, content.rulebook, factionRules).models.map(
          ({ maxWounds }) => maxWounds,
        ),
      }));
    play.emit({ type: 'ArmyMustered', data: { teamId, units } });
  }

  const rolls = state.teams.map(({ id }) => ({ teamId: id, rolls: [] as number[] }));
  const [first, second] = [entryAt(rolls, 0), entryAt(rolls, 1)];
  let lead = 0;
  while (lead === 0) {
    const [one, other] = [dice.roll(6), dice.roll(6)];
    first.rolls.push(one);
    second.rolls.push(other);
    lead = one - other;
  }
  const { teamId } = lead > 0 ? first : second;
  play.emit({ type: 'RollOffWon', data: { teamId, rolls } });
  startTurn(play, 'deployment', teamId);
}

export function endActivation(play: Play, unit: Unit): void {
  play.emit({ type: 'ActivationEnded', data: { unitId: unit.id } });
  if (!endIfWipedOut(play)) passTurn(play, unit.teamId);
}

/** After a command that does not end an activation by itself: it ends if the unit is now Shaken or gone. */
export function continueActivation(play: Play, unit: Unit): void {
  if (unit.shaken || !isDeployed(unit)) endActivation(play, unit);
  else endIfWipedOut(play);
}

/** Goes on to the next decision: the other side's if it has one, through the ends of phases and rounds. */
export function passTurn(play: Play, teamId: string): void {
  const { state } = play;
  const { phase } = state;
  if (phase === 'activation') noteFirstFinished(play, teamId);
  if (startTurn(play, phase, opponentOf(state, teamId))) return;
  if (phase === 'arrival' && startActivations(play)) return;

  do {
    if (state.round > 0) {
      scoreObjectives(play);
      play.emit({ type: 'RoundEnded', data: { round: state.round } });
    }
    if (state.round === state.rounds) {
      endAfterLastRound(play);
      return;
    }
    play.emit({ type: 'RoundStarted', data: { round: state.round + 1 } });
    rollToRally(play);
  } while (
    !(state.round >= FIRST_ARRIVAL_ROUND && startTurn(play, 'arrival', starterOf(state))) &&
    !startActivations(play)
  );
}

function startActivations(play: Play): boolean {
  noteFirstFinished(play, starterOf(play.state));
  return startTurn(play, 'activation', starterOf(play.state));
}

/** Gives the turn to `preferred`, else to its opponent. False when neither has a unit waiting. */
function startTurn(play: Play, phase: TurnPhase, preferred: string): boolean {
  const teamId = [preferred, opponentOf(play.state, preferred)].find((id) =>
    hasUnitWaiting(play.state, id, phase),
  );
  if (teamId !== undefined) play.emit({ type: 'TurnStarted', data: { teamId, phase } });
  return teamId !== undefined;
}

function noteFirstFinished(play: Play, latest: string): void {
  const { state } = play;
  if (state.firstFinishedId !== null) return;
  const teamId = [latest, opponentOf(state, latest)].find((id) => !hasUnitWaiting(state, id, 'activation'));
  if (teamId !== undefined) play.emit({ type: 'TeamFinished', data: { teamId } });
}

function hasUnitWaiting({ units }: WargameState, teamId: string, phase: TurnPhase): boolean {
  return units.some((unit) => awaitsTurn(unit, phase) && unit.teamId === teamId);
}

function starterOf(state: WargameState): string {
  return state.startingTeamId ?? entryAt(state.teams, 0).id;
}
