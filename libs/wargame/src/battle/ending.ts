import { suggestName } from '@skald/engine/rules';
import type { Refusal } from '@skald/engine/rules';
import { refuse } from '../refusals';
import type { Battle, Play } from '../types';
import type { CommandOf } from './commands';
import { battleEnded } from './eligible-units';
import { isInGame, opponentOf, standpointOf } from './state';

export function concede(play: Play, { teamId }: CommandOf<'concede'>): Refusal | undefined {
  if (play.state.status !== 'active') return battleEnded();
  const teamIds = play.state.teams.map(({ id }) => id);
  if (!teamIds.includes(teamId)) {
    return refuse('unknown-team', `there is no team "${teamId}"${suggestName(teamId, teamIds)}`);
  }
  play.emit({ type: 'TeamConceded', data: { teamId } });
  endBattle(play, opponentOf(play.state, teamId), 'conceded');
  return undefined;
}

/** Whether a side has no unit left, in a rulebook where that loses. */
export function isWipeOut({ state: { teams, units }, content }: Battle): boolean {
  return (
    content.rulebook.core.wipeOutWins &&
    teams.some(({ id }) => !units.some((unit) => unit.teamId === id && isInGame(unit)))
  );
}

/** Ends the battle if a side has no unit left, and says whether it did. */
export function endIfWipedOut(play: Play): boolean {
  if (!isWipeOut(play)) return false;
  endBattle(play, play.state.units.find(isInGame)?.teamId ?? null, 'wiped-out');
  return true;
}

export function endAfterLastRound(play: Play): void {
  const { teams, units, objectives } = play.state;
  for (const { id } of units.filter((unit) => isInGame(unit) && !standpointOf(play.state, unit))) {
    play.emit({ type: 'UnitLost', data: { unitId: id } });
  }
  if (endIfWipedOut(play)) return;
  const held = (team: string): number => objectives.filter(({ teamId }) => teamId === team).length;
  const winner = teams.find(({ id }) => held(id) > held(opponentOf(play.state, id)));
  endBattle(play, winner?.id ?? null, 'objectives');
}

/** There is nothing to collect after a wargame, so it closes as it ends. */
function endBattle(play: Play, winner: string | null, reason: string): void {
  play.emit({ type: 'BattleEnded', data: { winner, reason } });
  play.emit({ type: 'BattleClosed', data: {} });
}
