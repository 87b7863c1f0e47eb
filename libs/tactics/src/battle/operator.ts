import { Refusal } from '@skald/engine/rules';
import { TACTICS_LIMITS } from '../limits';
import { refuseSolid } from '../movement/destination';
import { bringIn } from '../setup/arrivals';
import { prepareMember, stemOf } from '../setup/members';
import { numberedId } from '../setup/new-combatant';
import { campOf } from '../setup/placement';
import { accepted, refuse, refusing } from '../setup/refused';
import type { Member } from '../setup/setup';
import { checkSize } from '../setup/size';
import type { CommandOf } from './commands';
import { endBattle } from './ending';
import type { Board } from './board';
import type { Fight } from './fight';
import { lookUpTeam } from './look-up';
import { isRefusal } from './refusals';
import type { TacticsRefusal } from './refusals';
import { hasGivenUp, headcount, isIdTaken, isStanding, sideOfTeam } from './roster';

export const OPERATOR_COMMANDS = ['spawn', 'end'] as const;

export function spawn(fight: Fight, command: CommandOf<'spawn'>): TacticsRefusal | undefined {
  const member = refusing(() => latecomerOf(fight, command));
  if (isRefusal(member)) return member;
  return bringIn(fight, command.teamId, member) ? undefined : new Refusal('no-room', 'no cell is free');
}

function latecomerOf({ state, content }: Board, { teamId, member: request }: CommandOf<'spawn'>): Member {
  const team = accepted(lookUpTeam(state, teamId));
  if (hasGivenUp(team)) refuse('team-out', `${teamId} has given up the fight`);
  if (request.arrivesInRound !== undefined) {
    refuse('invalid-setup', 'a spawned member arrives at once, so it takes no arrivesInRound');
  }
  if (headcount(state) >= TACTICS_LIMITS.combatantsEver) {
    refuse(
      'no-room',
      `a battle has at most ${TACTICS_LIMITS.combatantsEver} combatants, the fallen among them`,
    );
  }
  const { id = numberedId(stemOf(request), (taken) => isIdTaken(state, taken)) } = request;
  if (isIdTaken(state, id)) refuse('duplicate-id', `the battle has a combatant "${id}" already`);

  const comrade = state.combatants.find((other) => other.teamId === teamId && isStanding(other));
  const position = request.position ?? comrade?.position ?? campOf(state.grid, state.teams.indexOf(team));
  if (request.position) accepted(refuseSolid(state.grid, position));
  const member = prepareMember(content, new Map(), request, { id, position });
  checkSize({ teams: [{ ...team, members: [member] }] }, content);
  return member;
}

export function end(
  fight: Fight,
  { winner, reason = 'ended-by-operator' }: CommandOf<'end'>,
): TacticsRefusal | undefined {
  const team = winner === null ? null : lookUpTeam(fight.state, winner);
  if (isRefusal(team)) return team;
  endBattle(fight, team && sideOfTeam(fight.state, team.id), reason);
  return undefined;
}
