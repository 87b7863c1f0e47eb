import { ServerResponse } from 'node:http';
import type { IncomingMessage, Server } from 'node:http';
import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { Inject, Injectable } from '@nestjs/common';
import type { OnApplicationBootstrap } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ROUTE_PREFIX } from '../injection';

export const SOCKET_PATH = 'v1/socket';

type UpgradeListener = (request: IncomingMessage, socket: Socket, head: Buffer) => void;

/**
 * Node hands a request with an `Upgrade` header to no route. This sends the socket's handshake through the application like
 * any request, so that it meets the same hooks and guards, and leaves every other as it would be without Skald.
 */
@Injectable()
export class Upgrades implements OnApplicationBootstrap {
  private readonly offered = new WeakSet<IncomingMessage>();
  private readonly pathEnd: string;

  constructor(
    private readonly host: HttpAdapterHost,
    @Inject(ROUTE_PREFIX) prefix: string,
  ) {
    this.pathEnd = `/${prefix}/${SOCKET_PATH}`.replace(/\/+/g, '/');
  }

  /** Whether its connection is free to become a WebSocket. */
  isOffered(request: IncomingMessage): boolean {
    return this.offered.has(request);
  }

  onApplicationBootstrap(): void {
    const adapter = this.host.httpAdapter as HttpAdapterHost['httpAdapter'] | null | undefined;
    const server = adapter?.getHttpServer() as Server | undefined;
    if (!server) return;
    // A host's own gateways would cut off a path that they do not know.
    const gateways = server.listeners('upgrade') as UpgradeListener[];
    const listener: UpgradeListener = (request, socket, head) => {
      const isOwn =
        request.headers.upgrade?.toLowerCase() === 'websocket' &&
        request.url?.split('?')[0]?.endsWith(this.pathEnd);
      if (isOwn) this.route(server, request, socket, head);
      else if (gateways.length > 0) {
        for (const gateway of gateways) gateway.call(server, request, socket, head);
      } else if (server.listenerCount('upgrade') === 1) declineUpgrade(server, request, socket, head);
    };
    server.removeAllListeners('upgrade').on('upgrade', listener);
  }

  private route(server: Server, request: IncomingMessage, socket: Socket, head: Buffer): void {
    // Node has taken its own listener off, and an error that nobody hears ends the process.
    socket.on('error', () => socket.destroy());
    const response = new ServerResponse(request);
    try {
      response.assignSocket(socket);
    } catch {
      // It was sent behind a request that is still being answered.
      socket.destroy();
      return;
    }
    socket.unshift(head);
    response.shouldKeepAlive = false;
    response.once('finish', () => socket.destroySoon());
    this.offered.add(request);
    server.emit('request', request, response);
  }
}

/**
 * Has the server read the request anew, without its offer. Java's HTTP client and `curl --http2` offer `h2c` with any
 * request, and expect a plain answer from a server that will not switch.
 */
function declineUpgrade(server: Server, request: IncomingMessage, socket: Socket, head: Buffer): void {
  const { method = '', url = '', httpVersion, rawHeaders } = request;
  const headers = rawHeaders.flatMap((name, index) =>
    index % 2 === 1 || name.toLowerCase() === 'upgrade' ? [] : `${name}: ${rawHeaders[index + 1] ?? ''}\r\n`,
  );
  const start = Buffer.from(`${method} ${url} HTTP/${httpVersion}\r\n${headers.join('')}\r\n`, 'latin1');
  socket.unshift(Buffer.concat([start, head]));
  server.emit(socket instanceof TLSSocket ? 'secureConnection' : 'connection', socket);
}
