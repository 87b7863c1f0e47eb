import { billionthsOf, CERTAIN } from '../battle/rolls';
import { scale } from '../damage/arithmetic';
import type { LootTable } from './definition';

export interface ExpectedDrop {
  readonly kind: 'currency' | 'item';
  readonly id: string;
  readonly expected: number;
}

interface Entry {
  readonly chance: number;
  readonly weight: number;
}

const known = new WeakMap<LootTable, Map<number, ExpectedDrop[]>>();

/** What one defeat drops on average, as `dropLoot` rolls it. */
export function expectedLoot(table: LootTable, multiplier: number): ExpectedDrop[] {
  const byMultiplier = known.get(table) ?? new Map<number, ExpectedDrop[]>();
  const drops = byMultiplier.get(multiplier) ?? workOut(table, multiplier);
  known.set(table, byMultiplier.set(multiplier, drops));
  return drops;
}

function workOut(
  { currencyDrops, entries, maxDrops = Infinity }: LootTable,
  multiplier: number,
): ExpectedDrop[] {
  const chanceOf = (dropChance: number): number => billionthsOf(dropChance, multiplier) / CERTAIN;
  const rivals = entries.map(({ dropChance, weight }) => ({ chance: chanceOf(dropChance), weight }));
  const currencies = currencyDrops.map(
    ({ currencyId: id, dropChance, minAmount, maxAmount }): ExpectedDrop => {
      let sum = 0;
      for (let amount = minAmount; amount <= maxAmount; amount++) sum += scale(amount, multiplier);
      return { kind: 'currency', id, expected: (chanceOf(dropChance) * sum) / (maxAmount - minAmount + 1) };
    },
  );
  const items = entries.map(
    ({ itemId: id, dropChance, weight, minQuantity, maxQuantity }, index): ExpectedDrop => {
      const drawn = entries.length > maxDrops ? chanceOfDraw(rivals, index, weight, maxDrops) : 1;
      return { kind: 'item', id, expected: (chanceOf(dropChance) * drawn * (minQuantity + maxQuantity)) / 2 };
    },
  );
  return [...currencies, ...items];
}

/**
 * The chance that an entry which has succeeded is among the first `places` drawn. Going through every order would take
 * 2³² steps. But drawing by weight is a race in which each entry's time is exponential, at its weight as the rate, so
 * this integrates over the entry's own time, to some eight digits.
 */
function chanceOfDraw(entries: readonly Entry[], index: number, weight: number, places: number): number {
  const withRoom = (isAhead: (rival: Entry, place: number) => number): number =>
    chanceOfFewer(
      entries.map((rival, place) => (place === index ? 0 : rival.chance * isAhead(rival, place))),
      places,
    );
  // Those that weigh nothing come last, in their order.
  if (weight === 0) return withRoom((rival, place) => Number(rival.weight > 0 || place < index));
  let sum = 0;
  for (let time = 1e-10; time < 30; time *= Math.SQRT2) {
    sum += time * decay(time) * withRoom((rival) => 1 - decay((time * rival.weight) / weight));
  }
  return (sum * Math.LN2) / 2;
}

/** That fewer than `limit` of some independent things happen. */
function chanceOfFewer(chances: readonly number[], limit: number): number {
  let byCount = Array.from({ length: limit }, (_, count): number => (count === 0 ? 1 : 0));
  for (const chance of chances) {
    byCount = byCount.map((same, count, all) => same * (1 - chance) + (all[count - 1] ?? 0) * chance);
  }
  return byCount.reduce((sum, chance) => sum + chance, 0);
}

/** e⁻ˣ by the four operations, which give the same digits in every JavaScript engine. */
function decay(x: number): number {
  if (x > 50) return 0;
  const small = x / 4096;
  let value = 1 - small * (1 - (small / 2) * (1 - (small / 3) * (1 - small / 4)));
  for (let power = 1; power < 4096; power *= 2) value *= value;
  return value;
}
