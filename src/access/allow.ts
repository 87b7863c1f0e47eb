import { applyDecorators, SetMetadata } from '@nestjs/common';
import { ApiExtension, ApiSecurity } from '@nestjs/swagger';

/** The least that a caller must be. Each may do all that the ones after it may. */
export const ROLES = ['operator', 'seat', 'spectator', 'anyone'] as const;
export type Role = (typeof ROLES)[number];

/**
 * How a token is held to its own battle: by the guard, against the route's `:id`, or by a handler that names its battle
 * some other way and reads it only through `BattleReader`.
 */
export type Scope = 'battle-in-path' | 'checked-by-handler';

export interface Permission {
  readonly least: Role;
  readonly scope?: Scope;
}

export const PERMISSION = Symbol('permission');

/** Opens a route to more than the operator. */
export function Allow(least: 'anyone'): MethodDecorator;
export function Allow(least: 'seat' | 'spectator', scope: Scope): MethodDecorator;
export function Allow(least: Role, scope?: Scope): MethodDecorator {
  const documented = [ApiExtension('x-least-role', least), ...(least === 'anyone' ? [ApiSecurity({})] : [])];
  return applyDecorators(SetMetadata(PERMISSION, { least, scope } satisfies Permission), ...documented);
}
