import { Server as NetServer } from 'node:net';
import { FlatFile, Server } from 'boardgame.io/server';
import { SEED, SERVED_HEALTH } from '../skirmish';
import { twinOf } from './twin';

// boardgame.io takes a port but no host, and the benchmark's servers stay on loopback.
const listen = NetServer.prototype.listen;
NetServer.prototype.listen = function (port: number, onListening: () => void) {
  return listen.call(this, { port, host: '127.0.0.1' }, onListening);
} as typeof listen;

const [dir] = process.argv.slice(2);
void Server({
  games: [twinOf(SEED, SERVED_HEALTH)],
  db: dir ? new FlatFile({ dir }) : undefined,
  origins: false,
})
  .run(0)
  .then(({ appServer }) =>
    console.log(JSON.stringify({ url: `http://127.0.0.1:${appServer.address().port}` })),
  );
