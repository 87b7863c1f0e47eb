import type { Unit } from '@skald/client';
import { capitalised, counted } from '../../shell/wording';
import type { Choice, Option } from '../game';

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

/** The ways of striking back that the unit can change to. */
export function strikingBackOptions({ id: unitId, orders }: Unit): Choice<'wargame'>['options'] {
  const all = (Object.keys(STRIKING_BACK) as Orders['strikeBack'][])
    .filter((strikeBack) => strikeBack !== orders.strikeBack)
    .map((strikeBack): Option<'wargame'> => ({
      label: capitalised(STRIKING_BACK[strikeBack]),
      command: { type: 'set-orders', unitId, strikeBack },
    }));
  return all[0] && { label: 'Order', all, usual: all[0] };
}

/** Those that differ from what a unit does untold. */
export function standingOrdersOf({ orders: { strikeBack, withdraw, resist } }: Unit): string[] {
  return ordersInWords({
    ...(strikeBack !== 'always' && { strikeBack }),
    ...(withdraw && { withdraw }),
    ...(resist > 0 && { resist }),
  }).map(capitalised);
}
