import { Refusal } from '@skald/engine/rules';
import { deploy, reserve } from '../deployment/deploy';
import { charge } from '../melee/charge';
import { move } from '../movement/move';
import { refuse } from '../refusals';
import type { WargameRefusalCode } from '../refusals';
import { shoot } from '../shooting/shoot';
import { cast } from '../spells/cast';
import type { Play } from '../types';
import type { CommandOf, WargameCommand } from './commands';
import { concede } from './ending';
import { activatableUnit, beginActivation, readyUnit } from './orders';
import { endActivation } from './turns';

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
    case 'rally':
      return rally(play, command);
    case 'end-activation':
      return standDown(play, command);
    case 'concede':
      return concede(play, command);
  }
}

function rally(play: Play, { unitId }: CommandOf<'rally'>): Refusal | undefined {
  const unit = activatableUnit(play.state, unitId);
  if (unit instanceof Refusal) return unit;
  if (!unit.shaken) return refuse('not-shaken', `${unitId} is not Shaken`);
  beginActivation(play, unit);
  play.emit({ type: 'UnitRallied', data: { unitId } });
  endActivation(play, unit);
  return undefined;
}

/** What a client meets when it ends an activation that has ended by itself. */
const TOO_LATE: readonly string[] = [
  'not-your-turn',
  'already-activated',
  'wrong-phase',
] satisfies WargameRefusalCode[];

function standDown(play: Play, { unitId }: CommandOf<'end-activation'>): Refusal | undefined {
  const unit = readyUnit(play.state, unitId);
  if (unit instanceof Refusal) {
    if (play.state.round === 0 || !TOO_LATE.includes(unit.code)) return unit;
    return new Refusal(
      unit.code,
      `${unit.detail}; a shot, a charge, a rush or a rally ends an activation by itself`,
    );
  }
  beginActivation(play, unit);
  endActivation(play, unit);
  return undefined;
}
