import { WARGAME_LIMITS } from '../limits';

export interface ListHeader {
  readonly name: string;
  readonly points: number | undefined;
  /** A unit with its heroes is one, and a `3x` line is three. */
  readonly units: number | undefined;
}

const TOTAL = /\[[^[\]]*\d ?(?:pts?|points|units?)\]/i;
const POINTS = /[[ ](\d{1,3}(?:[,. ]\d{3}){1,2}|\d{1,9}) ?(?:pts?|points)\]/i;
const UNITS = /\[ ?(\d{1,9}) ?units?\]/i;

/** Reads `++ River Patrol [GF 350pts] [3 Units] ++`. */
export function readHeader(text: string): ListHeader {
  const title = text.replace(/^\++|\+\+$/g, '');
  const [name = ''] = title.split(TOTAL);
  const numberBy = (pattern: RegExp): number | undefined => {
    const digits = pattern.exec(title)?.[1];
    return digits === undefined ? undefined : Number(digits.replace(/\D/g, ''));
  };
  return {
    name: name
      .trim()
      .slice(0, WARGAME_LIMITS.nameLength)
      .replace(/\p{Surrogate}$/u, ''),
    points: numberBy(POINTS),
    units: numberBy(UNITS),
  };
}
