import { canonicalJson, hashSchema } from '@skald/engine';
import type { EventStore, NewEvent, StoredEvent } from '@skald/event-store';
import { z } from 'zod';
import { Rejection } from '../requests/rejection';
import { readPages } from './read-stream';

/** What can be erased, with the type of the marker that is left. Its stream is named `<kind>-<id>`. */
export const MARKER_TYPES = {
  battle: 'BattleErased',
  character: 'CharacterErased',
  simulation: 'SimulationErased',
} as const;
export type Erasable = keyof typeof MARKER_TYPES;

export interface Erased {
  readonly kind: Erasable;
  readonly id: string;
}

/** The data of a marker, as the feed serves it. It also has the id, as `battleId` or the like. */
export interface Marker {
  readonly at: string;
  readonly version: number;
  readonly data: { readonly hash?: string; readonly withBattles?: true };
}

export const battleErasedSchema = z
  .object({
    type: z.literal(MARKER_TYPES.battle),
    battleId: z.string(),
    version: z.int(),
    at: z.string(),
    data: z.object({ hash: hashSchema.describe('Of its last event') }),
  })
  .meta({ id: 'BattleErasedEvent', description: 'All that is kept of an erased battle.' });

/** By this and not by its type, since a game may give its events any name. */
const MARKING = '{"erased":true}';

export function newMarker({ kind, id }: Erased, version: number, data: Marker['data']): NewEvent {
  const type = MARKER_TYPES[kind];
  const marker = { at: new Date().toISOString(), [`${kind}Id`]: id, version, type, data };
  return { type, data: canonicalJson(marker), metadata: MARKING };
}

/** Whether it marks all that is before it in its stream as erased. */
export function isMarker({ metadata }: Pick<StoredEvent, 'metadata'>): boolean {
  return metadata === MARKING;
}

/** Of the stream's latest erasure, whether or not events follow it. */
export async function lastMarker(store: EventStore, stream: string): Promise<StoredEvent | undefined> {
  let marker: StoredEvent | undefined;
  for await (const page of readPages(store, stream)) marker = page.findLast(isMarker) ?? marker;
  return marker;
}

export function markerIn({ data }: StoredEvent): Marker {
  return JSON.parse(data) as Marker;
}

export function erasedBy({ stream }: Pick<StoredEvent, 'stream'>): Erased {
  const dash = stream.indexOf('-');
  return { kind: stream.slice(0, dash) as Erasable, id: stream.slice(dash + 1) };
}

export function streamOfErased({ kind, id }: Erased): string {
  return `${kind}-${id}`;
}

export function idsOfKind(kind: Erasable, erased: readonly Erased[]): string[] {
  return erased.flatMap((one) => (one.kind === kind ? one.id : []));
}

/** The answer to a request for what a marker has replaced. */
export function gone(marker: StoredEvent): Rejection {
  const { kind, id } = erasedBy(marker);
  const { at, data } = markerIn(marker);
  const ending = data.hash === undefined ? '' : `; its last hash was ${data.hash}`;
  return new Rejection('gone', `${kind}-erased`, `${kind} ${id} was erased at ${at}${ending}`);
}

export function isGone(error: unknown): boolean {
  return error instanceof Rejection && error.kind === 'gone';
}

/** For `catch`. */
export function unlessGone(error: unknown): undefined {
  if (!isGone(error)) throw error;
  return undefined;
}
