import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { eventually } from '@skald/event-store/testing';
import { WebSocket } from 'ws';
import type { Reply, Server } from './server';

export type Frame = Reply['body'];

/** A plain WebSocket to a server, as a client in another language would write it from the docs. */
export class RawSocket {
  readonly frames: Frame[] = [];
  /** The close code, with its reason. */
  readonly closed: Promise<string>;
  private lastId = 0;
  private readonly waiting = new Map<number, (frame: Frame) => void>();

  private constructor(readonly webSocket: WebSocket) {
    this.closed = new Promise((resolve) =>
      webSocket.on('close', (code, reason) => resolve(`${code} ${reason}`.trim())),
    );
    webSocket.on('error', () => undefined);
    webSocket.on('message', (data) => {
      const frame = JSON.parse(String(data));
      this.frames.push(frame);
      this.waiting.get(frame.id)?.(frame);
    });
  }

  /** It throws the status and the code of a handshake that is refused. */
  static async connect(server: Server, headers: Record<string, string> = {}, query = '') {
    const webSocket = new WebSocket(`${server.url}${server.prefix}/v1/socket${query}`, { headers });
    const socket = new RawSocket(webSocket);
    const refused = once(webSocket, 'unexpected-response').then(async ([, response]) => {
      throw new Error(`${response.statusCode} ${JSON.parse(await text(response)).code}`);
    });
    await Promise.race([once(webSocket, 'open'), refused]);
    refused.catch(() => undefined);
    return socket;
  }

  /** One that has sent its first frame, and has not waited for the reply. */
  static async open(server: Server, token: string | null | undefined = server.env.SKALD_API_KEY) {
    const socket = await RawSocket.connect(server);
    socket.send({ type: 'authenticate', token: token ?? undefined });
    return socket;
  }

  send(frame: unknown): void {
    this.webSocket.send(typeof frame === 'string' || frame instanceof Buffer ? frame : JSON.stringify(frame));
  }

  /** The first reply to a frame, or the socket's last frame if it ends before then. */
  request(frame: object): Promise<Frame> {
    const id = ++this.lastId;
    const reply = new Promise((resolve) => this.waiting.set(id, resolve));
    this.send({ id, ...frame });
    return Promise.race([reply, this.closed.then(() => this.frames.at(-1))]);
  }

  command(battleId: string, command: unknown, more: object = {}): Promise<Frame> {
    return this.request({ type: 'command', battleId, command, ...more });
  }

  follow(battleId: string, more: object = {}): Promise<Frame> {
    return this.request({ type: 'follow', battleId, ...more });
  }

  eventsOf({ id }: Frame): Frame[] {
    return this.frames.flatMap((frame) => (frame.id === id && frame.type === 'events' ? frame.events : []));
  }

  /** Waits for a frame that has these fields. */
  sees(fields: object): Promise<void> {
    return eventually(() => expect(this.frames).toContainEqual(expect.objectContaining(fields)));
  }

  close(): Promise<string> {
    this.webSocket.close();
    return this.closed;
  }
}

/** A frame's type, or a problem's status and code. */
export function outcomeOfFrame({ type, problem }: Frame): string {
  return problem ? `${problem.status} ${problem.code}` : type;
}
