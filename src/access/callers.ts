import { Inject, Injectable } from '@nestjs/common';
import { sha256 } from '@skald/engine';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Line } from '../http/connection';
import type { HttpRequest } from '../http/exchange';
import { PURPOSE } from '../injection';
import type { Purpose } from '../injection';
import { holderKey, OPERATOR } from '../requests/caller';
import type { Caller } from '../requests/caller';
import { Rejection } from '../requests/rejection';
import { isSameMac } from '../secrets/keyring';
import { Settings } from '../settings/settings';
import { BattleTokens } from './battle-tokens';

/** Tells who holds a token, and whether they may go on. */
@Injectable()
export class Callers {
  private readonly apiKeyHash: string | undefined;
  private readonly limiter: RateLimiterMemory | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly tokens: BattleTokens,
    @Inject(PURPOSE) private readonly purpose: Purpose,
  ) {
    this.apiKeyHash = settings.apiKey && sha256(settings.apiKey);
    if (settings.rateLimit > 0) {
      this.limiter = new RateLimiterMemory({ points: settings.rateLimit, duration: 1 });
    }
  }

  /** A token that is known here may still have been replaced. */
  identify({ headers: { authorization }, query }: HttpRequest): Caller | Rejection {
    if (authorization === undefined) {
      return query.token === undefined ? this.withoutToken() : this.spectatorWith(query.token);
    }
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    return token === undefined
      ? unauthenticated('bad-token', 'the Authorization header must be "Bearer <token>"')
      : this.bearerOf(token);
  }

  bearerOf(token: string): Caller | Rejection {
    if (this.apiKeyHash !== undefined && isSameMac(sha256(token), this.apiKeyHash)) return OPERATOR;
    return (
      this.tokens.holderOf(token) ?? unauthenticated('bad-token', 'this token is not one of this server')
    );
  }

  /** Refuses a token that was replaced. */
  async requireUnrevoked(caller: Caller): Promise<void> {
    if (caller.role !== 'operator' && (await this.tokens.isRevoked(caller))) {
      throw unauthenticated('token-revoked', 'this token was replaced by a newer one');
    }
  }

  /** Counts a request against its token's limit. Those with no valid token share their address's limit, and so a proxy's. */
  async limit(line: Line, caller: Caller | Rejection): Promise<void> {
    if (caller instanceof Rejection) {
      await this.count(line.address, 'this address, which sends no valid token,', line);
    } else if (caller.role !== 'operator') await this.count(holderKey(caller), 'this token', line);
  }

  private async count(key: string, who: string, line: Line): Promise<void> {
    await this.limiter?.consume(key).catch(async (refusal: unknown) => {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      await line.slowDown();
      const detail = `${who} is over its limit of ${this.settings.rateLimit} requests a second`;
      throw new Rejection('over-limit', 'rate-limited', detail, {
        retryAfterSeconds: Math.ceil(refusal.msBeforeNext / 1000) || 1,
      });
    });
  }

  private spectatorWith(token: unknown): Caller | Rejection {
    const holder = typeof token === 'string' ? this.tokens.holderOf(token) : undefined;
    if (holder?.role === 'spectator') return holder;
    return unauthenticated(
      'bad-token',
      '?token= takes a spectator token only; send any other as Authorization: Bearer',
    );
  }

  /** Skald's own server listens on loopback alone when it has no key. A host's may be listening anywhere. */
  private withoutToken(): Caller | Rejection {
    if (this.apiKeyHash === undefined && this.purpose === 'server') return OPERATOR;
    return unauthenticated('token-required', 'this server needs a token: send Authorization: Bearer <token>');
  }
}

function unauthenticated(code: string, detail: string): Rejection {
  return new Rejection('unauthenticated', code, detail);
}
