import { Inject, Injectable } from '@nestjs/common';
import { sha256 } from '@skald/engine';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { PURPOSE } from '../injection';
import type { Purpose } from '../injection';
import { holderKey, OPERATOR } from '../requests/caller';
import type { Caller, TokenHolder } from '../requests/caller';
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

  bearerOf(token: string): Caller {
    if (this.apiKeyHash !== undefined && isSameMac(sha256(token), this.apiKeyHash)) return OPERATOR;
    const holder = this.tokens.holderOf(token);
    if (!holder) throw unauthenticated('bad-token', 'this token is not one of this server');
    return holder;
  }

  spectatorWith(token: unknown): Caller {
    const holder = typeof token === 'string' ? this.tokens.holderOf(token) : undefined;
    if (holder?.role === 'spectator') return holder;
    throw unauthenticated(
      'bad-token',
      '?token= takes a spectator token only; send any other as Authorization: Bearer',
    );
  }

  /** Skald's own server listens on loopback alone when it has no key. A host's may be listening anywhere. */
  withoutToken(): Caller {
    if (this.apiKeyHash === undefined && this.purpose === 'server') return OPERATOR;
    throw unauthenticated('token-required', 'this server needs a token: send Authorization: Bearer <token>');
  }

  /** Counts a request against its token's limit, and refuses a token that was replaced. */
  async admit(holder: TokenHolder): Promise<void> {
    await this.limiter?.consume(holderKey(holder)).catch((refusal: unknown) => {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const detail = `this token is over its limit of ${this.settings.rateLimit} requests a second`;
      throw new Rejection('over-limit', 'rate-limited', detail, {
        retryAfterSeconds: Math.ceil(refusal.msBeforeNext / 1000) || 1,
      });
    });
    if (await this.tokens.isRevoked(holder)) {
      throw unauthenticated('token-revoked', 'this token was replaced by a newer one');
    }
  }
}

export function unauthenticated(code: string, detail: string): Rejection {
  return new Rejection('unauthenticated', code, detail);
}
