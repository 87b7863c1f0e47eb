import type { Http } from '../http';
import { SEED } from '../skirmish';
import type { ScriptedCommand } from './script';
import { httpSeat, socketSeat } from './seats';
import type { Place, Seat } from './seats';
import type { Table } from './table';

/** With `following`, both seats follow the battle, and a command is over when both have its events. */
export type Means = 'http' | 'socket' | 'following';

type Server = { readonly url: string; readonly http: Http };
type Follower = Seat & { heard?(version: number): Promise<void> };

const SEATS: Record<Means, (place: Place) => Promise<Follower>> = {
  http: httpSeat,
  socket: async (place) => ({ ...(await socketSeat(place)), heard: undefined }),
  following: async (place) => {
    const seat = await socketSeat(place);
    await seat.follow();
    return seat;
  },
};

/** A new battle, as the function that seats its players for the next part of its script. */
export async function newBattle(
  { url, http }: Server,
  encounter: object,
): Promise<(means: Means, script: readonly ScriptedCommand[]) => Promise<Table>> {
  const { battleId, seats: tokens } = await http.json('/v1/battles', { ...encounter, seed: SEED });
  return async (means, script) => {
    const [red, blue] = await Promise.all(
      [tokens.red, tokens.blue].map((token) => SEATS[means]({ url, battleId, token })),
    );
    return {
      commands: script.length,
      async play(index) {
        const { teamId, body, version } = script[index];
        const answer = await (teamId === 'red' ? red : blue).send(body);
        if (answer.version !== version) throw new Error('The server played another fight than the kernel');
        if (means === 'following') await Promise.all([red.heard!(version), blue.heard!(version)]);
      },
      async leave() {
        for (const seat of [red, blue]) seat.close();
        return (await http.json(`/v1/battles/${battleId}`)).state;
      },
    };
  };
}
