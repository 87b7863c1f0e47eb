import { Refusal } from '../rules';

/** Reads a text file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array): string | UndecodableText {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Guessing a legacy code page could turn one name into another without anyone noticing.
    const lenient = new TextDecoder(encoding).decode(bytes);
    return new UndecodableText(lineAt(lenient, lenient.indexOf('\ufffd')), encoding);
  }
}

class UndecodableText extends Refusal<'bad-encoding'> {
  constructor(
    readonly line: number,
    encoding: string,
  ) {
    super('bad-encoding', `this line is not valid ${encoding.toUpperCase()}; save the file as UTF-8`);
  }
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  // Without a mark, an ASCII first character gives UTF-16 away by its zero half.
  if (first !== 0 && second === 0) return 'utf-16le';
  if (first === 0 && second !== 0) return 'utf-16be';
  return 'utf-8';
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
