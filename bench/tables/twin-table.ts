import { io } from 'socket.io-client';
import type { Socket } from 'socket.io-client';
import type { Http } from '../http';
import { playTwin } from '../peers/twin';
import { SEED, SERVED_HEALTH } from '../skirmish';
import type { Order } from '../skirmish';
import type { Table } from './table';

const MOVES: { order: Order; playerID: string }[] = [];
playTwin(SEED, (order, playerID) => MOVES.push({ order, playerID }), SERVED_HEALTH);

/**
 * A match that both players have joined through the lobby, so that each move is checked against its credentials.
 * boardgame.io sends each update to all who are connected. Unless both are `following`, one connection takes the moves of
 * both, so that it too sends one answer for each.
 */
export async function twinTable(
  { url, http }: { url: string; http: Http },
  following = false,
): Promise<Table> {
  const { matchID } = await http.json('/games/skirmish/create', { numPlayers: 2 });
  const credentials: Record<string, string> = {};
  for (const playerID of ['0', '1']) {
    const joined = await http.json(`/games/skirmish/${matchID}/join`, { playerID, playerName: playerID });
    credentials[playerID] = joined.playerCredentials;
  }
  const sockets: Socket[] = [];
  for (const playerID of following ? ['0', '1'] : ['0']) {
    const socket = io(`${url}/skirmish`, { transports: ['websocket'], forceNew: true });
    await new Promise((resolve) =>
      socket.once('sync', resolve).emit('sync', matchID, playerID, credentials[playerID], 2),
    );
    sockets.push(socket);
  }
  let state: { G: unknown; ctx: { gameover?: unknown } };
  const updateOn = (socket: Socket) =>
    new Promise((resolve) => socket.once('update', (_, next) => resolve((state = next))));
  return {
    commands: MOVES.length,
    play(index) {
      const { order, playerID } = MOVES[index];
      const payload = { type: order.type, args: [order], playerID, credentials: credentials[playerID] };
      const updates = sockets.map(updateOn);
      const own = sockets[following ? Number(playerID) : 0];
      own.emit('update', { type: 'MAKE_MOVE', payload }, index, matchID, playerID);
      return following ? Promise.all(updates) : updates[0];
    },
    leave() {
      for (const socket of sockets) socket.close();
      if (!state.ctx.gameover) throw new Error('The twin did not finish its fight');
      return Promise.resolve(state.G);
    },
  };
}
