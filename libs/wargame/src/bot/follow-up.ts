import { Refusal } from '@skald/engine/rules';
import type { WargameCommand } from '../battle/commands';
import type { DeployedUnit } from '../battle/state';
import { judgeCharge } from '../melee/charge';
import { coreMobility, judgeDisengaging } from '../melee/fall-back';
import { approach } from '../movement/approach';
import { extraMobility } from '../movement/mobility';
import type { Mobility } from '../movement/mobility';
import { endOf } from '../movement/route';
import { judgeShortMove } from '../movement/short-moves';
import { OBJECTIVE_REACH } from '../objectives/objectives';
import { distanceBetween, nearestFirst } from '../table/geometry';
import type { Point } from '../table/table';
import type { Battle } from '../types';

/** Adds to an attack any move that may follow it, towards the nearest objective unless the unit is there. */
export function withFollowUp(battle: Battle, unit: DeployedUnit, command: WargameCommand): WargameCommand {
  const { state, content } = battle;
  const onwards = (from: Point, mobility: Mobility | undefined): Point | undefined => {
    const goal = mobility && nearestFirst(from, state.objectives)[0]?.position;
    if (!mobility || !goal || distanceBetween(from, goal) <= OBJECTIVE_REACH) return undefined;
    const journey = { unit, from, mobility };
    const route = approach(state, journey, goal);
    // The way round a corner has two legs, and such a move has one.
    return route && !route.isDangerous && !judgeShortMove(state, journey, endOf(route), '')
      ? endOf(route)
      : undefined;
  };
  if (command.type === 'shoot') {
    const retreatTo = onwards(unit.position, extraMobility(battle, unit, 'shooting'));
    return retreatTo ? { ...command, retreatTo } : command;
  }
  const { consolidation } = content.rulebook.core;
  const charge = command.type === 'charge' && consolidation > 0 ? judgeCharge(battle, command) : undefined;
  if (command.type !== 'charge' || !charge || charge instanceof Refusal) return command;
  const from = endOf(charge.route);
  const retreatTo = onwards(from, extraMobility(battle, unit, 'melee'));
  const consolidateTo = onwards(from, coreMobility(battle, unit, 'consolidate'));
  const wishes = { ...(retreatTo && { retreatTo }), ...(consolidateTo && { consolidateTo }) };
  return judgeDisengaging(battle, charge, from, wishes) ? command : { ...command, ...wishes };
}
