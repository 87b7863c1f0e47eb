import { AppendTooLarge } from './errors';
import { MAX_APPEND_BYTES, type NewEvent, type Position } from './event-store';

// These checks are the narrowest that any store needs, so that what works on one works on all.

/** Printable ASCII. KurrentDB keeps names that start with `$` for itself. */
const NAME = /^(?!\$)[ -~]{1,255}$/;
const NAME_RULE = '1 to 255 printable ASCII characters, not starting with $';

/** Returns the append's size in bytes. */
export function checkAppend(stream: string, expectedVersion: number, events: readonly NewEvent[]): number {
  checkStream(stream);
  checkAtLeast(0, expectedVersion, 'the expected version');
  if (events.length === 0) throw new RangeError('an append needs at least one event');
  let bytes = 0;
  for (const { type, data, metadata } of events) {
    if (!NAME.test(type)) throw new RangeError(`an event type is ${NAME_RULE}`);
    bytes += type.length + sizeOf(data) + (metadata === undefined ? 0 : sizeOf(metadata));
  }
  if (bytes >= MAX_APPEND_BYTES) throw new AppendTooLarge(bytes);
  return bytes;
}

export function checkRead(stream: string, after: number, limit: number): void {
  checkStream(stream);
  checkAtLeast(0, after, 'the version to read after');
  checkLimit(limit);
}

export function checkTruncation(stream: string, keptVersion: number): void {
  checkStream(stream);
  checkAtLeast(1, keptVersion, 'the version to keep');
}

export function checkLimit(limit: number): void {
  checkAtLeast(1, limit, 'the limit');
}

/** Reads a position of a store that numbers its events. */
export function positionNumber(position: Position): number {
  if (!/^\d{1,15}$/.test(position)) throw foreignPosition(position);
  return Number(position);
}

export function foreignPosition(position: Position): RangeError {
  return new RangeError(`${JSON.stringify(position)} is not a position in this store`);
}

function checkStream(stream: string): void {
  if (!NAME.test(stream)) throw new RangeError(`a stream name is ${NAME_RULE}`);
}

function checkAtLeast(least: number, value: number, what: string): void {
  if (!Number.isSafeInteger(value) || value < least) {
    throw new RangeError(`${what} must be a whole number from ${least}, not ${value}`);
  }
}

function sizeOf(text: string): number {
  // PostgreSQL refuses a NUL, and UTF-8 cannot hold a lone surrogate. JSON text can escape both.
  if (text === '' || text.includes('\0') || !text.isWellFormed()) {
    throw new RangeError('data and metadata must be JSON text, without a NUL or a lone surrogate');
  }
  return Buffer.byteLength(text);
}
