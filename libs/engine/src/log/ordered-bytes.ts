const [QUOTE, COMMA, COLON, BACKSLASH] = [0x22, 0x2c, 0x3a, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
/** In place of the position after what was written. */
const GIVEN_UP = -1;

// A write past the end is lost, and is noticed by the position that it leaves.
const bytes = new Uint8Array(16_384);

/**
 * The canonical JSON of an object but for the fields in `without`, if it is as most that come from a log are: short,
 * ASCII with no escapes, and with its keys in order. The next call overwrites it. Hashing an envelope this way takes
 * two thirds of the time that it does by way of a string.
 */
export function orderedBytesOf(fields: object, without: readonly string[]): Uint8Array | undefined {
  const end = putObject(fields, 0, without);
  return end === GIVEN_UP || end > bytes.length ? undefined : bytes.subarray(0, end);
}

function put(value: unknown, at: number): number {
  if (at > bytes.length) return GIVEN_UP;
  if (typeof value === 'string') return putString(value, at);
  if (typeof value === 'object' && value !== null) {
    return Array.isArray(value) ? putList(value, at) : putObject(value, at);
  }
  if (!Number.isFinite(value) && typeof value !== 'boolean' && value !== null) return GIVEN_UP;
  const text = String(value);
  for (let index = 0; index < text.length; index++) bytes[at + index] = text.charCodeAt(index);
  return at + text.length;
}

function putList(items: readonly unknown[], start: number): number {
  let at = start;
  bytes[at++] = OPEN_LIST;
  for (let index = 0; index < items.length; index++) {
    if (index > 0) bytes[at++] = COMMA;
    at = put(items[index], at);
    if (at === GIVEN_UP) return GIVEN_UP;
  }
  bytes[at] = CLOSE_LIST;
  return at + 1;
}

function putObject(fields: object, start: number, without?: readonly string[]): number {
  let at = start;
  let previous: string | undefined;
  bytes[at++] = OPEN_OBJECT;
  for (const key in fields) {
    if (without?.includes(key)) continue;
    if (previous !== undefined) {
      if (key < previous) return GIVEN_UP;
      bytes[at++] = COMMA;
    }
    previous = key;
    at = putString(key, at);
    if (at === GIVEN_UP) return GIVEN_UP;
    bytes[at] = COLON;
    at = put(fields[key as keyof object], at + 1);
    if (at === GIVEN_UP) return GIVEN_UP;
  }
  // Such as a Date.
  if (previous === undefined && 'toJSON' in fields) return GIVEN_UP;
  bytes[at] = CLOSE_OBJECT;
  return at + 1;
}

function putString(text: string, start: number): number {
  const { length } = text;
  let at = start;
  if (at + length > bytes.length) return GIVEN_UP;
  bytes[at++] = QUOTE;
  for (let index = 0; index < length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code > 0x7f || code === QUOTE || code === BACKSLASH) return GIVEN_UP;
    bytes[at++] = code;
  }
  bytes[at] = QUOTE;
  return at + 1;
}
