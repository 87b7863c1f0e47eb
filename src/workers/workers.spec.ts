import type { Battle, PinnedContent } from '@skald/engine';
import { contentCache } from './content-cache';
import { TaskCosts } from './task-costs';

const battle = (battleId: string, ruleset = 'duel', size = 10) =>
  ({ battleId, ruleset, state: { pad: 'x'.repeat(size) } }) as unknown as Battle;

describe("a task's cost", () => {
  it('is taken to be high in a large battle, and low in a small one, even after a hiccup', () => {
    const costs = new TaskCosts();
    costs.note('bot', battle('small'), 50);
    expect([battle('large', 'duel', 40_000), battle('small')].map((one) => costs.of('bot', one))).toEqual([
      'costly',
      'cheap',
    ]);
  });

  it('is expected of the next battles of a ruleset whose first was slow, for that task alone', () => {
    const costs = new TaskCosts();
    costs.note('bot', battle('first'), 200);
    expect(costs.of('bot', battle('second'))).toBe('suspect');
    expect(costs.of('actions', battle('second'))).toBe('cheap');
    expect(costs.of('bot', battle('third', 'cards'))).toBe('cheap');
  });

  it('stays high for a slow battle, which does not go on counting against the others', () => {
    const costs = new TaskCosts();
    for (let turn = 0; turn < 30; turn++) {
      costs.note('bot', battle('slow'), 200);
      costs.note('bot', battle('quick'), 0.2);
    }
    for (let turn = 0; turn < 100; turn++) costs.note('bot', battle('slow'), 0);
    expect(['slow', 'quick', 'new'].map((id) => costs.of('bot', battle(id)))).toEqual([
      'costly',
      'cheap',
      'cheap',
    ]);
  });
});

it('caches content of any size, beside ordinary content, and only so much of it', () => {
  const cache = contentCache();
  const ofLength = (length: number) => ({ text: { length } }) as PinnedContent;
  cache.set('ordinary', ofLength(40_000)).set('huge', ofLength(50_000_000));
  expect([...cache.keys()]).toEqual(['huge', 'ordinary']);
  for (let i = 0; i < 10; i++) cache.set(`huge ${i}`, ofLength(50_000_000));
  expect(cache.size).toBe(4);
});
