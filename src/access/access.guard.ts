import { Injectable } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { sha256 } from '@skald/engine';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { forbidden, Problem } from '../http/problem';
import { isSameMac } from '../secrets/keyring';
import { Settings } from '../settings/settings';
import { LEAST_ROLE, ROLES } from './allow';
import type { Role } from './allow';
import { BattleTokens } from './battle-tokens';
import { holderKey, OPERATOR, requireAccessTo } from './caller';
import type { Caller, CallerRequest, TokenHolder } from './caller';

/** Holds every route to the operator, unless it says otherwise with `@Allow`. */
@Injectable()
export class AccessGuard implements CanActivate {
  private readonly apiKeyHash: string | undefined;
  private readonly limiter: RateLimiterMemory | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly reflector: Reflector,
    private readonly tokens: BattleTokens,
  ) {
    this.apiKeyHash = settings.apiKey && sha256(settings.apiKey);
    if (settings.rateLimit > 0) {
      this.limiter = new RateLimiterMemory({ points: settings.rateLimit, duration: 1 });
    }
  }

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const least = this.reflector.get<Role | undefined>(LEAST_ROLE, context.getHandler()) ?? 'operator';
    if (least === 'anyone') return true;
    const request = context.switchToHttp().getRequest<CallerRequest>();
    const caller = this.identify(request);
    request.caller = caller;
    return caller.role === 'operator' || this.admit(caller, least, request);
  }

  private identify({ headers: { authorization }, query }: CallerRequest): Caller {
    if (authorization !== undefined) {
      const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
      if (token === undefined) {
        throw unauthorized('bad-token', 'the Authorization header must be "Bearer <token>"');
      }
      if (this.apiKeyHash !== undefined && isSameMac(sha256(token), this.apiKeyHash)) return OPERATOR;
      const holder = this.tokens.holderOf(token);
      if (!holder) throw unauthorized('bad-token', 'this token is not one of this server');
      return holder;
    }

    const { token } = query as { token?: unknown };
    if (token !== undefined) {
      const holder = typeof token === 'string' ? this.tokens.holderOf(token) : undefined;
      if (holder?.role === 'spectator') return holder;
      throw unauthorized(
        'bad-token',
        '?token= takes a spectator token only; send any other as Authorization: Bearer',
      );
    }
    if (this.apiKeyHash === undefined) return OPERATOR;
    throw unauthorized('token-required', 'this server needs a token: send Authorization: Bearer <token>');
  }

  private async admit(holder: TokenHolder, least: Role, request: CallerRequest): Promise<true> {
    await this.limiter?.consume(holderKey(holder)).catch((refusal: unknown) => {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const detail = `this token is over its limit of ${this.settings.rateLimit} requests a second`;
      throw new Problem(429, 'rate-limited', detail, {
        retryAfterSeconds: Math.ceil(refusal.msBeforeNext / 1000) || 1,
      });
    });
    if (await this.tokens.isRevoked(holder)) {
      throw unauthorized('token-revoked', 'this token was replaced by a newer one');
    }
    if (ROLES.indexOf(holder.role) > ROLES.indexOf(least)) {
      throw forbidden(`a ${holder.role} token may not use this route`);
    }
    if (request.routeOptions.url?.startsWith('/v1/battles/:id')) {
      requireAccessTo(holder, (request.params as { id: string }).id);
    }
    return true;
  }
}

function unauthorized(code: string, detail: string): Problem {
  return new Problem(401, code, detail);
}
