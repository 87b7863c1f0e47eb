import { Refusal } from '@skald/engine/rules';
import type { CommandOf, WargameCommand } from '../battle/commands';
import { findUnit, isDeployed } from '../battle/state';
import { judgeCharge } from '../melee/charge';
import { judgeMarch, judgeMover } from '../movement/move';
import { isRoute } from '../movement/route';
import { judgeUse } from '../powers/judge-use';
import { judgeShots } from '../shooting/shoot';
import { judgeCasting } from '../spells/judge-cast';
import { boardingRoute } from '../transports/embark';
import type { Battle } from '../types';
import { previewPower } from './powers';
import type { PowerPreview } from './powers';
import { previewRoute } from './route';
import type { RoutePreview } from './route';
import { previewShot } from './shot';
import type { ShotPreview } from './shot';
import { previewSpell } from './spells';
import type { SpellPreview } from './spells';

/** What a command would do, as far as that is known before any die is rolled. */
export interface OrderPreview {
  readonly route?: RoutePreview;
  readonly melee?: { readonly targetId: string; readonly strikesBack: boolean };
  readonly shot?: ShotPreview;
  readonly spell?: SpellPreview;
  readonly power?: PowerPreview;
}

/** For a command that is legal. It is empty where there is nothing to tell. */
export function previewOrder(battle: Battle, command: WargameCommand): OrderPreview {
  switch (command.type) {
    case 'move':
      return previewMove(battle, command);
    case 'embark':
      return previewBoarding(battle, command);
    case 'charge': {
      const charge = judgeCharge(battle, command);
      if (charge instanceof Refusal) return {};
      const { attacker, target, route, passed, strikesBack } = charge;
      return {
        route: previewRoute(battle, attacker, route, passed),
        melee: { targetId: target.id, strikesBack },
      };
    }
    case 'shoot': {
      const shots = judgeShots(battle, command);
      return shots instanceof Refusal ? {} : { shot: previewShot(battle, shots[0]) };
    }
    case 'cast': {
      const casting = judgeCasting(battle, command);
      return casting instanceof Refusal ? {} : { spell: previewSpell(battle, casting) };
    }
    case 'use': {
      const use = judgeUse(battle, command);
      return use instanceof Refusal ? {} : { power: previewPower(battle, use) };
    }
    default:
      return {};
  }
}

function previewMove(battle: Battle, command: CommandOf<'move'>): OrderPreview {
  const mover = judgeMover(battle, command);
  if (mover instanceof Refusal || command.mode === 'hold') return {};
  const march = judgeMarch(battle, mover, { ...command, mode: command.mode });
  return march instanceof Refusal
    ? {}
    : { route: previewRoute(battle, mover.unit, march.route, march.passed) };
}

function previewBoarding(battle: Battle, { unitId, transportId, path }: CommandOf<'embark'>): OrderPreview {
  const [unit, transport] = [findUnit(battle.state, unitId), findUnit(battle.state, transportId)];
  if (!unit || !transport || !isDeployed(unit) || !isDeployed(transport)) return {};
  const route = boardingRoute(battle, unit, transport, path);
  return isRoute(route) ? { route: previewRoute(battle, unit, route) } : {};
}
