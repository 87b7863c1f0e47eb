import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { BattleState, Envelope, Verification } from '@skald/engine';
import { readSettings, startServer } from '@skald/server';
import type { Settings } from '@skald/server';
import type { Command } from 'commander';
import { pino } from 'pino';
import { CONTENT_FLAG, JSON_FLAG } from '../options';
import type { JsonOption } from '../options';
import { EXIT, Refused, say, sayJson } from '../terminal';
import { describeVerification } from '../trust';

const DEFAULT_SCENARIO = 'crypt-ambush';
/** With it the default scenario shows a combo, a zone and loot. A test holds it to that. */
const DEFAULT_SEED = 'skald';

type Options = JsonOption & { readonly seed: string; readonly content?: string };

interface Seen {
  readonly battleId: string;
  readonly version: number;
  readonly state: BattleState;
}

export function addDemo(skald: Command): void {
  skald
    .command('demo')
    .description('play a fight through the HTTP API of a throwaway server, then replay and verify it')
    .argument('[scenario]', 'a ready-made set-up', DEFAULT_SCENARIO)
    .option('--seed <text>', 'another seed gives another fight', DEFAULT_SEED)
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(async (scenario: string, options: Options) => {
      const data = await mkdtemp(join(tmpdir(), 'skald-demo-'));
      const content = options.content ?? process.env.SKALD_CONTENT;
      const settings = readSettings({ SKALD_DATA: data, SKALD_PORT: '0', SKALD_CONTENT: content });
      await demo(settings, scenario, options).finally(() => rm(data, { recursive: true, force: true }));
    });
}

async function demo(settings: Settings, scenario: string, { seed, json }: Options): Promise<void> {
  const seen = await withServer(settings, (api) => play(api, scenario, seed));
  const battleId = seen[0]?.battleId ?? '';
  // A second server, which knows the battle only from the store.
  const outcome = await withServer(settings, async (api) => {
    const replayed = await Promise.all(
      seen.map(({ version }) => api.json<Seen>(`/${battleId}?version=${version}`)),
    );
    const { events } = await api.json<{ events: Envelope[] }>(`/${battleId}/export`);
    const eventCounts: Record<string, number> = {};
    for (const { type } of events) eventCounts[type] = (eventCounts[type] ?? 0) + 1;
    return {
      battleId,
      version: events.length,
      eventCounts,
      log: await api.text(`/${battleId}/log`),
      replayMatches: replayed.every(({ state }, i) => isDeepStrictEqual(state, seen[i]?.state)),
      verification: await api.json<Verification>(`/${battleId}/verification`),
    };
  });

  const { log, version, eventCounts, replayMatches, verification } = outcome;
  process.exitCode = replayMatches && verification.ok ? EXIT.success : EXIT.failure;
  if (json) sayJson(outcome);
  else {
    const counts = Object.entries(eventCounts).map(([type, count]) => `${type} ${count}`);
    say(...log.split('\n'), `${version} events: ${counts.join(', ')}.`, '');
    say(
      `Replayed from the store after a restart: ${replayMatches ? 'the same' : 'A DIFFERENT'} state at the ${seen.length} versions seen in play.`,
      '',
    );
    say(...describeVerification(verification));
  }
}

/** Plays every client's turn with `auto`, and returns the battle as it was seen after each command. */
async function play(api: Api, scenario: string, seed: string): Promise<Seen[]> {
  let battle = await api.json<Seen>('', { scenario, seed });
  const seen = [battle];
  const path = `/${battle.battleId}`;
  while (!battle.state.closed) {
    const [afterTheEnd] = (await api.json<{ actions: object[] }>(`${path}/actions`)).actions;
    await api.json(`${path}/commands`, battle.state.status === 'active' ? { type: 'auto' } : afterTheEnd);
    battle = await api.json<Seen>(path);
    seen.push(battle);
  }
  return seen;
}

class Api {
  constructor(private readonly url: string) {}

  async text(path: string, body?: object): Promise<string> {
    const post = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const response = await fetch(`${this.url}/v1/battles${path}`, post);
    if (!response.ok) throw new Refused(((await response.json()) as { detail: string }).detail);
    return response.text();
  }

  async json<Reply>(path: string, body?: object): Promise<Reply> {
    return JSON.parse(await this.text(path, body)) as Reply;
  }
}

async function withServer<Result>(settings: Settings, work: (api: Api) => Promise<Result>): Promise<Result> {
  const server = await startServer(settings, pino({ level: 'error' }, process.stderr));
  return work(new Api(server.url)).finally(() => server.stop());
}
