import { hashSchema, JsonSource } from '@skald/engine';
import type { Seen } from '@skald/engine';
import { z } from 'zod';
import { JsonFile, readText } from './files';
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
  const file = new JsonFile(path, asJson(readText(path)));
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

/** A saved event stream, or an envelope on each line, becomes a list. Its lines keep their numbers, for errors to name. */
function asJson(text: string): string {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/^\s*(data:|(retry|id)?:.*|\/\/.*)/, '').trim());
  const first = new JsonSource(lines.find(Boolean) ?? '');
  const isOfLines = !first.problem && z.object({ prevHash: z.string() }).safeParse(first.value()).success;
  return isOfLines ? `[${lines.map((line) => line && `${line},`).join('\n')}]` : text;
}
