import type { PinnedContent, Ruleset } from '@skald/engine';
import { LRUCache } from 'lru-cache';

const CACHED_CHARACTERS = 16 * 1024 * 1024;

/** No content counts for more than a quarter of it: one that did not fit would be compiled again at each use. */
export function contentCache(): LRUCache<string, PinnedContent> {
  return new LRUCache({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ text }) => Math.min(text.length, CACHED_CHARACTERS / 4),
  });
}

/** Each version of the rules compiles content for itself. */
export function contentKey({ id, rulesVersion }: Ruleset, hash: string): string {
  return `${hash} ${rulesVersion} ${id}`;
}
