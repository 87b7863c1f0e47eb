import type { Action } from '../abilities/definition';
import { hasLeap } from '../abilities/effect-definition';
import { planAction } from '../abilities/plan';
import type { ActionCommand } from '../abilities/plan';
import { plainAttackOf, readyAbility } from '../abilities/repertoire';
import { isAttack, isPointed, shapesOf } from '../abilities/targeting';
import type { TacticsCommand } from '../battle/commands';
import { isRefusal } from '../battle/refusals';
import { areAllies, canBeRevived } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { weaponOf } from '../damage/weapon';
import { distance } from '../grid/grid';
import { covers, directionSchema, directionTo } from '../grid/shapes';
import { landingCell } from '../movement/leap';
import type { Stop } from '../movement/pathfinding';
import { knownAbilityIds } from '../passives/features';
import { worthOf } from './appraisal';
import type { Situation } from './situation';

/** An area is weighed by all who stand in it, so in a crowd a few centres, and a few cells to act from, tell as much as all. */
const MOST_TRIED = 8;

/** Something that a bot might do with its action, here or after a move. */
export interface Option {
  readonly command: ActionCommand;
  readonly action: Action;
  /** Whom it is aimed at, or whose cell. */
  readonly subject: Combatant;
  /** Where it is done from. */
  readonly stop: Stop;
  /** Of the action itself. */
  readonly worth: number;
  /** Of getting to the stop and standing there, against staying. */
  readonly footing: number;
}

type Aim = (subject: Combatant) => ActionCommand;

/** The plain attack, and every ready ability and item, aimed at each combatant that it can reach in this turn. None is its user's death. With `onlyFree`, the free abilities that need no move. */
export function optionsOf(situation: Situation, onlyFree = false): Option[] {
  const { content, actor } = situation;
  const mayMove = situation.mayRoam && !onlyFree;
  const actorId = actor.id;
  const actions: [Action, Aim][] = [];
  if (!onlyFree) {
    actions.push([plainAttackOf(content, actor), ({ id }) => ({ type: 'attack', actorId, targetId: id })]);
  }
  for (const abilityId of knownAbilityIds(content, actor)) {
    const ability = readyAbility(situation, actor, abilityId);
    if (isRefusal(ability) || (ability.free ?? false) !== onlyFree) continue;
    const aim: Aim = ({ id, position }) => ({
      type: 'use-ability',
      actorId,
      abilityId,
      ...(ability.target === 'cell' ? { position } : { targetId: id }),
    });
    actions.push([ability, aim]);
  }
  for (const { itemId } of onlyFree ? [] : actor.items) {
    const use = content.items.find(itemId)?.use;
    if (use) actions.push([use, ({ id }) => ({ type: 'use-item', actorId, itemId, targetId: id })]);
  }

  const stops = new Stops(situation, mayMove);
  return actions.flatMap(([action, aim]) =>
    subjectsOf(situation, action, mayMove ? situation.movement : 0).flatMap(
      (subject) => bestOption(situation, stops, action, subject, aim(subject)) ?? [],
    ),
  );
}

function subjectsOf(situation: Situation, action: Action, movement: number): Combatant[] {
  const { state, content, actor, allies, enemies } = situation;
  const { target, range, effects } = action;
  const near = (combatants: readonly Combatant[]): Combatant[] =>
    combatants.filter(({ position }) => distance(position, actor.position) <= range + movement);
  switch (target) {
    case 'self':
      return [actor];
    case 'enemy':
      return near(enemies);
    case 'ally':
      return near(allies);
    case 'fallen-ally':
      return near(state.combatants.filter((one) => areAllies(one, actor) && canBeRevived(state, one)));
    case 'cell':
      // Nobody can leap to where someone stands.
      if (hasLeap(effects)) return [];
      return [
        ...near(enemies).slice(0, MOST_TRIED),
        ...(centresOnAllies(content, action) ? near(allies).slice(0, MOST_TRIED) : []),
      ];
  }
}

/** What only harms is best centred on an enemy, unless its shape is hollow or opens out. */
function centresOnAllies(content: TacticsContent, action: Action): boolean {
  const shapes = shapesOf(content, action);
  return !isAttack(content, action) || shapes.includes('Ring') || shapes.includes('Cone');
}

