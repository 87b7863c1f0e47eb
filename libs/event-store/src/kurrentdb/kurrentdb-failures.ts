import { type ServiceError, status } from '@grpc/grpc-js';
import { messageOf } from '../error-code';
import { StoreMisconfigured } from '../errors';
import type { KurrentDbUrl } from './kurrentdb-url';

export class NodeFailure extends Error {
  override readonly name = 'NodeFailure';

  constructor(
    message: string,
    /** The leader's address, if the node turned the call down because it is a follower. */
    readonly leader: string | undefined,
    cause: unknown,
  ) {
    super(message, { cause });
  }
}

/** Explains the failure of a call to the node at `address`. `action` is like "read $all". */
export function explain(cause: unknown, url: KurrentDbUrl, address: string, action: string): Error {
  const { code, details } = cause as Partial<ServiceError>;
  if (code === status.UNAUTHENTICATED) {
    return new StoreMisconfigured(`${url.label} refused the user name or password`, { cause });
  }
  if (code === status.PERMISSION_DENIED) {
    return new StoreMisconfigured(
      `${url.label} does not let this user ${action}: name a user in $admins, or grant the right in an ACL`,
      { cause },
    );
  }
  return new NodeFailure(`${details ?? messageOf(cause)} (${address})`, leaderIn(cause), cause);
}

export function isTooLarge(error: unknown): boolean {
  return /^maximum-append-(event-)?size-exceeded$/.test(trailer(error, 'exception'));
}

function leaderIn(error: unknown): string | undefined {
  if (trailer(error, 'exception') !== 'not-leader') return undefined;
  const host = trailer(error, 'leader-endpoint-host');
  return `${host.includes(':') ? `[${host}]` : host}:${trailer(error, 'leader-endpoint-port')}`;
}

function trailer(error: unknown, key: string): string {
  return (error as Partial<ServiceError>).metadata?.get(key)[0]?.toString() ?? '';
}
