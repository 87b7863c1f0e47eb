import type { Unit } from '@skald/client';
import { capitalised, counted } from '../../shell/wording';

type Orders = Unit['orders'];

const STRIKING_BACK: Readonly<Record<Orders['strikeBack'], string>> = {
  always: 'always strike back',
  'once-activated': 'strike back only once activated',
  never: 'never strike back',
};

export function ordersInWords({ strikeBack, withdraw, resist }: Partial<Orders>): string[] {
  const words: string[] = [];
  if (strikeBack !== undefined) words.push(STRIKING_BACK[strikeBack]);
  if (withdraw !== undefined) words.push(withdraw ? 'withdraw after a melee' : 'stay after a melee');
  if (resist !== undefined) {
    words.push(resist > 0 ? `resist spells with ${counted(resist, 'token')}` : 'do not resist spells');
  }
  return words;
}

/** Those that differ from what a unit does untold. */
export function standingOrdersOf({ orders: { strikeBack, withdraw, resist } }: Unit): string[] {
  return ordersInWords({
    ...(strikeBack !== 'always' && { strikeBack }),
    ...(withdraw && { withdraw }),
    ...(resist > 0 && { resist }),
  }).map(capitalised);
}
