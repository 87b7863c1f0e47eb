import type { Socket } from 'node:net';
import { ChannelCredentials, type experimental } from '@grpc/grpc-js';

/**
 * Closing a gRPC channel only asks the server to hang up, so a silent server's sockets would stay open for good.
 * A channel's credentials are the one place that sees them.
 */
export class SocketTracker extends ChannelCredentials {
  private readonly sockets = new Set<Socket>();
  private destroyed = false;

  constructor(private readonly credentials: ChannelCredentials) {
    super();
  }

  /** Also those that are still connecting, once they have. */
  destroySockets(): void {
    this.destroyed = true;
    for (const socket of this.sockets) socket.destroy();
  }

  _isSecure(): boolean {
    return this.credentials._isSecure();
  }

  /** Channels with equal credentials share sockets, and a new channel must not inherit a dead one. */
  _equals(other: ChannelCredentials): boolean {
    return other === this;
  }

  _createSecureConnector(
    ...args: Parameters<ChannelCredentials['_createSecureConnector']>
  ): experimental.SecureConnector {
    const connector = this.credentials._createSecureConnector(...args);
    return {
      connect: (socket) => {
        // The channel destroys a socket that is turned down.
        if (this.destroyed) return Promise.reject(new Error('the channel is closed'));
        this.sockets.add(socket.once('close', () => this.sockets.delete(socket)));
        return connector.connect(socket);
      },
      waitForReady: () => connector.waitForReady(),
      getCallCredentials: () => connector.getCallCredentials(),
      destroy: () => connector.destroy(),
    };
  }
}
