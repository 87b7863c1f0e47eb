import { Injectable } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { lineOf } from '../http/connection';
import { requestOf } from '../http/exchange';
import type { HttpRequest } from '../http/exchange';
import { requireAccessTo } from '../requests/caller';
import type { TokenHolder } from '../requests/caller';
import { forbidden, Rejection } from '../requests/rejection';
import { PERMISSION, ROLES } from './allow';
import type { Permission } from './allow';
import { Callers } from './callers';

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
    const caller = this.callers.identify(request);
    if (caller instanceof Rejection) return this.turnAway(request, caller);
    request.skaldCaller = caller;
    return caller.role === 'operator' || this.admit(caller, permission ?? { least: 'operator' }, request);
  }

  private async turnAway(request: HttpRequest, rejection: Rejection): Promise<never> {
    await this.callers.limit(lineOf(request), rejection);
    throw rejection;
  }

  private async admit(
    holder: TokenHolder,
    { least, scope }: Permission,
    request: HttpRequest,
  ): Promise<true> {
    await this.callers.limit(lineOf(request), holder);
    await this.callers.requireUnrevoked(holder);
    if (ROLES.indexOf(holder.role) > ROLES.indexOf(least)) {
      throw forbidden(`a ${holder.role} token may not use this route`);
    }
    if (scope !== 'checked-by-handler') requireAccessTo(holder, request.params.id);
    return true;
  }
}
