import { plural, Refusal } from '@skald/engine/rules';
import type { AbilityDefinition, Action } from '../abilities/definition';
import { planAction } from '../abilities/plan';
import type { ActionCommand } from '../abilities/plan';
import { abilityOf, costTo, plainAttackOf, usesLeft } from '../abilities/repertoire';
import { isPointed } from '../abilities/targeting';
import type { Aim } from '../abilities/targeting';
import type { Board } from '../battle/board';
import { isRefusal } from '../battle/refusals';
import type { RefusalCode, TacticsRefusal } from '../battle/refusals';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { cellsWithin, distance } from '../grid/grid';
import type { Footprint } from '../grid/shapes';
import { refuseImmobile } from '../movement/destination';
import { movementLeft } from '../movement/ground';
import { knownAbilityIds } from '../passives/features';
import { describeEffect } from '../reports/rule-text';
import { refuseAction } from '../turns/permission';

/** An attack, an ability or the use of an item, before it is aimed. */
export interface ActionSummary extends Pick<Action, 'target' | 'range'> {
  readonly name: string;
  readonly description: string;
  /** Its effects, in words. */
  readonly effects: string;
  /** Its area, and those of the zones that it lays, in words. */
  readonly shapes: readonly string[];
  readonly cost: AbilityDefinition['cost'];
  readonly cooldown: number;
  /** An ability's uses, or the items carried. Infinite when there is no limit. */
  readonly usesLeft: number;
  readonly isFree: boolean;
  /** Whether its `direction` matters. */
  readonly isPointed: boolean;
  /** It does nothing but lay zones, so nothing is rolled at once. */
  readonly isOnlyZones: boolean;
  /** The ability's or the item's. */
  readonly id: string | undefined;
  readonly type: ActionCommand['type'];
  /** Why it cannot be used now, wherever it is aimed. */
  readonly refusal: TacticsRefusal | undefined;
}

/** What the active combatant has to work with. */
export interface TurnSummary {
  readonly movementLeft: number;
  /** Why it cannot move at all, and why it cannot spend its action. */
  readonly moveRefusal: TacticsRefusal | undefined;
  readonly actionRefusal: TacticsRefusal | undefined;
  readonly actions: readonly ActionSummary[];
}

/** These speak of one poor aim, and so do not explain why no aim will do. */
const POOR_AIMS: readonly RefusalCode[] = [
  'invalid-target',
  'already-there',
  'cell-occupied',
  'cell-blocked',
];

export function summariseTurn(board: Board, actor: Combatant): TurnSummary {
  const { content } = board;
  const actorId = actor.id;
  const left = movementLeft(board, actor);
  const summary = (action: Action, commandAt: (aim: Aim) => ActionCommand): ActionSummary => ({
    type: commandAt({}).type,
    id: undefined,
    name: 'Attack',
    description: '',
    effects: action.effects
      .map((effect) =>
        effect.type === 'create-zone'
          ? describeZone(content, effect.zoneId)
          : describeEffect(content, effect),
      )
      .join('; '),
    shapes: describeShapes(content, action),
    target: action.target,
    range: action.range,
    cost: undefined,
    cooldown: 0,
    usesLeft: Infinity,
    isFree: false,
    isPointed: isPointed(content, action),
    isOnlyZones: action.effects.length > 0 && action.effects.every(({ type }) => type === 'create-zone'),
    refusal: refuseEveryAim(board, actor, action, commandAt),
  });

  const attack = summary(plainAttackOf(content, actor), ({ targetId = '' }) => ({
    type: 'attack',
    actorId,
    targetId,
  }));
  const abilities = knownAbilityIds(content, actor).map((id): ActionSummary => {
    const ability = abilityOf(content, actor, id);
    const { name, description, cooldown, free: isFree = false } = ability;
    return {
      ...summary(ability, (aim) => ({ type: 'use-ability', actorId, abilityId: id, ...aim })),
      id,
      name,
      description,
      cost: costTo(actor, ability),
      cooldown,
      usesLeft: usesLeft(actor, ability),
      isFree,
    };
  });
  const items = actor.items.flatMap(({ itemId: id, quantity }): ActionSummary[] => {
    const item = content.items.find(id);
    if (!item?.use) return [];
    const use = summary(item.use, ({ targetId }) => ({ type: 'use-item', actorId, itemId: id, targetId }));
    return [{ ...use, id, name: item.name, description: item.description, usesLeft: quantity }];
  });

  return {
    movementLeft: left,
    moveRefusal:
      refuseImmobile(content, actor) ??
      (left === 0 ? new Refusal('not-enough-movement', `${actorId} has no movement left`) : undefined),
    actionRefusal: refuseAction(board, actor, { type: 'defend', actorId }),
    actions: [attack, ...abilities, ...items],
  };
}

/** Undefined when some aim is legal. Otherwise it is the refusal of the nearest aim that makes sense. */
function refuseEveryAim(
  board: Board,
  actor: Combatant,
  { target, range }: Action,
  commandAt: (aim: Aim) => ActionCommand,
): TacticsRefusal | undefined {
  const { grid, combatants } = board.state;
  const aims: Aim[] =
    target === 'cell'
      ? cellsWithin(grid, actor.position, range).map((position) => ({ position }))
      : [...combatants]
          .sort((a, b) => distance(actor.position, a.position) - distance(actor.position, b.position))
          .map(({ id }) => ({ targetId: id }));
  let reason: TacticsRefusal | undefined;
  for (const command of aims.map(commandAt)) {
    const plan = refuseAction(board, actor, command) ?? planAction(board, actor, command);
    if (!isRefusal(plan)) return undefined;
    if (!POOR_AIMS.includes(plan.code)) reason ??= plan;
  }
  return reason ?? new Refusal('invalid-target', `there is no ${target.replace('-', ' ')} to aim it at`);
}

function describeShapes(content: TacticsContent, { area, effects }: Action): string[] {
  const zones = effects.flatMap((effect) =>
    effect.type === 'create-zone' ? content.zones.get(effect.zoneId) : [],
  );
  return [
    ...(area ? [describeShape(area)] : []),
    ...zones.map((zone) => `${describeShape(zone)} for ${plural(zone.duration, 'round')}`),
  ];
}

function describeShape({ shape, radius }: Pick<Footprint, 'shape' | 'radius'>): string {
  return shape === 'Line' ? `Line of ${plural(radius + 1, 'cell')}` : `${shape} of radius ${radius}`;
}

function describeZone({ zones, statuses }: TacticsContent, zoneId: string): string {
  const zone = zones.get(zoneId);
  const { damageValue, damageType, healValue, statusEffectId, terrainModifier } = zone;
  const parts = [
    damageValue && `${damageValue} ${damageType} damage`,
    healValue && `${healValue} healing`,
    statusEffectId && statuses.get(statusEffectId).name,
    terrainModifier?.replace('Terrain', ' ground').toLowerCase(),
  ].filter(Boolean);
  const sides = [zone.affectsFriendly && 'allies', zone.affectsEnemy && 'enemies'].filter(Boolean);
  return `${parts.join(', ') || zone.name} for ${sides.join(' and ') || 'nobody'} in it`;
}
