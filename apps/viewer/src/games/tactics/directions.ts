import type { Direction } from '@skald/tactics';

/** Clockwise from the top of the board. */
export const DIRECTIONS: ReadonlyMap<Direction, string> = new Map([
  ['n', 'North'],
  ['ne', 'North-east'],
  ['e', 'East'],
  ['se', 'South-east'],
  ['s', 'South'],
  ['sw', 'South-west'],
  ['w', 'West'],
  ['nw', 'North-west'],
]);
