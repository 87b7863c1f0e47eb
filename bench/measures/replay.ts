import { hash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Envelope } from '@skald/engine';
import { faster, interleave, rateOf } from '../measure';
import type { Row } from '../measure';
import { startSkald } from '../processes';
import { engine, GAME, RULESETS } from '../product';

const BATTLES = 40;
const PASSES = 5;
const rulesets = RULESETS;

/** The stored text of each event of whole fights, with abilities, combos, zones and loot in them. */
async function recordFights(): Promise<string[][]> {
  const skald = await startSkald();
  const { ruleset, setup } = GAME.scenarios.find(({ id }) => id === 'warlords-hall')!;
  const teams = (setup.teams as object[]).map((team) => ({ ...team, controller: 'bot' }));
  const fights = [];
  for (let fight = 0; fight < BATTLES; fight++) {
    const path = await skald.http.create({ ruleset, setup: { ...setup, teams }, seed: `fight-${fight}` });
    // On a busy machine the bots go on playing after the answer.
    while (!(await skald.http.json(path)).state.closed) await setTimeout(20);
    fights.push((await skald.http.json(`${path}/export`)).events.map(engine.textOfEnvelope));
  }
  await skald.stop();
  return fights;
}

function fold([first, ...rest]: Envelope[]) {
  const ruleset = rulesets.pinnedBy(engine.openingIn(first));
  const battle = engine.openBattle(ruleset, first);
  for (const envelope of rest) engine.advance(ruleset, battle, envelope);
  return [battle.version, battle.state.winner];
}

/** From the text, so the parsing is in it: the chain, the signatures, the seed and re-execution. */
function verify(texts: string[]) {
  const events = texts.map((text) => JSON.parse(text));
  const lifecycle = new engine.LifecycleIndex();
  events.forEach((event, index) => lifecycle.note(event, index + 1));
  const verifier = new engine.BattleVerifier({ rulesets, lifecycle, content: GAME.contents.get('tactics')! });
  for (const event of events) verifier.push(event);
  const { checks } = verifier.finish();
  if (checks.some(({ status }) => status !== 'passed')) throw new Error(JSON.stringify(checks));
  return events.length;
}

export async function measureReplay(): Promise<Row[]> {
  const fights = await recordFights();
  const parsed = fights.map((texts) => texts.map((text) => JSON.parse(text)));
  const over =
    <Fight>(all: Fight[], work: (fight: Fight) => unknown) =>
    () =>
      rateOf(() => ({
        count: fights.flat().length * PASSES,
        outcome: Array.from({ length: PASSES }, () => all.map(work)),
      }));

  const results = await interleave({
    folded: over(parsed, fold),
    parsed: over(fights, (texts) => texts.reduce((_, text) => JSON.parse(text).version, 0)),
    verified: over(fights, verify),
    hashed: over(fights, (texts) =>
      texts.reduce((_, text) => JSON.parse(text).version + hash('sha256', text).length, 0),
    ),
  });
  return [
    faster('Events folded in replay, already parsed', results.folded, 'JSON.parse', results.parsed, 2),
    faster('Events verified', results.verified, 'JSON.parse and SHA-256', results.hashed, 0.2),
  ];
}
