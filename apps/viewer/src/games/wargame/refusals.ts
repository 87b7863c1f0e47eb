import type { State } from '@skald/client';
import type { Refusal } from '@skald/engine/rules';
import { unitNames } from '@skald/wargame';

/** The rules' own words for a refusal, with names in place of the ids that they speak in. */
export function reasonOf(state: State<'wargame'>, { detail }: Refusal): string {
  const names = unitNames(state);
  return detail.replace(/[^\s,;]+/g, (word) => names.get(word) ?? word);
}
