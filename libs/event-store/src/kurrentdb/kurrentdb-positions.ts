import { foreignPosition } from '../arguments';
import type { Position } from '../event-store';

/** Byte offsets into the server's log, which holds every stream of every program. */
export interface LogPosition {
  readonly commit: bigint;
  readonly prepare: bigint;
}

export function formatPosition({ commit, prepare }: LogPosition): Position {
  return `${String(commit)}/${String(prepare)}`;
}

export function parsePosition(position: Position): LogPosition {
  const [, commit, prepare] = /^(\d{1,19})\/(\d{1,19})$/.exec(position) ?? [];
  if (commit === undefined || prepare === undefined) throw foreignPosition(position);
  return { commit: BigInt(commit), prepare: BigInt(prepare) };
}

export function positionIn(message: {
  getCommitPosition(): string;
  getPreparePosition(): string;
}): LogPosition {
  return { commit: BigInt(message.getCommitPosition()), prepare: BigInt(message.getPreparePosition()) };
}

export function isAfter(a: LogPosition, b: LogPosition): boolean {
  return a.commit === b.commit ? a.prepare > b.prepare : a.commit > b.commit;
}

export function bytesBetween(from: LogPosition, to: LogPosition): number {
  return Number(to.commit - from.commit);
}
