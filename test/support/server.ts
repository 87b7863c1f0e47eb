import type { ChildProcess } from 'node:child_process';
import { Agent, request } from 'node:http';
import type { IncomingMessage } from 'node:http';
import { eventually } from '@skald/event-store/testing';
import { Host } from './host';
import { spawnNode } from './processes';
import { spawnSkald, tempFolder } from './skald';
import type { Env } from './skald';

export interface Sending {
  /** Null sends none, even when the server has a key. */
  token?: string | null;
  key?: string;
  headers?: Record<string, string>;
}

export interface Reply {
  status: number;
  headers: IncomingMessage['headers'];
  text: string;
  body: ReturnType<typeof JSON.parse>;
}

/** Starting takes seconds of processor time, which a busy machine is slow to give. */
const START_PATIENCE_MS = 120_000;

type Running = Pick<ReturnType<typeof spawnSkald>, 'output' | 'stop'> & { child?: ChildProcess };

const withDefaults = (settings: Env): Env => ({
  SKALD_PORT: '0',
  SKALD_RATE_LIMIT: '0',
  SKALD_DATA: settings.SKALD_DATA ?? tempFolder(),
  ...settings,
});

/** The built server in another process, and plain HTTP to it. */
export class Server {
  private readonly agent = new Agent({ keepAlive: true });

  private constructor(
    readonly url: string,
    readonly env: Env,
    readonly process: Running,
    readonly prefix = '',
  ) {}

  /** One that shares the test file's host process, and so starts in a moment. */
  static async hosted(settings: Env = {}): Promise<Server> {
    const env = withDefaults(settings);
    const { url, ...running } = await Host.for(env).serve(env);
    return new Server(url, env, running);
  }

  /** Another application, which has Skald under a prefix and prints where it listens. */
  static async embeddedIn(script: string, env: Env, prefix: string): Promise<Server> {
    const process = spawnNode([script], env);
    const url = await eventually(() => {
      const found = /Listening at (\S+)/.exec(process.output.stdout)?.[1];
      if (!found) throw new Error(`The host has not started: ${process.output.stderr}`);
      return found;
    }, 50_000);
    return new Server(url, env, process, prefix);
  }

  /** The same server, with no prefix put before a path. */
  get atRoot(): Server {
    return new Server(this.url, this.env, this.process);
  }

  /** A `skald serve` process. */
  static async start(settings: Env = {}, nodeFlags: string[] = []): Promise<Server> {
    const env = withDefaults(settings);
    const process = spawnSkald(['serve'], env, nodeFlags);
    const url = await eventually(() => {
      const found = /"url":"([^"]+)"/.exec(process.output.stdout)?.[1];
      if (!found && process.child.exitCode === null) throw new Error('The server did not start');
      return found;
    }, START_PATIENCE_MS);
    if (!url) throw new Error(`The server stopped at once: ${(await process.exited, process.output.stderr)}`);
    return new Server(url, env, process);
  }

  get log(): string {
    return this.process.output.stdout + this.process.output.stderr;
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    return this.process.stop(signal).finally(() => this.agent.destroy());
  }

  /** Kills its process, and starts another on the same store. */
  restart(changes: Env = {}): Promise<Server> {
    return this.replace('SIGKILL', changes);
  }

  /** Stops it in good order, and starts another on the same store, with nothing in its caches. */
  reopen(changes: Env = {}): Promise<Server> {
    return this.replace('SIGTERM', changes);
  }

  private async replace(signal: NodeJS.Signals, changes: Env): Promise<Server> {
    await this.stop(signal);
    const env = { ...this.env, ...changes };
    return this.process.child ? Server.start(env) : Server.hosted(env);
  }

  get(path: string, sending?: Sending): Promise<Reply> {
    return this.send('GET', path, undefined, sending);
  }

  post(path: string, body: unknown, sending?: Sending): Promise<Reply> {
    return this.send('POST', path, body, sending);
  }

  /** A string or a buffer is sent as it is. */
  async send(method: string, path: string, body: unknown, sending: Sending = {}): Promise<Reply> {
    const response = await this.open(method, path, body, sending);
    let text = '';
    for await (const piece of response.setEncoding('utf8')) text += piece;
    const isJson = /json/.test(response.headers['content-type'] ?? '') && text !== '';
    return {
      status: response.statusCode!,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  open(
    method: string,
    path: string,
    body: unknown,
    { token = this.env.SKALD_API_KEY, key, headers }: Sending = {},
  ) {
    const payload =
      body === undefined || typeof body === 'string' || body instanceof Uint8Array
        ? body
        : JSON.stringify(body);
    const all = {
      ...(payload !== undefined && {
        'content-type': 'application/json',
        'content-length': Buffer.byteLength(payload),
      }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...(key !== undefined && { 'idempotency-key': key }),
      ...headers,
    };
    return new Promise<IncomingMessage>((resolve, reject) => {
      request(this.url, { method, path: this.prefix + path, headers: all, agent: this.agent }, resolve)
        .on('error', reject)
        .end(payload);
    });
  }

  /** Opens an event stream. `events` fills as they come, and `ended` resolves however the stream ends. */
  async follow(path: string, sending?: Sending) {
    const response = await this.open('GET', path, undefined, sending);
    const events: { id: number; data: Reply['body'] }[] = [];
    let unread = '';
    response.setEncoding('utf8').on('data', (piece) => {
      const messages = (unread + piece).split('\n\n');
      unread = messages.pop()!;
      for (const [, id, data] of messages.map((message) => /^id: (\d+)\ndata: (.*)$/s.exec(message) ?? [])) {
        if (id) events.push({ id: Number(id), data: JSON.parse(data) });
      }
    });
    const ended = new Promise((resolve) => response.on('error', resolve).on('close', resolve));
    return { status: response.statusCode, response, events, ended, close: () => response.destroy() };
  }
}

/** The body of a reply that has to be a success. */
export async function ok(reply: Reply | Promise<Reply>) {
  const { status, text, body } = await reply;
  if (status >= 300) throw new Error(`Expected a success, not ${status}: ${text}`);
  return body;
}
