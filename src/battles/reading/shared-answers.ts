import { LRUCache } from 'lru-cache';
import type { JsonText } from '../../requests/json-text';
import { SharedWork } from '../../scheduling/shared-work';

const CACHED_CHARACTERS = 16 * 1024 * 1024;
/** An answer that took less is not worth the memory. */
const COSTLY_MS = 1;

/** Answers that are worked out once, however many ask. A key names a version by its hash, so none goes out of date. */
export class SharedAnswers {
  private readonly underWay = new SharedWork<JsonText>();
  private readonly cache = new LRUCache<string, JsonText>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (text, key) => text.length + key.length,
  });

  clear(): void {
    this.cache.clear();
  }

  /** `work` is called at once, or not at all. Unless `isKept`, only those who ask while it runs share it. */
  get(
    key: string,
    { signal, isKept }: { signal: AbortSignal | undefined; isKept: boolean },
    work: (signal: AbortSignal) => JsonText | Promise<JsonText>,
  ): JsonText | Promise<JsonText> {
    return (
      this.cache.get(key) ??
      this.underWay.join(key, signal, (shared) => {
        const began = performance.now();
        return Promise.resolve(work(shared)).then((answer) => {
          if (isKept && performance.now() - began > COSTLY_MS) this.cache.set(key, answer);
          return answer;
        });
      })
    );
  }
}
