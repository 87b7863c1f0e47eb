import fc from 'fast-check';
import { lootTableSchema } from './definition';
import { expectedLoot } from './expected';

type Entry = { weight: number; dropChance: number };

/** Goes through every set of successes, and every order of draws from it. */
function byEnumeration(entries: Entry[], maxDrops: number): number[] {
  const chances = entries.map(() => 0);
  const draw = (left: number[], places: number, chance: number): void => {
    if (places === 0) return;
    const total = left.reduce((sum, i) => sum + entries[i].weight, 0);
    for (const i of left) {
      const share = chance * (total > 0 ? entries[i].weight / total : Number(i === left[0]));
      chances[i] += share;
      draw(
        left.filter((other) => other !== i),
        places - 1,
        share,
      );
    }
  };
  for (let set = 0; set < 2 ** entries.length; set++) {
    const has = (i: number) => (set >> i) % 2 === 1;
    const chance = entries.reduce(
      (all, { dropChance }, i) => all * (has(i) ? dropChance : 1 - dropChance),
      1,
    );
    draw([...entries.keys()].filter(has), maxDrops, chance);
  }
  return chances;
}

describe('expected loot', () => {
  it("counts a tier's multiplier in the chance, up to certainty, and in each rounded amount", () => {
    const table = lootTableSchema.parse({
      currencyDrops: [{ currencyId: 'gold', minAmount: 1, maxAmount: 2, dropChance: 0.5 }],
      entries: [{ itemId: 'gem', dropChance: 0.8, minQuantity: 1, maxQuantity: 4 }],
    });
    expect(expectedLoot(table, 1.5)).toEqual([
      { kind: 'currency', id: 'gold', expected: 0.75 * 2.5 },
      { kind: 'item', id: 'gem', expected: 2.5 },
    ]);
  });

  it('agrees with enumeration where `maxDrops` makes entries compete', () => {
    const entry = fc.record({
      weight: fc.constantFrom(0, 1, 3, 100, 100, 10_000),
      dropChance: fc.constantFrom(0, 0.05, 0.5, 1, 1),
    });
    fc.assert(
      fc.property(fc.array(entry, { minLength: 1, maxLength: 6 }), fc.nat(4), (entries, maxDrops) => {
        const table = lootTableSchema.parse({
          maxDrops,
          entries: entries.map((one, i) => ({ ...one, itemId: `i${i}` })),
        });
        const exact = byEnumeration(entries, maxDrops);
        expectedLoot(table, 1).forEach(({ expected }, i) => expect(expected).toBeCloseTo(exact[i], 7));
      }),
    );
  });

  it('shares the places of the largest table evenly among equals', () => {
    const entries = Array.from({ length: 32 }, (_, i) => ({ itemId: `i${i}` }));
    const [{ expected }] = expectedLoot(lootTableSchema.parse({ entries, maxDrops: 12 }), 1);
    expect(expected).toBeCloseTo(12 / 32, 7);
  });
});