/** The cells that it could act from, best first. They are searched for only if its own will not do. */
class Stops {
  readonly here: { stop: Stop; footing: number };
  /** Nothing is to be gained by walking first. */
  readonly isSettled: boolean;
  private ranked: { stop: Stop; footing: number }[] | undefined;

  constructor(
    private readonly situation: Situation,
    private readonly mayMove: boolean,
  ) {
    this.here = { stop: situation.here, footing: 0 };
    // Whoever keeps away does so after acting, and that takes it out of harm too.
    this.isSettled = situation.footing.keepsAway || situation.footing.groundAt(situation.actor.position) >= 0;
  }

  get all(): { stop: Stop; footing: number }[] {
    if (!this.mayMove) return [this.here];
    const { footing, stops, actor } = this.situation;
    const ground = footing.groundAt(actor.position);
    return (this.ranked ??= stops
      .map((stop) => ({ stop, footing: footing.groundAt(stop) - ground - footing.costOfWay(stop) }))
      .filter(
        (ranked) => ranked.footing > -Infinity && !(ranked.stop.previous && footing.isDeadly(ranked.stop)),
      )
      .sort((a, b) => b.footing - a.footing));
  }
}

function bestOption(
  situation: Situation,
  stops: Stops,
  action: Action,
  subject: Combatant,
  command: ActionCommand,
): Option | undefined {
  const { actor } = situation;
  const { area, effects, range } = action;
  const isOnItself = subject === actor && action.target !== 'cell';
  // For these it matters where the user stands.
  const isPlaced = isOnItself
    ? area !== undefined
    : effects.some(({ type }) => type === 'push' || type === 'pull');
  const blast = !isOnItself &&
    area?.affects === 'everyone' && { ...area, center: subject.position, direction: 'e' as const };
  const willDo = ({ stop }: { stop: Stop }): boolean =>
    isOnItself ||
    (situation.reaches(stop, subject.position, range) &&
      !(blast && blast.shape !== 'Line' && blast.shape !== 'Cone' && covers(blast, stop.x, stop.y)));

  let tried = [stops.here];
  if (isPlaced) {
    const isNear = ({ stop }: { stop: Stop }): boolean =>
      !isOnItself ||
      situation.enemies.some(({ position }) => distance(position, stop) <= (area?.radius ?? 0));
    tried = [
      ...(isOnItself ? tried : []),
      ...stops.all.filter((one) => isNear(one) && willDo(one)).slice(0, MOST_TRIED),
    ];
  } else if (!isOnItself && !(stops.isSettled && willDo(stops.here))) {
    const found = stops.all.find(willDo);
    tried = found ? [found] : [];
  }

  let best: Option | undefined;
  for (const { stop, footing } of tried) {
    const user = stop.previous ? { ...actor, position: { x: stop.x, y: stop.y } } : actor;
    const target = isOnItself ? user : subject;
    const leaps = !isOnItself && hasLeap(effects);
    const landing = leaps ? landingCell(situation, user, target, target.position) : undefined;
    if (isRefusal(landing)) continue;
    const isTurned = command.type === 'use-ability' && isPointed(situation.content, action);
    for (const direction of isTurned
      ? directionSchema.options
      : [directionTo(user.position, target.position)]) {
      const worth = worthOf(situation, {
        user,
        action,
        abilityId: command.type === 'use-ability' ? command.abilityId : undefined,
        target: action.target === 'cell' ? undefined : target,
        center: target.position,
        direction,
        landing,
        attacks: command.type === 'attack' ? (weaponOf(situation.content, actor).attacks ?? 1) : 1,
      });
      const landed = footing + (landing ? 2 * Math.min(0, situation.footing.groundAt(landing)) : 0);
      if (worth + landed <= (best ? best.worth + best.footing : -Infinity)) continue;
      best = {
        command: isTurned ? { ...command, direction } : command,
        action,
        subject,
        stop,
        worth,
        footing: landed,
      };
    }
  }
  return best;
}

export function byWorth(a: Option, b: Option): number {
  return b.worth + b.footing - a.worth - a.footing;
}

/** The next command towards the first of the options that can be had. */
export function pursue(situation: Situation, options: readonly Option[]): TacticsCommand | undefined {
  for (const { command, stop } of options) {
    if (stop.previous) return situation.moveTo(stop);
    if (!isRefusal(planAction(situation, situation.actor, command))) return command;
  }
  return undefined;
}
