import { hashSchema } from '@skald/engine';
import type { Seen } from '@skald/engine';
import { z } from 'zod';
import { JsonFile } from './files';
import { Refused } from './terminal';

export interface SeenOptions {
  readonly seen?: string;
  readonly team?: string;
}

/** Loose, since whatever else an envelope holds is what is being checked. */
const eventsSchema = z.array(
  z.looseObject({ battleId: z.string(), version: z.int().min(1), hash: hashSchema }),
);
const holderSchema = z.looseObject({ view: z.string().optional(), events: eventsSchema });

/** Reads a list of envelopes, or anything that holds one as `events`: the client's record, a page, or a seat's export. */
export function seenFrom({ seen: path, team }: SeenOptions): Seen | undefined {
  if (path === undefined) {
    if (team !== undefined) throw new Refused('--team says whose envelopes --seen has, so it needs --seen');
    return undefined;
  }
  const file = new JsonFile(path);
  const { view, events } = Array.isArray(file.as(z.unknown()))
    ? { view: undefined, events: file.as(eventsSchema) }
    : file.as(holderSchema);
  if (events.length === 0) throw new Refused(`${path} holds no envelopes`);
  // The flag outranks the file, which a server may have written.
  const audience = team ?? view;
  if (audience === undefined) {
    throw new Refused(`${path} does not say who saw it: add --team <id>, or --team spectators`);
  }
  return { view: audience, events };
}
