const TEXT_TYPE = 25;
const NULL_LENGTH = -1;

/**
 * A `text[]` in PostgreSQL's binary format, which is how `pg` sends a buffer. As an array literal, each quotation mark of
 * each event would be escaped here and unescaped there.
 */
export function textArray(texts: readonly (string | undefined)[]): Buffer {
  // Its dimensions, whether it may have nulls, the type of its elements, their number, and the index of the first.
  const header = [1, 1, TEXT_TYPE, texts.length, 1];
  const size = texts.reduce((sum, text = '') => sum + 4 + Buffer.byteLength(text), 4 * header.length);
  const bytes = Buffer.allocUnsafe(size);
  let at = 0;
  for (const field of header) at = bytes.writeInt32BE(field, at);
  for (const text of texts) {
    const length = text === undefined ? NULL_LENGTH : bytes.write(text, at + 4);
    at = bytes.writeInt32BE(length, at) + Math.max(0, length);
  }
  return bytes;
}
