import type { Refusal } from '@skald/engine/rules';
import type { Sides } from '../attacks/fire-salvo';
import type { CommandOf } from '../battle/commands';
import { isWipeOut } from '../battle/ending';
import { isDeployed, isInGame } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { extraMobility, fallBackMobility, shortMobility } from '../movement/mobility';
import type { Mobility } from '../movement/mobility';
import { judgeShortMove, moveShort } from '../movement/short-moves';
import { refuse } from '../refusals';
import { towards } from '../table/geometry';
import type { Point } from '../table/table';
import type { Battle, Play } from '../types';

// The moves that follow a melee.

type Wishes = Pick<CommandOf<'charge'>, 'retreatTo' | 'consolidateTo'>;

/** A way out of a melee: to a chosen point, or else as far as can be straight back. */
interface Exit {
  /** Undefined for a unit that has no such move. */
  readonly mobility: Mobility | undefined;
  readonly to?: Point | undefined;
  readonly awayFrom?: Point;
}

/** Checks where a charger wants to go afterwards, before any die is rolled. */
export function judgeDisengaging(
  battle: Battle,
  sides: Sides,
  from: Point,
  { retreatTo, consolidateTo }: Wishes,
): Refusal | undefined {
  return (
    (retreatTo ? judgeFallingBack(battle, sides, from, retreatTo) : undefined) ??
    (consolidateTo && judgeConsolidating(battle, sides, from, consolidateTo))
  );
}

/** The charger makes the first of its moves that it can, and then the defender. */
export function disengage(
  play: Play,
  sides: Sides,
  places: { readonly charger: Point; readonly defender: Point },
  wishes: Wishes,
): void {
  const { attacker, target } = sides;
  if (mayLeave(play, attacker)) {
    chargersExits(play, sides, places.defender, wishes).some((exit) => leave(play, attacker, exit));
  }
  if (mayLeave(play, target)) {
    const withdrawal = target.orders.withdraw ? extraMobility(play, target, 'melee') : undefined;
    leave(play, target, { mobility: fallBackMobility(play, target) ?? withdrawal, awayFrom: places.charger });
  }
}

function judgeFallingBack(battle: Battle, { attacker }: Sides, from: Point, to: Point): Refusal | undefined {
  const mobility = fallBackMobility(battle, attacker) ?? extraMobility(battle, attacker, 'melee');
  return mobility
    ? judgeShortMove(battle.state, { unit: attacker, from, mobility }, to, 'retreatTo')
    : refuse('cannot-fall-back', `no rule lets ${attacker.id} fall back; leave out retreatTo`);
}

function judgeConsolidating(
  battle: Battle,
  { attacker, target }: Sides,
  from: Point,
  to: Point,
): Refusal | undefined {
  const mobility = coreMobility(battle, attacker, 'consolidate');
  const ground = { table: battle.state.table, units: battle.state.units.filter((unit) => unit !== target) };
  return mobility
    ? judgeShortMove(ground, { unit: attacker, from, mobility }, to, 'consolidateTo')
    : refuse('cannot-fall-back', 'this rulebook has no move after a won melee; leave out consolidateTo');
}

/** A battle that the melee has won cannot be lost to the ground on the way back. */
function mayLeave(battle: Battle, unit: Unit): unit is DeployedUnit {
  return isDeployed(unit) && !isWipeOut(battle);
}

function chargersExits(
  battle: Battle,
  { attacker, target }: Sides,
  awayFrom: Point,
  { retreatTo, consolidateTo }: Wishes,
): Exit[] {
  const retreats: Exit[] =
    retreatTo === null
      ? []
      : [
          { mobility: fallBackMobility(battle, attacker), to: retreatTo, awayFrom },
          { mobility: extraMobility(battle, attacker, 'melee'), to: retreatTo },
        ];
  return isInGame(target)
    ? [...retreats, { mobility: coreMobility(battle, attacker, 'step-back'), awayFrom }]
    : [{ mobility: coreMobility(battle, attacker, 'consolidate'), to: consolidateTo }, ...retreats];
}

/** Whether the unit could take the exit. */
function leave(play: Play, unit: DeployedUnit, { mobility, to, awayFrom }: Exit): boolean {
  if (!mobility) return false;
  const steps = mobility.allowance * 10;
  const away = awayFrom
    ? Array.from({ length: steps }, (_, step) => towards(unit.position, awayFrom, (step - steps) / 10))
    : [];
  // The melee may have killed the models whose rules made the chosen way legal.
  return moveShort(play, unit, mobility, to ? [to, ...away] : away);
}

/** The moves that the core rules give any charger. */
export function coreMobility(
  battle: Battle,
  unit: Unit,
  mode: 'consolidate' | 'step-back',
): Mobility | undefined {
  const { consolidation, stepBack } = battle.content.rulebook.core;
  const inches = mode === 'consolidate' ? consolidation : stepBack;
  return inches > 0 ? shortMobility(battle, unit, mode, inches) : undefined;
}
