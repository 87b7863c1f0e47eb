import { primitives } from '#crypto';
import { envelopeSchema } from '../rules';
import type { CommandRecord, DomainEvent, Envelope, Signature } from '../rules';
import { canonicalJson, sha256 } from './canonical-json';
import { orderedBytesOf } from './ordered-bytes';
import type { SigningKey } from './signature';

/** The last event of a battle's log, or version 0 and `NO_HASH` before the first. */
export interface ChainHead {
  readonly battleId: string;
  readonly version: number;
  readonly hash: string;
}

export interface Entry extends DomainEvent {
  readonly at: string;
  readonly command?: CommandRecord;
  readonly salt?: string | undefined;
}

export interface SealedEvent extends ChainHead {
  readonly type: string;
  /** The envelope's JSON: the very text that was hashed, with `hash` and any `signature` added at its end. */
  readonly text: string;
}

/** The fields that the hash does not cover. */
const sealSchema = envelopeSchema.pick({ hash: true, signature: true });
const UNHASHED = Object.keys(sealSchema.shape);

const quoted = (text: string): string => JSON.stringify(text);

/** Puts an event in the envelope that follows `head`. */
export function seal(
  head: ChainHead,
  { type, data, at, command, salt }: Entry,
  key?: SigningKey,
): SealedEvent {
  const { battleId } = head;
  const version = head.version + 1;
  // The canonical form of these fields, whose order is known. Only those of the rules have to be sorted.
  const hashed =
    `{"at":${quoted(at)},"battleId":${quoted(battleId)}${command ? `,"command":${canonicalJson(command)}` : ''}` +
    `,"data":${canonicalJson(data)},"prevHash":${quoted(head.hash)}${salt === undefined ? '' : `,"salt":${quoted(salt)}`}` +
    `,"type":${quoted(type)},"version":${version}}`;
  const hash = sha256(hashed);
  return { battleId, version, type, hash, text: envelopeText(hashed, hash, key?.sign(hash)) };
}

/** The text that `seal` gave for an envelope, whatever has been done to its layout since. */
export function textOfEnvelope({ hash, signature, ...hashed }: Envelope): string {
  return envelopeText(canonicalJson(hashed), hash, signature);
}

export function hashOfEnvelope(envelope: Envelope): string {
  const bytes = orderedBytesOf(envelope, UNHASHED);
  if (bytes) return primitives.sha256(bytes);
  const { hash, signature, ...hashed } = envelope;
  return sha256(canonicalJson(hashed));
}

/** Whether a stored text is still the one that `envelope.hash` is of. Quicker than making it canonical again. */
export function isIntact(text: string, envelope: Envelope): boolean {
  if (!sealSchema.safeParse(envelope).success) return false;
  const ending = endingOf(envelope.hash, envelope.signature);
  return text.endsWith(ending) && sha256(`${text.slice(0, -ending.length)}}`) === envelope.hash;
}

function envelopeText(hashed: string, hash: string, signature: Signature | undefined): string {
  return hashed.slice(0, -1) + endingOf(hash, signature);
}

function endingOf(hash: string, signature: Signature | undefined): string {
  return `,"hash":"${hash}"${signature ? `,"signature":${canonicalJson(signature)}` : ''}}`;
}
