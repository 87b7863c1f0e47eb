import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Webhook } from 'standardwebhooks';
import type { Reply } from './server';

export interface Try {
  id: string;
  path: string;
  headers: IncomingHttpHeaders;
  text: string;
  body: Reply['body'];
  /** Whether it was answered with a success. */
  taken: boolean;
}

/** Takes over a try's reply, unless it returns false. */
export type Misbehaviour = (response: ServerResponse, attempt: Try) => boolean | undefined;

/** A webhook's receiver, on loopback. Tests deliver to nothing else. */
export class Receiver {
  readonly tries: Try[] = [];
  misbehave: Misbehaviour = () => false;

  private readonly server = createServer(async (request, response) => {
    const pieces = await request.toArray().catch(() => undefined);
    if (!pieces) return;
    const text = Buffer.concat(pieces).toString();
    const { headers, url: path } = request;
    const attempt = {
      id: String(headers['webhook-id']),
      path: path!,
      headers,
      text,
      body: JSON.parse(text || 'null'),
      taken: false,
    };
    this.tries.push(attempt);
    if (this.misbehave(response, attempt) !== false) return;
    attempt.taken = true;
    response.writeHead(204).end();
  });

  static async start(): Promise<Receiver> {
    const receiver = new Receiver();
    await once(receiver.server.listen(0, '127.0.0.1').unref(), 'listening');
    return receiver;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/hook`;
  }

  /** The bodies that it took, each once, in the order in which they first came. */
  get delivered(): Reply['body'][] {
    return [...new Map(this.tries.filter(({ taken }) => taken).map(({ id, body }) => [id, body])).values()];
  }

  /** Throws unless the library accepts every try's signature. It refuses one that is over five minutes old. */
  verify(secret: string, tries = this.tries): void {
    for (const { text, headers } of tries) {
      new Webhook(secret).verify(text, headers as Record<string, string>);
    }
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
