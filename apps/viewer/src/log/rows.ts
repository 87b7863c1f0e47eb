import type { Envelope } from '@skald/engine/rules';

/** The versions that one row of the log stands for. */
export interface Row {
  readonly first: number;
  last: number;
}

/** A row for each event up to `head`, except that a run of concealed events shares one. */
export function rowsOf(events: readonly Pick<Envelope, 'type'>[], head: number): Row[] {
  const rows: Row[] = [];
  for (let version = 1; version <= head; version++) {
    const isInRun = events[version - 1]?.type === 'Concealed' && events[version - 2]?.type === 'Concealed';
    const row = rows.at(-1);
    if (row && isInRun) row.last = version;
    else rows.push({ first: version, last: version });
  }
  return rows;
}

/** The words of a search, in lower case. What is in quotes is one word. */
export function wordsOf(search: string): string[] {
  return Array.from(search.toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g), ([word, quoted]) => quoted ?? word);
}

export function hasWords(text: string, words: readonly string[]): boolean {
  const lowered = text.toLowerCase();
  return words.every((word) => lowered.includes(word));
}
