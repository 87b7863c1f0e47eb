import { eventually } from '@skald/event-store/testing';
import type { Battle } from './battles';
import type { Reply } from './server';
import { RawSocket } from './socket';

/** What to try wherever a route takes a value. A parameter that is missing here fails the walk. */
export interface Probes {
  readonly ruleset: string;
  readonly kind: string;
  readonly combatantIds: readonly string[];
  /** They must all be refused, so that the battle stays as it is. */
  readonly commands: readonly object[];
  readonly odds: readonly object[];
  readonly query: Readonly<Record<string, readonly (string | number)[]>>;
}

const INCIDENTAL = new Set([
  'version',
  'currentVersion',
  'next',
  'hash',
  'prevHash',
  'salt',
  'at',
  'signature',
]);
/** They tell of the server, and of no battle. */
const ABOUT_THE_SERVER = /^\/(health|metrics)/;

/** A reply apart from its hashes, times, versions and `Concealed` envelopes. */
export function gistOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item?.type !== 'Concealed').map(gistOf);
  if (typeof value === 'string') {
    return value
      .replace(/^ *\d+ {2}(Something happens unseen\.\n)?/gm, '')
      .replace(/[0-9a-f]{8}-[0-9a-f-]{27}/g, 'the battle')
      .replace(/(version|each of the|hashes of the) \d+/g, '$1 n');
  }
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).filter(([name]) => !INCIDENTAL.has(name));
  return Object.fromEntries(fields.map(([name, field]) => [name, gistOf(field)]));
}

/** The gist of what a token gets from every route of the OpenAPI document, by request. The operator keeps to those that others may use. */
export async function everyReply(
  battle: Battle,
  token: string,
  probes: Probes,
): Promise<Record<string, unknown>> {
  const { server } = battle;
  const { paths } = (await server.get('/openapi.json')).body;
  const shown = (await pagesOf(battle, token)).filter(({ type }) => type !== 'Concealed');
  const { version, contentHash } = await battle.read('', { token });
  // The same moments of two battles have different versions.
  const moments = [0, 1, shown.length >> 2, shown.length >> 1, shown.length - 2].map(
    (index) => shown[index].version,
  );
  const values = {
    ...probes.query,
    version: moments,
    after: moments,
    contentHash: [contentHash],
    rulebook: ['opr-3.5'],
  };
  const bodies: Record<string, readonly object[]> = {
    '/v1/battles/{id}/commands': probes.commands,
    '/v1/odds': probes.odds.flatMap((command) =>
      [undefined, ...(probes.query.view ?? [])].map((view) => ({
        ruleset: probes.ruleset,
        battleId: battle.id,
        view,
        command,
      })),
    ),
  };

  const replies: Record<string, unknown> = { events: gistOf(shown) };
  for (const [template, item] of Object.entries<Reply['body']>(paths)) {
    for (const [method, { parameters = [], 'x-least-role': least }] of Object.entries<Reply['body']>(item)) {
      if (least ? ABOUT_THE_SERVER.test(template) : token === server.env.SKALD_API_KEY) continue;
      const queries = [{ label: '', search: '' }];
      for (const { name } of least ? parameters.filter((one) => one.in === 'query') : []) {
        if (!values[name]) throw new Error(`Give ${template} something to try as ${name}`);
        const also = { x: '&y=1', y: '&x=1' }[name] ?? '';
        for (const [i, value] of values[name].entries()) {
          queries.push({ label: `?${name}#${i}`, search: `?${name}=${value}${also}` });
        }
      }
      const toSend = method === 'get' ? [undefined] : least ? bodies[template] : [{}];
      if (!toSend) throw new Error(`Give ${template} some bodies to try`);

      for (const combatantId of template.includes('{combatantId}') ? probes.combatantIds : ['']) {
        const id = template.startsWith('/v1/content') ? 'orc' : battle.id;
        const path = template.replace(/\{(\w+)\}/g, (_, name) => ({ ...probes, id, combatantId })[name]);
        for (const { label, search } of queries) {
          for (const [i, body] of toSend.entries()) {
            const reply = template.endsWith('/stream')
              ? await streamed(battle, path + search, token, version)
              : await paged(battle, method, path + search, body, token);
            if (!least) expect([template, reply.status]).toEqual([template, 403]);
            if (method !== 'get' && template.endsWith('/commands')) {
              expect(reply.status).toBeGreaterThanOrEqual(400);
            }
            replies[`${method} ${template} ${combatantId}${label} ${i}`] = gistOf(reply);
          }
        }
      }
    }
  }
  return { ...replies, socket: gistOf(await overSocket(battle, token, probes, [moments, version])) };
}

async function overSocket({ server, id }: Battle, token: string, probes: Probes, [moments, version]) {
  const socket = await RawSocket.open(server, token);
  const replies = [];
  for (const command of probes.commands) replies.push(await socket.command(id, command));
  for (const start of [
    ...moments.map((after) => ({ after })),
    ...(probes.query.view ?? []).map((view) => ({ view })),
  ]) {
    const reply = await socket.follow(id, start);
    if (!reply.problem) await eventually(() => expect(socket.eventsOf(reply).at(-1)?.version).toBe(version));
    replies.push([reply, socket.eventsOf(reply)]);
  }
  await socket.close();
  return replies;
}

async function pagesOf(battle: Battle, token: string) {
  return (await paged(battle, 'get', `${battle.path}/events`, undefined, token)).body;
}

/** All the pages of a listing of events, since where one ends depends on how much is concealed. */
async function paged({ server }: Battle, method: string, path: string, sent: unknown, token: string) {
  const { status, text, body = text } = await server.send(method.toUpperCase(), path, sent, { token });
  if (!body.events || !('next' in body)) return { status, body };
  const url = new URL(path, server.url);
  url.searchParams.set('after', body.next);
  url.searchParams.delete('limit');
  const rest =
    body.next === null
      ? []
      : (await paged({ server } as Battle, method, url.pathname + url.search, sent, token)).body;
  return { status, body: [...body.events, ...rest] };
}

async function streamed({ server }: Battle, path: string, token: string, version: number) {
  const stream = await server.follow(path, { token });
  if (stream.status === 200) await eventually(() => expect(stream.events.at(-1)?.id).toBe(version));
  stream.close();
  return { status: stream.status, body: stream.events.map(({ data }) => data) };
}
