import { readLocalStorageValue } from '@mantine/hooks';
import { receiptSchema } from '@skald/engine/rules';
import type { Receipt } from '@skald/engine/rules';
import { z } from 'zod';

const KEY = 'skald:receipts';
/** Two for each battle, in about 300 kB. */
const MAX_KEPT = 1000;

/** Those of the battles last watched come last. */
function allKept(): Receipt[] {
  return z.array(receiptSchema).safeParse(readLocalStorageValue({ key: KEY })).data ?? [];
}

export function keptReceipts(battleId: string): Receipt[] {
  return allKept().filter((receipt) => receipt.battleId === battleId);
}

/** The latest covers every event before it. The first shows that a log which later claims to be a fork was not one. */
export function firstAndLatest(receipts: readonly Receipt[]): Receipt[] {
  const [first, ...later] = receipts.toSorted((a, b) => a.version - b.version);
  const latest = later.at(-1);
  return first === undefined ? [] : latest && latest.version > first.version ? [first, latest] : [first];
}

/** Only for a receipt that has passed beside those kept before, which it may take the place of. */
export function keepReceipt(receipt: Receipt): void {
  replaceReceipts(receipt.battleId, (kept) => firstAndLatest([...kept, receipt]));
}

export function forgetReceipts(battleId: string): void {
  replaceReceipts(battleId, () => []);
}

function replaceReceipts(battleId: string, change: (kept: Receipt[]) => Receipt[]): void {
  const all = allKept();
  const own = all.filter((receipt) => receipt.battleId === battleId);
  const others = all.filter((receipt) => receipt.battleId !== battleId);
  try {
    localStorage.setItem(KEY, JSON.stringify([...others, ...change(own)].slice(-MAX_KEPT)));
  } catch {
    // Where a browser denies storage, receipts last as long as the page.
  }
}
