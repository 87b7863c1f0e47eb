import type { Refusal } from '@skald/engine/rules';
import type { Sides } from '../attacks/fire-salvo';
import type { CommandOf } from '../battle/commands';
import { isWipeOut } from '../battle/ending';
import { isDeployed, isInGame } from '../battle/state';
import type { Unit } from '../battle/state';
import { extraMobility, fallBackMobility, shortMobility } from '../movement/mobility';
import type { Mobility } from '../movement/mobility';
import { judgeShortMove, moveShort } from '../movement/short-moves';
import { refuse } from '../refusals';
import { towards } from '../table/geometry';
import type { Point } from '../table/table';
import type { Battle, Play } from '../types';

// The moves that follow a melee.

type Wishes = Pick<CommandOf<'charge'>, 'retreatTo' | 'consolidateTo'>;

/** Checks where a charger wants to go afterwards, before any die is rolled. */
export function judgeDisengaging(
  battle: Battle,
  { attacker, target }: Sides,
  from: Point,
  { retreatTo, consolidateTo }: Wishes,
): Refusal | undefined {
  const retreat = (): Refusal | undefined => {
    if (!retreatTo) return undefined;
    const mobility = fallBackMobility(battle, attacker) ?? extraMobility(battle, attacker, 'melee');
    if (!mobility) {
      return refuse('cannot-fall-back', `no rule lets ${attacker.id} fall back; leave out retreatTo`);
    }
    return judgeShortMove(battle.state, { unit: attacker, from, mobility }, retreatTo, 'retreatTo');
  };
  const consolidation = (): Refusal | undefined => {
    if (!consolidateTo) return undefined;
    const mobility = coreMobility(battle, attacker, 'consolidate');
    if (!mobility) {
      return refuse(
        'cannot-fall-back',
        'this rulebook has no move after a won melee; leave out consolidateTo',
      );
    }
    const ground = { table: battle.state.table, units: battle.state.units.filter((unit) => unit !== target) };
    return judgeShortMove(ground, { unit: attacker, from, mobility }, consolidateTo, 'consolidateTo');
  };
  return retreat() ?? consolidation();
}

/** The charger makes the first of its moves that it can, and then the defender. */
export function disengage(
  play: Play,
  { attacker, target }: Sides,
  places: { readonly charger: Point; readonly defender: Point },
  { retreatTo, consolidateTo }: Wishes,
): void {
  const go = (unit: Unit, mobility: () => Mobility | undefined, chosen?: Point, enemy?: Point): boolean => {
    // A battle that the melee has won cannot be lost to the ground on the way back.
    if (!isDeployed(unit) || isWipeOut(play)) return false;
    const way = mobility();
    if (!way) return false;
    const steps = enemy ? way.allowance * 10 : 0;
    const away = Array.from({ length: steps }, (_, step) =>
      towards(unit.position, enemy ?? unit.position, (step - steps) / 10),
    );
    // The melee may have killed the models whose rules made the chosen way legal.
    return moveShort(play, unit, way, chosen ? [chosen, ...away] : away);
  };
  const isWon = !isInGame(target);
  const moves = [
    () => isWon && go(attacker, () => coreMobility(play, attacker, 'consolidate'), consolidateTo),
    () =>
      retreatTo !== null && go(attacker, () => fallBackMobility(play, attacker), retreatTo, places.defender),
    () => go(attacker, () => extraMobility(play, attacker, 'melee'), retreatTo ?? undefined),
    () => !isWon && go(attacker, () => coreMobility(play, attacker, 'step-back'), undefined, places.defender),
  ];
  moves.some((move) => move());
  const withdrawal = (): Mobility | undefined =>
    target.orders.withdraw ? extraMobility(play, target, 'melee') : undefined;
  go(target, () => fallBackMobility(play, target) ?? withdrawal(), undefined, places.charger);
}

function coreMobility(battle: Battle, unit: Unit, mode: 'consolidate' | 'step-back'): Mobility | undefined {
  const { consolidation, stepBack } = battle.content.rulebook.core;
  const inches = mode === 'consolidate' ? consolidation : stepBack;
  return inches > 0 ? shortMobility(battle, unit, mode, inches) : undefined;
}
