import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';

export type Fault =
  | 'drop-request'
  | 'drop-reply'
  | 'swallow-reply'
  | { cutAfterBytes: number }
  | { status: number; headers?: Record<string, string>; body?: string };

/**
 * An HTTP link in front of a server. Each request, and each frame that sends a command or follows a battle, meets the next of
 * `faults`, and passes once they are used up.
 */
export class FaultyLink {
  url = '';
  faults: Fault[] = [];
  requests: { method?: string; url: string; key: unknown; body: string }[] = [];
  frames: ReturnType<typeof JSON.parse>[] = [];
  openReplies = 0;

  private readonly server = createServer((incoming, reply) => void this.carry(incoming, reply));
  private readonly sockets = new WebSocketServer({ server: this.server }).on(
    'connection',
    (socket, { url }) => this.carryFrames(socket, url!),
  );

  private constructor(public target: string) {}

  static async to(target: string): Promise<FaultyLink> {
    const link = new FaultyLink(target);
    await once(link.server.listen(0, '127.0.0.1'), 'listening');
    link.url = `http://127.0.0.1:${(link.server.address() as AddressInfo).port}`;
    return link;
  }

  cutSockets(): void {
    for (const socket of this.sockets.clients) socket.terminate();
  }

  async close(): Promise<void> {
    this.cutSockets();
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  private carryFrames(socket: WebSocket, url: string): void {
    this.requests.push({ method: 'GET', url, key: undefined, body: '' });
    const onward = new WebSocket(this.target + url);
    const faults = new Map<number, Fault | undefined>();
    const cut = () => [socket, onward].forEach((end) => end.terminate());
    for (const end of [socket, onward]) end.on('error', cut).on('close', cut);
    socket.pause();
    onward.on('open', () => socket.resume());
    socket.on('message', (data) => {
      const frame = JSON.parse(String(data));
      this.frames.push(frame);
      if (frame.battleId) faults.set(frame.id, this.faults.shift());
      if (faults.get(frame.id) === 'drop-request') cut();
      else onward.send(String(data));
    });
    onward.on('message', (data) => {
      const fault = faults.get(JSON.parse(String(data)).id);
      if (fault === 'drop-reply') cut();
      else if (fault !== 'swallow-reply') socket.send(String(data));
    });
  }

  private async carry(incoming: IncomingMessage, reply: ServerResponse): Promise<void> {
    const { method, url = '', headers } = incoming;
    const body = Buffer.concat(await incoming.toArray());
    this.requests.push({ method, url, key: headers['idempotency-key'], body: body.toString() });
    const fault = this.faults.shift();
    if (fault === 'drop-request') return void reply.destroy();
    if (typeof fault === 'object' && 'status' in fault) {
      return void reply.writeHead(fault.status, fault.headers).end(fault.body);
    }

    const onward = request(this.target, { method, path: url, headers, agent: false }, (answer) => {
      answer.on('error', () => reply.destroy());
      if (fault === 'drop-reply') return void reply.destroy();
      if (fault === 'swallow-reply') return;
      reply.writeHead(answer.statusCode!, answer.headers);
      if (!fault) return void answer.pipe(reply);
      let left = fault.cutAfterBytes;
      answer.on('data', (chunk) => {
        const isLast = chunk.length >= left;
        if (left > 0) reply.write(chunk.subarray(0, left), () => isLast && reply.destroy());
        left -= chunk.length;
      });
    });
    this.openReplies += 1;
    reply.on('close', () => ((this.openReplies -= 1), onward.destroy()));
    onward.on('error', () => reply.destroy()).end(body);
  }
}
