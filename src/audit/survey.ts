import { isLifecycleType, LifecycleIndex } from '@skald/engine';
import { noteOn } from '../battles/log/append-note';
import type { Origin } from '../battles/log/append-note';
import { parseEnvelope } from '../battles/log/replay';
import type { OpenBattle } from '../battles/reading/open-battle';
import { notFound } from '../requests/rejection';
import { ABANDONED } from '../secrets/derived-ids';

export interface Survey {
  readonly lifecycle: LifecycleIndex;
  readonly origin: Origin | undefined;
  /** Of the last stored event. */
  readonly version: number;
  readonly hasSecrets: boolean;
}

/** A first pass over a stored log, which may be damaged in any way. One that `isListed` is a battle even with no events left. */
export async function survey(battle: OpenBattle, battleId: string, isListed = false): Promise<Survey> {
  const lifecycle = new LifecycleIndex();
  let origin: Origin | undefined;
  let version = 0;
  let hasSecrets = false;
  let wasNeverCreated = false;
  for await (const page of battle.evidence()) {
    for (const stored of page) {
      if (isLifecycleType(stored.type)) lifecycle.note(parseEnvelope(stored.data), stored.version);
      hasSecrets ||= stored.data.includes('"salt"') && parseEnvelope(stored.data)?.salt !== undefined;
      version = stored.version;
      if (origin) continue;
      const note = noteOn(stored);
      origin = note?.origin;
      wasNeverCreated = note?.staged === true || (version === 1 && stored.type === ABANDONED);
    }
  }
  if ((version === 0 && !isListed) || wasNeverCreated) throw notFound('battle', battleId);
  return { lifecycle, origin, version, hasSecrets };
}
