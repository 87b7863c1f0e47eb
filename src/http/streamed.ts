import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';

/** A reply that is written as it is read from the store, no faster than the client takes it. */
export function streamed(
  pieces: AsyncIterable<string>,
  headers: { type: string; disposition?: string },
): StreamableFile {
  return new StreamableFile(Readable.from(pieces, { objectMode: false }), headers);
}
