import { decodeText } from '@skald/engine';
import { importArmy, InvalidArmy } from '@skald/wargame';
import type { ImportedArmy, WargameContent } from '@skald/wargame';

/** Reads a list's bytes as they were saved or sent. */
export function readArmy(bytes: Uint8Array, content: WargameContent): ImportedArmy | InvalidArmy {
  const text = decodeText(bytes);
  if (typeof text !== 'string') return new InvalidArmy([{ line: text.line, message: text.detail }]);
  return importArmy(unquoted(text), content);
}

/** A client that sends everything as JSON sends list text as one JSON string. */
function unquoted(text: string): string {
  try {
    return text.trimStart().startsWith('"') ? String(JSON.parse(text)) : text;
  } catch {
    return text;
  }
}
