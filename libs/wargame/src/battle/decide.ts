import { Refusal } from '@skald/engine/rules';
import { deploy, reserve } from '../deployment/deploy';
import { charge } from '../melee/charge';
import { dutyObstacle } from '../movement/duty';
import { move } from '../movement/move';
import { use } from '../powers/use';
import { refuse } from '../refusals';
import type { WargameRefusalCode } from '../refusals';
import { shoot } from '../shooting/shoot';
import { cast } from '../spells/cast';
import { embark } from '../transports/embark';
import type { Play } from '../types';
import { beginActivation, endActivation, recover } from './activation';
import type { CommandOf, WargameCommand } from './commands';
import { activatableUnit, readyUnit } from './eligible-units';
import { concede } from './ending';
import { setOrders } from './standing-orders';

export function decide(play: Play, command: WargameCommand): Refusal | undefined {
  switch (command.type) {
    case 'deploy':
      return deploy(play, command);
    case 'reserve':
      return reserve(play, command);
    case 'move':
      return move(play, command);
    case 'shoot':
      return shoot(play, command);
    case 'charge':
      return charge(play, command);
    case 'cast':
      return cast(play, command);
    case 'use':
      return use(play, command);
    case 'embark':
      return embark(play, command);
    case 'set-orders':
      return setOrders(play, command);
    case 'rally':
      return rally(play, command);
    case 'end-activation':
      return standDown(play, command);
    case 'concede':
      return concede(play, command);
  }
}

function rally(play: Play, { unitId }: CommandOf<'rally'>): Refusal | undefined {
  const actor = activatableUnit(play.state, unitId);
  if (actor instanceof Refusal) return actor;
  if (!actor.unit.shaken) return refuse('not-shaken', `${unitId} is not Shaken`);
  const duty = dutyObstacle(play, actor.standing);
  if (duty) return duty();
  beginActivation(play, actor.unit);
  recover(play, actor.unit);
  return undefined;
}

/** What a client meets when it ends an activation that has ended by itself. */
const TOO_LATE: readonly string[] = [
  'not-your-turn',
  'already-activated',
  'wrong-phase',
] satisfies WargameRefusalCode[];

function standDown(play: Play, { unitId }: CommandOf<'end-activation'>): Refusal | undefined {
  const actor = readyUnit(play.state, unitId);
  if (actor instanceof Refusal) {
    if (play.state.round === 0 || !TOO_LATE.includes(actor.code)) return actor;
    return new Refusal(
      actor.code,
      `${actor.detail}; a shot, a charge, a rush or a rally ends an activation by itself`,
    );
  }
  const duty = dutyObstacle(play, actor.standing);
  if (duty) return duty();
  beginActivation(play, actor.unit);
  endActivation(play, actor.unit);
  return undefined;
}
