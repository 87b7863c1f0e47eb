import { inspect } from 'node:util';
import { CommittedDice, DICE_ALGORITHM } from './committed-dice';
import { Seed } from './seed';

const SEED = new Seed(Uint8Array.from({ length: 32 }, (_, i) => i));

const rolls = (dice: CommittedDice, count: number, sides: number) =>
  Array.from({ length: count }, () => dice.roll(sides));

describe(DICE_ALGORITHM, () => {
  // Computed by a separate Python program from the specification in docs/verification.md. They must never change.
  it.each([
    ['dice', 1, '', 20, [8, 14, 2, 7, 9, 18, 8, 16, 2, 14]],
    ['dice', 42, '', 6, [1, 3, 5, 5, 4, 4, 2, 4, 3, 6]],
    ['dice', 42, 'lucky', 6, [1, 3, 4, 4, 1, 6, 2, 2, 1, 1]],
    ['bot', 42, '', 6, [4, 1, 1, 3, 2, 2, 3, 5, 2, 2]],
    ['dice', 7, '', 3e9, [2275828705, 1235974325, 2223465274, 2858635485]],
  ] as const)(
    'rolls the fixed vector for %s at %i with entropy "%s"',
    (stream, position, entropy, sides, expected) => {
      expect(rolls(new CommittedDice(SEED, stream, position, entropy), expected.length, sides)).toEqual(
        expected,
      );
    },
  );

  it('has no modulo bias, even where a third of all words would show it', () => {
    // Taking the remainder alone would roll the lowest third of this die half the time.
    const low = rolls(new CommittedDice(SEED, 'dice', 1, ''), 6000, 3 * 2 ** 30).filter(
      (roll) => roll <= 2 ** 30,
    );
    expect(low.length / 6000).toBeCloseTo(1 / 3, 1);
  });

  it('rolls each face of a d20 equally often, across commands', () => {
    const counts = Array(20).fill(0);
    for (let position = 1; position <= 20_000; position++) {
      counts[new CommittedDice(SEED, 'dice', position, '').roll(20) - 1]++;
    }
    const chiSquare = counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0);
    expect(chiSquare).toBeLessThan(43.8); // 19 degrees of freedom, p = 0.001
  });

  it.each([0, -1, 1.5, NaN, 2 ** 32 + 1])('refuses a die of %d sides', (sides) => {
    expect(() => new CommittedDice(SEED, 'dice', 1, '').roll(sides)).toThrow(RangeError);
  });
});

describe('a seed', () => {
  it('commits to the SHA-256 of its bytes', () => {
    expect(SEED.hash()).toBe('630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd');
  });

  it('is the SHA-256 of a chosen text', () => {
    expect(Seed.fromText('saga').revealHex()).toBe(
      '936fccfc8fe9a540965b08e35f46a4a5cc81dec92ac1b1dedfcb4810d017ffaf',
    );
  });

  it("differs from a fork's parent's even when the same text is chosen", () => {
    const parent = Seed.fromText('saga');
    expect(Seed.forFork(parent.hash(), 'saga').hash()).not.toBe(parent.hash());
  });

  it('shows nothing when it is logged', () => {
    expect([JSON.stringify(SEED), inspect(SEED, { showHidden: true })]).toEqual(['{}', 'Seed {}']);
  });
});
