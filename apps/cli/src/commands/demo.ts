import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SkaldClient } from '@skald/client';
import type { NewBattle, State } from '@skald/client';
import { logLine } from '@skald/engine';
import { readSettings } from '@skald/server';
import type { Settings } from '@skald/server';
import { rulesetsWithRulebook } from '@skald/server/offline';
import type { Command } from 'commander';
import { pino } from 'pino';
import { EXIT } from '../exit-codes';
import type { ContentOption, JsonOption, RulebookOption, RulesVersionOption } from '../flags';
import { modulesNamedBy } from '../rulesets';
import { serve } from '../store';
import { say, sayJson } from '../terminal';
import { describeVerification } from '../trust';

type Options = JsonOption &
  ContentOption &
  RulebookOption &
  RulesVersionOption & { readonly seed: string; readonly socket?: boolean };

interface Moment {
  readonly battleId: string;
  readonly version: number;
  readonly state: State;
}

export async function run(scenario: string, options: Options, { args }: Command): Promise<void> {
  const data = await mkdtemp(join(tmpdir(), 'skald-demo-'));
  const content = options.content ?? process.env.SKALD_CONTENT;
  const settings = readSettings({ SKALD_DATA: data, SKALD_PORT: '0', SKALD_CONTENT: content });
  Object.assign(settings, { rulesets: modulesNamedBy(options) });
  const choose = (skald: SkaldClient): Promise<string> =>
    args.length > 0 ? Promise.resolve(scenario) : usualOrOther(skald, scenario, options);
  await demo(settings, choose, options).finally(() => rm(data, { recursive: true, force: true }));
}

/** Content that stands alone leaves out the usual scenario, and a rulebook may be another game's. The user's own are listed last. */
async function usualOrOther(
  skald: SkaldClient,
  usual: string,
  { rulebook }: RulebookOption,
): Promise<string> {
  const games = rulebook === undefined ? undefined : await gamesWith(skald, rulebook);
  const ids = (await skald.scenarios())
    .filter(({ ruleset }) => games?.includes(ruleset) ?? true)
    .map(({ id }) => id);
  return ids.includes(usual) ? usual : (ids.at(-1) ?? usual);
}

async function gamesWith(skald: SkaldClient, rulebook: string): Promise<string[]> {
  const known = (await skald.rulesets()).flatMap(({ id: ruleset, rulebooks }) =>
    rulebooks.map(({ id }) => ({ ruleset, id })),
  );
  return rulesetsWithRulebook(rulebook, known);
}

async function demo(
  settings: Settings,
  choose: (skald: SkaldClient) => Promise<string>,
  { seed, rulebook, rulesVersion, socket, json }: Options,
): Promise<void> {
  const seen = await withServer(
    settings,
    async (skald) => play(skald, { scenario: await choose(skald), seed, rulebook, rulesVersion }),
    socket,
  );
  const battleId = seen[0]?.battleId ?? '';
  // A second server, which knows the battle only from the store.
  const outcome = await withServer(settings, async (skald) => {
    const battle = skald.battle(battleId);
    const replayed = await Promise.all(seen.map(({ version }) => battle.get({ version })));
    const { events } = await battle.export();
    const eventCounts: Record<string, number> = {};
    for (const { type } of events) eventCounts[type] = (eventCounts[type] ?? 0) + 1;
    return {
      battleId,
      version: events.length,
      eventCounts,
      log: (await battle.log()).map(({ version, text }) => logLine(version, text)).join(''),
      replayMatches: replayed.every(({ state }, i) => isDeepStrictEqual(state, seen[i]?.state)),
      verification: await battle.verify(),
    };
  });

  const { log, version, eventCounts, replayMatches, verification } = outcome;
  process.exitCode = replayMatches && verification.ok ? EXIT.success : EXIT.failure;
  if (json) sayJson(outcome);
  else {
    const counts = Object.entries(eventCounts).map(([type, count]) => `${type} ${count}`);
    say(log.split('\n'), `${version} events: ${counts.join(', ')}.`, '');
    say(
      `Replayed from the store after a restart: ${replayMatches ? 'the same' : 'A DIFFERENT'} state at the ${seen.length} versions seen in play.`,
      '',
    );
    say(describeVerification(verification));
  }
}

/** Plays every client's turn with `auto`, and returns the battle as it was seen after each command. */
async function play(skald: SkaldClient, request: NewBattle): Promise<Moment[]> {
  const created = await skald.createBattle(request);
  const battle = skald.battle(created);
  const seen: Moment[] = [created];
  await battle.playOut({ onAnswer: async () => seen.push(await battle.get()) });
  return seen;
}

async function withServer<Result>(
  settings: Settings,
  work: (skald: SkaldClient) => Promise<Result>,
  socket = false,
): Promise<Result> {
  const server = await serve(settings, pino({ level: 'error' }, process.stderr));
  return work(new SkaldClient({ url: server.url, socket })).finally(() => server.stop());
}
