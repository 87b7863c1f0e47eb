import { applyDecorators, SetMetadata } from '@nestjs/common';
import { ApiExtension, ApiSecurity } from '@nestjs/swagger';

/** The least that a caller must be. Each may do all that the ones after it may. */
export const ROLES = ['operator', 'seat', 'spectator', 'anyone'] as const;
export type Role = (typeof ROLES)[number];

export const LEAST_ROLE = Symbol('least role');

/**
 * Opens a route to more than the operator. A token is held to the battle in the route's `:id`; a route that names its
 * battle elsewhere calls `requireAccessTo` itself.
 */
export function Allow(role: Role): MethodDecorator & ClassDecorator {
  const documented = [ApiExtension('x-least-role', role), ...(role === 'anyone' ? [ApiSecurity({})] : [])];
  return applyDecorators(SetMetadata(LEAST_ROLE, role), ...documented);
}
