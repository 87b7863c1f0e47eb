import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { Client } from 'undici';
import { WebSocket } from 'ws';

/** A player's own connection. It sends what `skald/client` does, a key and its epoch too, at less cost to the machine. */
export interface Seat {
  /** The parsed answer. Any problem is an error. */
  send(body: string): Promise<{ version: number }>;
  close(): void;
}

export interface Place {
  readonly url: string;
  readonly battleId: string;
  readonly token: string;
}

export async function httpSeat({ url, battleId, token }: Place): Promise<Seat> {
  const client = new Client(url);
  const path = `/v1/battles/${battleId}/commands`;
  const fixed = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    'idempotency-epoch': '0',
  };
  await (await client.request({ method: 'GET', path: '/health/live' })).body.dump();
  return {
    send: (body) =>
      new Promise((resolve, reject) => {
        const headers = { ...fixed, 'idempotency-key': randomUUID() };
        const pieces: Buffer[] = [];
        let status = 0;
        client.dispatch(
          { method: 'POST', path, headers, body },
          {
            onConnect: () => undefined,
            onHeaders: (given) => Boolean((status = given)),
            onData: (piece) => Boolean(pieces.push(piece)),
            onComplete() {
              const text = Buffer.concat(pieces).toString();
              if (status === 200) resolve(JSON.parse(text));
              else reject(new Error(text));
            },
            onError: reject,
          },
        );
      }),
    close: () => void client.destroy(),
  };
}

export async function socketSeat({ url, battleId, token }: Place) {
  const socket = new WebSocket(`${url}/v1/socket`);
  const frames = new EventEmitter();
  let followed = 0;
  socket.on('message', (data) => {
    const frame = JSON.parse(data.toString());
    if (frame.type === 'problem') throw new Error(frame.problem.detail);
    if (frame.type === 'events') followed = frame.events.at(-1).version;
    frames.emit(frame.type, frame);
  });
  const next = (type: string) => new Promise<{ answer: never }>((resolve) => frames.once(type, resolve));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'authenticate', token }));
  await next('authenticated');
  let id = 0;
  return {
    async send(body: string): Promise<{ version: number }> {
      socket.send(
        `{"type":"command","id":${++id},"battleId":"${battleId}","key":"${randomUUID()}","epoch":0,"command":${body}}`,
      );
      return (await next('answer')).answer;
    },
    async follow(): Promise<void> {
      socket.send(JSON.stringify({ type: 'follow', id: 0, battleId }));
      await next('events');
    },
    async heard(version: number): Promise<void> {
      while (followed < version) await next('events');
    },
    close: () => socket.close(),
  };
}
