import { sha256 } from '@skald/engine';
import { KeyFilter } from './key-filter';

const hashes = (name: string, count: number) => Array.from({ length: count }, (_, i) => sha256(name + i));

function restoredWith(keys: string[]): KeyFilter {
  const filter = new KeyFilter();
  for (const key of keys) filter.add(key);
  return new KeyFilter(String(filter));
}

describe('a filter of keys', () => {
  it.each([0, 1, 3000, 100_000])('misses none of %i, once it has been stored', (count) => {
    const keys = hashes('used', count);
    const filter = restoredWith(keys);

    expect(keys.filter((key) => !filter.mayHave(key))).toEqual([]);
  });

  it('takes no room while it is empty, and rules out nearly all new keys of a long battle', () => {
    const [empty, long] = [restoredWith([]), restoredWith(hashes('used', 3000))];
    const fresh = hashes('new', 10_000);

    expect([String(empty), fresh.some((key) => empty.mayHave(key))]).toEqual(['', false]);
    expect(fresh.filter((key) => long.mayHave(key)).length).toBeLessThan(20);
  });
});
