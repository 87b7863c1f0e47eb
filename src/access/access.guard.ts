import { Injectable } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { requestOf } from '../http/exchange';
import type { HttpRequest } from '../http/exchange';
import { requireAccessTo } from '../requests/caller';
import type { Caller, TokenHolder } from '../requests/caller';
import { forbidden } from '../requests/rejection';
import { PERMISSION, ROLES } from './allow';
import type { Permission } from './allow';
import { Callers, unauthenticated } from './callers';

/** Holds every route to the operator, unless it says otherwise with `@Allow`. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly callers: Callers,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const permission = this.reflector.get<Permission | undefined>(PERMISSION, context.getHandler());
    if (permission?.least === 'anyone') return true;
    const request = requestOf(context);
    const caller = this.identify(request);
    request.skaldCaller = caller;
    return caller.role === 'operator' || this.admit(caller, permission ?? { least: 'operator' }, request);
  }

  private identify({ headers: { authorization }, query }: HttpRequest): Caller {
    if (authorization !== undefined) {
      const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
      if (token !== undefined) return this.callers.bearerOf(token);
      throw unauthenticated('bad-token', 'the Authorization header must be "Bearer <token>"');
    }
    return query.token === undefined ? this.callers.withoutToken() : this.callers.spectatorWith(query.token);
  }

  private async admit(
    holder: TokenHolder,
    { least, scope }: Permission,
    request: HttpRequest,
  ): Promise<true> {
    await this.callers.admit(holder);
    if (ROLES.indexOf(holder.role) > ROLES.indexOf(least)) {
      throw forbidden(`a ${holder.role} token may not use this route`);
    }
    if (scope !== 'checked-by-handler') requireAccessTo(holder, request.params.id);
    return true;
  }
}
