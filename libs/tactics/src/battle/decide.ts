import { Refusal } from '@skald/engine/rules';
import type { Resolution } from '@skald/engine/rules';
import { perform } from '../abilities/perform';
import { planCommand } from '../abilities/plan';
import type { ActionCommand } from '../abilities/plan';
import { abandonLoot, collectAfterTheFight, collectLoot } from '../loot/collecting';
import { move } from '../movement/move';
import type { TacticsTypes } from '../ruleset-types';
import { BATTLE_ENDED, refuseAction, refuseFallen, turnTaker } from '../turns/permission';
import { passTurn } from '../turns/turns';
import { dismissZone } from '../zones/lifetime';
import type { CommandOf, TacticsCommand } from './commands';
import { endIfOneIsLeft, settle } from './ending';
import { Fight } from './fight';
import { lookUpTeam } from './look-up';
import { end, spawn } from './operator';
import { isRefusal } from './refusals';
import type { TacticsRefusal } from './refusals';
import { combatantOf, findCombatant, findUnseen, isStanding, isTeamFighting } from './roster';
import type { Combatant, TacticsState } from './state';

type TurnCommand = Exclude<Extract<TacticsCommand, { actorId: string }>, { type: 'end-turn' }>;

export function decide(
  resolution: Resolution<TacticsTypes>,
  command: TacticsCommand,
): TacticsRefusal | undefined {
  const fight = new Fight(resolution);
  const refusal = dispatch(fight, command);
  if (!refusal) fight.sightings?.ofZones();
  return refusal;
}

function dispatch(fight: Fight, command: TacticsCommand): TacticsRefusal | undefined {
  const { state } = fight;
  if (command.type === 'concede' || command.type === 'close') {
    const team = lookUpTeam(state, command.teamId);
    if (isRefusal(team)) return team;
    return command.type === 'concede' ? concede(fight, team.id) : abandonLoot(fight, team.id);
  }
  if (command.type === 'spawn' || command.type === 'end') {
    if (state.status === 'ended') return BATTLE_ENDED;
    if (command.type === 'end') return end(fight, command);
    const refusal = spawn(fight, command);
    if (!refusal) wrapUp(fight);
    return refusal;
  }
  if (command.type === 'collect-loot' && state.status === 'ended') {
    return collectAfterTheFight(fight, command);
  }

  const known = turnTaker(fight.known.state, command.actorId);
  if (isRefusal(known)) return known;
  const actor = combatantOf(state, known.id);
  if (command.type === 'end-turn') {
    passTurn(fight, actor);
    return undefined;
  }
  const refusal = refuseFallen(actor) ?? play(fight, actor, command);
  if (!refusal) wrapUp(fight);
  return refusal;
}

export function teamOf(state: TacticsState, command: TacticsCommand): string | undefined {
  if (command.type === 'end') return undefined;
  return 'teamId' in command
    ? command.teamId
    : (findCombatant(state, command.actorId) ?? findUnseen(state, command.actorId))?.teamId;
}

function play(fight: Fight, actor: Combatant, command: TurnCommand): TacticsRefusal | undefined {
  switch (command.type) {
    case 'move':
      return move(fight, actor, command);
    case 'attack':
    case 'use-ability':
    case 'use-item':
    case 'defend':
    case 'flee':
      return refuseAction(fight, actor, command) ?? act(fight, actor, command);
    case 'dismiss-zone':
      return dismissZone(fight, actor, command.zoneInstanceId);
    case 'collect-loot':
      return collectLoot(fight, actor, command.itemId);
  }
}

function act(
  fight: Fight,
  actor: Combatant,
  command: ActionCommand | CommandOf<'defend' | 'flee'>,
): TacticsRefusal | undefined {
  if (command.type === 'defend') {
    fight.emit({ type: 'CombatantDefended', data: { actorId: actor.id } });
  } else if (command.type === 'flee') {
    fight.emit({ type: 'CombatantFled', data: { combatantId: actor.id } });
    fight.departures.push({ combatant: actor, creditedTeamId: null });
  } else {
    const plan = planCommand(fight, actor, command);
    if (isRefusal(plan)) return plan;
    perform(fight, plan);
  }
  return undefined;
}

function concede(fight: Fight, teamId: string): TacticsRefusal | undefined {
  const { state } = fight;
  if (state.status === 'ended') return BATTLE_ENDED;
  if (!isTeamFighting(state, teamId)) return new Refusal('team-out', `${teamId} has nobody left standing`);
  const members = state.combatants.filter(
    (combatant) => combatant.teamId === teamId && isStanding(combatant),
  );
  fight.emit({ type: 'TeamConceded', data: { teamId } });
  for (const combatant of members) fight.departures.push({ combatant, creditedTeamId: null });
  // With only reinforcements to its name, nobody leaves.
  if (members.length === 0) endIfOneIsLeft(fight, 'conceded');
  if (state.activeId !== null) wrapUp(fight);
  return undefined;
}

function wrapUp(fight: Fight): void {
  const active = combatantOf(fight.state, fight.state.activeId);
  settle(fight);
  if (fight.state.status === 'active' && !isStanding(active)) passTurn(fight, active);
}
