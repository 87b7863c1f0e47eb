import { Refusal, suggestName } from '@skald/engine/rules';
import type { Resolution } from '@skald/engine/rules';
import { perform } from '../abilities/perform';
import { planAction } from '../abilities/plan';
import type { ActionCommand } from '../abilities/plan';
import { abandonLoot, collectAfterTheFight, collectLoot } from '../loot/collecting';
import { move } from '../movement/move';
import type { TacticsTypes } from '../ruleset-types';
import { BATTLE_ENDED, refuseAction, refuseFallen, turnTaker } from '../turns/permission';
import { passTurn } from '../turns/turns';
import { dismissZone } from '../zones/lifetime';
import type { CommandOf, TacticsCommand } from './commands';
import { settle } from './ending';
import { Fight } from './fight';
import type { TacticsRefusal } from './refusals';
import { combatantOf, findCombatant, isStanding } from './roster';
import type { Combatant, TacticsState } from './state';

type TurnCommand = Exclude<Extract<TacticsCommand, { actorId: string }>, { type: 'end-turn' }>;

export function decide(
  resolution: Resolution<TacticsTypes>,
  command: TacticsCommand,
): TacticsRefusal | undefined {
  const fight = new Fight(resolution);
  const { state } = fight;
  if (command.type === 'concede') {
    return refuseUnknownTeam(state, command.teamId) ?? concede(fight, command.teamId);
  }
  if (command.type === 'close') {
    return refuseUnknownTeam(state, command.teamId) ?? abandonLoot(fight, command.teamId);
  }
  if (command.type === 'collect-loot' && state.status === 'ended') {
    return collectAfterTheFight(fight, command);
  }

  const actor = turnTaker(state, command.actorId);
  if (actor instanceof Refusal) return actor;
  if (command.type === 'end-turn') {
    passTurn(fight, actor);
    return undefined;
  }
  const refusal = refuseFallen(actor) ?? play(fight, actor, command);
  if (!refusal) wrapUp(fight, actor);
  return refusal;
}

export function teamOf(state: TacticsState, command: TacticsCommand): string | undefined {
  return 'teamId' in command ? command.teamId : findCombatant(state, command.actorId)?.teamId;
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
      return refuseAction(fight, actor) ?? act(fight, actor, command);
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
    const plan = planAction(fight, actor, command);
    if (plan instanceof Refusal) return plan;
    perform(fight, plan);
  }
  return undefined;
}

function concede(fight: Fight, teamId: string): TacticsRefusal | undefined {
  const { state } = fight;
  if (state.status === 'ended') return BATTLE_ENDED;
  const members = state.combatants.filter(
    (combatant) => combatant.teamId === teamId && isStanding(combatant),
  );
  if (members.length === 0) return new Refusal('team-out', `${teamId} has nobody left standing`);
  fight.emit({ type: 'TeamConceded', data: { teamId } });
  for (const combatant of members) fight.departures.push({ combatant, creditedTeamId: null });
  wrapUp(fight, combatantOf(state, state.activeId));
  return undefined;
}

function wrapUp(fight: Fight, active: Combatant): void {
  settle(fight);
  if (fight.state.status === 'active' && !isStanding(active)) passTurn(fight, active);
}

function refuseUnknownTeam({ teams }: TacticsState, teamId: string): TacticsRefusal | undefined {
  const ids = teams.map(({ id }) => id);
  return ids.includes(teamId)
    ? undefined
    : new Refusal('unknown-team', `there is no team "${teamId}"${suggestName(teamId, ids)}`);
}
