import { seal } from '../log/chain';
import type { Entry } from '../log/chain';
import type { SigningKey } from '../log/signature';
import { NO_HASH } from '../rules';
import type { Envelope } from '../rules';

/** Chains events from scratch, as a forger would. With a key it signs where a server does. */
export function reseal(battleId: string, entries: readonly Entry[], key?: SigningKey): Envelope[] {
  const end = entries.findIndex(({ type }) => type === 'BattleEnded');
  let head = { battleId, version: 0, hash: NO_HASH };
  return entries.map((entry, index) => {
    const endsCommand = index === entries.length - 1 || entries[index + 1].command !== undefined;
    const sealed = seal(head, entry, end >= 0 && index >= end && endsCommand ? key : undefined);
    head = sealed;
    return JSON.parse(sealed.text);
  });
}
