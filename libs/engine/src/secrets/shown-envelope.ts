import type { Audience, Envelope } from '../rules';
import type { Showing } from './views';

/** An envelope as an audience gets it. That is the very same object when it is shown whole. */
export function shownEnvelope(
  envelope: Envelope,
  showing: Showing | undefined,
  audience: Audience,
): Envelope {
  if (!showing) return envelope;
  const { at, battleId, command, data, prevHash, type, version, hash } = envelope;
  const shown = Object.hasOwn(showing.to, audience) ? showing.to[audience] : undefined;
  if (shown === undefined || shown === 'concealed') {
    return { at, battleId, data: {}, prevHash, type: 'Concealed', version, hash };
  }
  const isOwnCommand = command !== undefined && showing.commandOf === audience;
  if (shown === 'whole' && (!command || isOwnCommand)) return envelope;
  return {
    at,
    battleId,
    ...(isOwnCommand && { command }),
    data: shown === 'whole' ? data : shown,
    prevHash,
    redacted: true,
    type,
    version,
    hash,
  };
}

/** Whether an envelope holds less than its hash is of. */
export function isPartial({ type, redacted }: Envelope): boolean {
  return type === 'Concealed' || redacted === true;
}
