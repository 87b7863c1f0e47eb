import { deploysLast, onlyLastDeployersWait } from '../deployment/placement';
import { entryAt } from '../entry-at';
import { rollToRally } from '../morale/rally';
import { scoreObjectives } from '../objectives/objectives';
import { gainTokens } from '../spells/casters';
import type { Play } from '../types';
import { freshFighter, unitTraits } from '../units/fighter';
import { endAfterLastRound } from './ending';
import { awaitsTurn, isDeployed, isInGame, opponentOf } from './state';
import type { TurnPhase, Unit, WargameState } from './state';

export function start(play: Play): void {
  const { state, content, dice } = play;
  for (const { id: teamId, factionRules } of state.teams) {
    const units = state.units
      .filter((unit) => unit.teamId === teamId)
      .map(({ id, profile }) => {
        const fighter = freshFighter(profile, content.rulebook, factionRules);
        const wounds = fighter.models.map(({ maxWounds }) => maxWounds);
        return {
          unitId: id,
          wounds,
          ...(unitTraits(fighter).best('any', 'aloft') && { aloft: true as const }),
        };
      });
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

/** After a unit has been placed or put aside. The units that deploy last begin with the team that starts the round. */
export function passTurnAfterPlacing(play: Play, unit: Unit): void {
  const { state, content } = play;
  const isDeploying = state.phase === 'deployment';
  const opensLastWave = isDeploying && !deploysLast(play, unit) && onlyLastDeployersWait(play);
  if (opensLastWave && startTurn(play, 'deployment', starterOf(state))) return;
  const keepsTurn = isDeploying && !isDeployed(unit) && !content.rulebook.core.reservesTakeTurns;
  passTurn(play, keepsTurn ? opponentOf(state, unit.teamId) : unit.teamId);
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
    if (state.round === state.rounds || !state.units.some(isInGame)) {
      endAfterLastRound(play);
      return;
    }
    play.emit({ type: 'RoundStarted', data: { round: state.round + 1 } });
    rollToRally(play);
    gainTokens(play);
  } while (!startTurn(play, 'arrival', starterOf(state)) && !startActivations(play));
}

function startActivations(play: Play): boolean {
  noteFirstFinished(play, starterOf(play.state));
  return startTurn(play, 'activation', starterOf(play.state));
}

/** Gives the turn to `preferred`, else to its opponent. False when neither has a unit waiting. */
function startTurn(play: Play, phase: TurnPhase, preferred: string): boolean {
  const { state } = play;
  // A team that has only units which deploy last waits for the other to place the rest of its own.
  const isEarly = phase === 'deployment' && !onlyLastDeployersWait(play);
  const teamId = [preferred, opponentOf(state, preferred)].find((id) =>
    state.units.some(
      (unit) => unit.teamId === id && awaitsTurn(state, unit, phase) && !(isEarly && deploysLast(play, unit)),
    ),
  );
  if (teamId !== undefined) play.emit({ type: 'TurnStarted', data: { teamId, phase } });
  return teamId !== undefined;
}

function noteFirstFinished(play: Play, latest: string): void {
  const { state } = play;
  if (state.firstFinishedId !== null) return;
  const teamId = [latest, opponentOf(state, latest)].find((id) => !hasUnitToActivate(state, id));
  if (teamId !== undefined) play.emit({ type: 'TeamFinished', data: { teamId } });
}

function hasUnitToActivate(state: WargameState, teamId: string): boolean {
  return state.units.some((unit) => unit.teamId === teamId && awaitsTurn(state, unit, 'activation'));
}

function starterOf(state: WargameState): string {
  return state.startingTeamId ?? entryAt(state.teams, 0).id;
}
