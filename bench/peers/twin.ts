import { Client } from 'boardgame.io/client';
import { INVALID_MOVE } from 'boardgame.io/core';
import { distance, FIGHTERS, isFree, policy, SPEED } from '../skirmish';
import type { Order } from '../skirmish';

const FIGHTER_IDS = FIGHTERS.map(({ id }) => id);

/** The skirmish as a boardgame.io game. It is spared pathfinding: a move is checked by distance alone. */
export function twinOf(seed: string, health?: number) {
  const actorOf = (G) => G.fighters[G.active];
  return {
    name: 'skirmish',
    seed,
    disableUndo: true,
    setup: () => ({
      fighters: structuredClone(FIGHTERS).map((one) => ({ ...one, health: health ?? one.health })),
      active: 0,
      hasMoved: false,
      hasActed: false,
    }),
    moves: {
      move({ G }, { to }) {
        if (G.hasMoved || distance(actorOf(G).position, to) > SPEED || !isFree(G.fighters, to.x, to.y)) {
          return INVALID_MOVE;
        }
        actorOf(G).position = to;
        G.hasMoved = true;
      },
      attack({ G, random }, { targetId }) {
        const target = G.fighters[FIGHTER_IDS.indexOf(targetId)];
        if (G.hasActed || !(target?.health > 0) || distance(actorOf(G).position, target.position) > 1) {
          return INVALID_MOVE;
        }
        const roll = random.D20();
        if (roll > 1 && roll + 2 >= 14) {
          target.health = Math.max(0, target.health - random.D8() - (roll === 20 ? random.D8() : 0) - 4);
        }
        G.hasActed = true;
      },
      'end-turn'({ G, events }) {
        do G.active = (G.active + 1) % G.fighters.length;
        while (actorOf(G).health === 0);
        G.hasMoved = G.hasActed = false;
        events.endTurn({ next: actorOf(G).teamId === 'red' ? '0' : '1' });
      },
    },
    endIf: ({ G }) =>
      new Set(G.fighters.filter(({ health }) => health > 0).map(({ teamId }) => teamId)).size === 1 ||
      undefined,
  };
}

/** Plays the twin to its end in the headless client, and returns everyone's health then. */
export function playTwin(
  seed: string,
  onOrder: (order: Order, playerId: string) => void,
  health?: number,
): number[] {
  const client = Client({ game: twinOf(seed, health), numPlayers: 2, debug: false });
  for (;;) {
    const { G, ctx } = client.store.getState();
    if (ctx.gameover) return G.fighters.map(({ health }) => health);
    const order = policy(G.fighters, G.fighters[G.active].id, G.hasMoved, G.hasActed);
    client.moves[order.type](order);
    if (client.store.getState().G === G) throw new Error(`The twin refused ${JSON.stringify(order)}`);
    onOrder(order, ctx.currentPlayer);
  }
}
