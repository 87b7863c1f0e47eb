import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';

/**
 * A reply that is written as it is read from the store, no faster than the client takes it. The first piece is read
 * beforehand, so that what fails at once gets an error reply.
 */
export async function streamed(
  pieces: AsyncIterable<string>,
  headers: { type: string; disposition?: string },
): Promise<StreamableFile> {
  const iterator = pieces[Symbol.asyncIterator]();
  const first = await iterator.next();
  const stream = Readable.from({ [Symbol.asyncIterator]: () => iterator }, { objectMode: false });
  if (!first.done) stream.push(first.value);
  // On Express, Nest would end a failed reply as if it were whole.
  return new StreamableFile(stream, headers).setErrorHandler((_, response) => {
    (response as unknown as Readable).destroy();
  });
}
