import { createScanner } from 'jsonc-parser';

/** About how many values a JSON text holds, found without the memory that parsing it would take. */
export function countJsonValues(text: string): number {
  const scanner = createScanner(text, true);
  let count = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    if (/[[{,]/.test(text.charAt(scanner.getTokenOffset()))) count += 1;
  }
  return count;
}
