import { primitives } from '#crypto';
import type { Dice } from '../rules';
import type { Seed } from './seed';

/** The name that battles record. What it stands for must never change; docs/verification.md specifies it. */
export const DICE_ALGORITHM = 'hmac-sha256-v1';

const WORD_RANGE = 2 ** 32;
const WORD_DIGITS = 8;

/** The rolls of one command. Nothing is hashed until the first roll. */
export class CommittedDice implements Dice {
  /** In hex: a digest as a Buffer takes half as long again. */
  private block = '';
  private blocks = 0;
  private offset = 0;

  constructor(
    private readonly seed: Seed,
    /** `bot` is the stream that bots choose with. It says nothing about the `dice` stream. */
    private readonly stream: 'dice' | 'bot',
    /** The version of the command's first event. */
    private readonly position: number,
    private readonly entropy: string,
  ) {}

  roll(sides: number): number {
    if (!Number.isInteger(sides) || sides < 1 || sides > WORD_RANGE) {
      throw new RangeError(`A die cannot have ${sides} sides`);
    }
    // Words past the last whole multiple of `sides` would favour the low faces.
    const fairBelow = WORD_RANGE - remainderOf(WORD_RANGE, sides);
    let word = this.nextWord();
    while (word >= fairBelow) word = this.nextWord();
    return remainderOf(word, sides) + 1;
  }

  private nextWord(): number {
    if (this.offset === this.block.length) {
      const message = `${this.stream}:${this.position}:${this.blocks++}:${this.entropy}`;
      this.block = primitives.hmacSha256(this.seed.reveal(), message);
      this.offset = 0;
    }
    let word = 0;
    for (let digit = 0; digit < WORD_DIGITS; digit++) {
      word = (word << 4) | valueOfDigit(this.block.charCodeAt(this.offset++));
    }
    return word >>> 0;
  }
}

/**
 * `dividend % divisor`, exact up to 2³². Past 2³¹, `%` calls the C library and gives a boxed number, which V8 then
 * boxes in every field that a roll reaches. `Math.trunc` unboxes it.
 */
function remainderOf(dividend: number, divisor: number): number {
  return Math.trunc(dividend - Math.floor(dividend / divisor) * divisor);
}

/** Of a hex digit's code, in which only a letter has the seventh bit. A branch on random digits would be mispredicted. */
function valueOfDigit(code: number): number {
  return (code & 15) + 9 * (code >> 6);
}
