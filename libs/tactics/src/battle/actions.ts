import { z } from 'zod';
import type { LegalActions } from '@skald/engine/rules';
import { hasLeap } from '../abilities/effect-definition';
import { planAction } from '../abilities/plan';
import type { ActionCommand } from '../abilities/plan';
import { abilityOf, readyAbility } from '../abilities/repertoire';
import { isPointed, markOf } from '../abilities/targeting';
import type { TacticsContent } from '../content/content';
import { cellSchema, cellsWithin } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { directionSchema } from '../grid/shapes';
import { pilesOpenTo } from '../loot/collecting';
import { Ground, movementLeft } from '../movement/ground';
import { landingCell } from '../movement/leap';
import { reachableStops } from '../movement/pathfinding';
import { knownAbilityIds } from '../passives/features';
import { isAble, refuseAction } from '../turns/permission';
import type { TacticsCommand } from './commands';
import type { Board } from './board';
import { combatantOf, heroesOf, isStanding, isTeamFighting, occupantOf } from './roster';
import type { Combatant, TacticsState } from './state';
import { isRefusal } from './refusals';

const MOVES_LISTED = 24;
const CELLS_LISTED = 8;
const HEROES_LISTED_BY_ITEM = 8;

export const tacticsTargetsSchema = z
  .object({
    move: z.array(cellSchema).describe('Every cell that the active combatant can move to'),
    abilities: z
      .array(z.object({ abilityId: z.string(), cells: z.array(cellSchema) }))
      .describe('For each usable ability that targets a cell, every cell that it can be aimed at'),
  })
  .meta({ id: 'TacticsTargets' });
export type TacticsTargets = z.infer<typeof tacticsTargetsSchema>;

export function actions(
  state: TacticsState,
  content: TacticsContent,
  teamId?: string,
): LegalActions<TacticsCommand> {
  if (state.closed) return { actions: [] };
  if (state.status === 'ended') {
    return { actions: state.teams.flatMap(({ id }) => lootingAfterTheFight(state, id)) };
  }

  const conceding = state.teams
    .filter(({ id }) => isTeamFighting(state, id))
    .map(({ id }) => ({ type: 'concede' as const, teamId: id }));
  if (teamId !== undefined && teamId !== state.activeTeamId) return { actions: conceding };

  const board = { state, content };
  const actor = combatantOf(state, state.activeId);
  const actorId = actor.id;
  const last: TacticsCommand[] = [{ type: 'end-turn', actorId }, ...conceding];
  if (!isStanding(actor)) return { actions: last };

  const stops = reachableStops(new Ground(board, actor), {
    maxCost: movementLeft(board, actor),
    harm: 'tie-break',
  });
  const targets: TacticsTargets = {
    move: stops.slice(1).map(({ x, y }) => ({ x, y })),
    abilities: isAble(content, actor) ? aimableCells(board, actor) : [],
  };
  const listed: TacticsCommand[] = [
    ...(isAble(content, actor) ? turnActions(board, actor, targets) : []),
    ...spread(targets.move, MOVES_LISTED).map((to) => ({ type: 'move' as const, actorId, to })),
    ...state.zones
      .filter(({ casterId }) => casterId === actorId)
      .map(({ id }) => ({ type: 'dismiss-zone' as const, actorId, zoneInstanceId: id })),
    ...(actor.kind === 'hero' ? collecting(state, actor) : []),
  ];
  return { actions: [...listed, ...last], targets };
}

function turnActions(board: Board, actor: Combatant, targets: TacticsTargets): TacticsCommand[] {
  const actorId = actor.id;
  const atCells = new Set(targets.abilities.map(({ abilityId }) => abilityId));
  const targetIds = board.state.combatants.map(({ id }) => id);
  const atEveryone = (command: (targetId: string) => ActionCommand): ActionCommand[] =>
    targetIds
      .map(command)
      .filter(
        (candidate) =>
          !isRefusal(refuseAction(board, actor, candidate) ?? planAction(board, actor, candidate)),
      );
  // Cells that someone stands on are the likeliest to be wanted.
  const choiceOf = (cells: Cell[]): Cell[] => {
    const occupied = spread(
      cells.filter((cell) => occupantOf(board.state, cell)),
      CELLS_LISTED,
    );
    return [...new Set([...occupied, ...spread(cells, CELLS_LISTED)])];
  };
  return [
    ...atEveryone((targetId) => ({ type: 'attack', actorId, targetId })),
    ...knownAbilityIds(board.content, actor)
      .filter((abilityId) => !atCells.has(abilityId))
      .flatMap((abilityId) =>
        atEveryone((targetId) => ({ type: 'use-ability', actorId, abilityId, targetId })).flatMap((command) =>
          eachWay(board, actor, abilityId, command),
        ),
      ),
    ...targets.abilities.flatMap(({ abilityId, cells }) =>
      choiceOf(cells).map((position) => ({ type: 'use-ability' as const, actorId, abilityId, position })),
    ),
    ...actor.items
      .filter(({ itemId }) => board.content.items.find(itemId)?.use)
      .flatMap(({ itemId }) => atEveryone((targetId) => ({ type: 'use-item', actorId, itemId, targetId }))),
    ...(board.state.hasActed ? [] : (['defend', 'flee'] as const).map((type) => ({ type, actorId }))),
  ];
}

/** A line or cone that starts at its user has no target to point it, so each direction is a choice of its own. */
function eachWay(
  { content }: Board,
  actor: Combatant,
  abilityId: string,
  command: ActionCommand,
): ActionCommand[] {
  const ability = abilityOf(content, actor, abilityId);
  return ability.target === 'self' && isPointed(content, ability)
    ? directionSchema.options.map((direction) => ({ ...command, direction }))
    : [command];
}

function aimableCells(board: Board, actor: Combatant): TacticsTargets['abilities'] {
  return knownAbilityIds(board.content, actor).flatMap((abilityId) => {
    const ability = readyAbility(board, actor, abilityId);
    if (isRefusal(ability) || ability.target !== 'cell' || (board.state.hasActed && !ability.free)) {
      return [];
    }
    const leaps = hasLeap(ability.effects);
    const cells = cellsWithin(board.state.grid, actor.position, ability.range).filter(
      (position) =>
        !isRefusal(markOf(board, actor, ability, { position })) &&
        !(leaps && isRefusal(landingCell(board, actor, undefined, position))),
    );
    return [{ abilityId, cells }];
  });
}

function collecting(
  state: TacticsState,
  { id: actorId, teamId }: Combatant,
  byItem = true,
): TacticsCommand[] {
  const piles = pilesOpenTo(state, teamId);
  if (piles.length === 0) return [];
  const itemIds = byItem ? new Set(piles.flatMap(({ items }) => items.map(({ itemId }) => itemId))) : [];
  return [
    { type: 'collect-loot', actorId },
    ...[...itemIds].map((itemId) => ({ type: 'collect-loot' as const, actorId, itemId })),
  ];
}

function lootingAfterTheFight(state: TacticsState, teamId: string): TacticsCommand[] {
  if (pilesOpenTo(state, teamId).length === 0) return [];
  return [
    ...heroesOf(state, teamId).flatMap((hero, i) => collecting(state, hero, i < HEROES_LISTED_BY_ITEM)),
    { type: 'close', teamId },
  ];
}

/** At most `most` of the choices, evenly spaced. */
function spread<Choice>(choices: readonly Choice[], most: number): Choice[] {
  const stride = Math.ceil(choices.length / most);
  return choices.filter((_, i) => i % stride === 0);
}
