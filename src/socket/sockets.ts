import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { WebSocketServer } from 'ws';
import type { ServerOptions, WebSocket } from 'ws';
import { Callers } from '../access/callers';
import { BattleService } from '../battles/commands/battle.service';
import { BattleStreams } from '../battles/stream/battle-streams';
import { OpenStreams } from '../battles/stream/open-streams';
import { SMALL_BODY } from '../http/connection';
import { messageOf, responseOf } from '../http/exchange';
import type { HttpReply, HttpRequest } from '../http/exchange';
import { foreignOrigin, httpProblem } from '../http/problem';
import { BackgroundWork } from '../operations/background-work';
import { Metrics } from '../operations/metrics';
import { Shutdown } from '../operations/shutdown';
import { Rejection } from '../requests/rejection';
import { Settings } from '../settings/settings';
import { batchesOf } from '../storage/read-models';
import { FrameLog } from './frame-log';
import { Session } from './session';
import type { SessionServices } from './session';
import { Upgrades } from './upgrades';
import { Wire } from './wire';

const REVOCATION_POLL_MS = 1000;
/** So that a command's own check never waits behind those of all the sockets. */
const CHECKED_AT_ONCE = 64;
/** How long a peer has to answer a close, which keeps a stopping server waiting. */
const CLOSE_TIMEOUT_MS = 2000;

/** This server's open sockets. */
@Injectable()
export class Sockets implements SessionServices, OnModuleInit {
  private readonly sessions = new Set<Session>();
  private readonly server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: SMALL_BODY,
    closeTimeout: CLOSE_TIMEOUT_MS,
  } as ServerOptions);

  constructor(
    readonly callers: Callers,
    readonly battles: BattleService,
    readonly streams: BattleStreams,
    readonly places: OpenStreams,
    readonly log: FrameLog,
    private readonly upgrades: Upgrades,
    private readonly settings: Settings,
    private readonly shutdown: Shutdown,
    private readonly background: BackgroundWork,
    metrics: Metrics,
  ) {
    metrics.gauge('skald_open_sockets', 'Open WebSockets', () => this.sessions.size);
    shutdown.begun$.subscribe(() => this.sessions.forEach((session) => session.leave()));
    // Left to itself, `ws` would answer in plain text.
    this.server.on('wsClientError', ({ message }) => {
      throw httpProblem(400, `this is no WebSocket handshake: ${message}`);
    });
  }

  onModuleInit(): void {
    this.background.every(REVOCATION_POLL_MS, 'Looking for revoked tokens', () => this.endRevoked());
  }

  open(request: HttpRequest, reply: HttpReply): void {
    const message = messageOf(request);
    if (!this.upgrades.isOffered(message)) {
      reply.header('upgrade', 'websocket');
      throw httpProblem(426, 'this route takes a WebSocket; a proxy has to pass the Upgrade header on');
    }
    // No CORS stands between a page and a WebSocket.
    if (this.isForeign(request.headers)) throw foreignOrigin();
    if (this.shutdown.hasBegun) {
      throw new Rejection('unavailable', 'shutting-down', 'the server is stopping', { retryAfterSeconds: 1 });
    }
    const { socket } = message;
    this.server.handleUpgrade(message, socket, Buffer.alloc(0), (webSocket: WebSocket) => {
      reply.hijack?.();
      responseOf(reply).detachSocket(socket);
      const wire = new Wire(webSocket, socket, this.settings.streamStallSeconds * 1000);
      const caller = this.callers.identify(request);
      const handshake = { reqId: request.id, address: socket.remoteAddress ?? '', caller };
      const session = new Session(wire, handshake, this);
      this.sessions.add(session);
      webSocket.once('close', () => this.sessions.delete(session));
    });
  }

  private isForeign({ origin, host = '' }: IncomingHttpHeaders): boolean {
    // Behind a proxy that ends TLS, the server's own pages are of the second.
    const allowed = [`http://${host}`, `https://${host}`, ...this.settings.origins];
    return origin !== undefined && !allowed.includes(origin);
  }

  /** For sockets that are silent. Any frame, and any event that is followed, finds out at once. */
  private async endRevoked(): Promise<void> {
    for (const sessions of batchesOf([...this.sessions], CHECKED_AT_ONCE)) {
      if (this.shutdown.hasBegun) return;
      await Promise.all(sessions.map((session) => this.endIfRevoked(session)));
    }
  }

  private async endIfRevoked(session: Session): Promise<void> {
    try {
      if (session.caller) await this.callers.requireUnrevoked(session.caller);
    } catch (error) {
      // An outage ends no socket.
      if (!(error instanceof Rejection)) throw error;
      session.refuse(error);
    }
  }
}
