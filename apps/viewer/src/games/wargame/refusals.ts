import type { State } from '@skald/client';
import type { Refusal } from '@skald/engine/rules';
import { unitNames } from '@skald/wargame';
import { withNames } from '../named-text';

/** The rules' own words for a refusal, with names in place of the ids that they speak in. */
export function reasonOf(state: State<'wargame'>, { detail }: Refusal): string {
  return withNames(detail, unitNames(state));
}
