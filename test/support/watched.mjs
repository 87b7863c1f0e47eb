// A game that notes each call of its rules in a folder, and holds a rule up for as long as a file there says so.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { defineRuleset, z } from 'skald/rules';

const folder = process.env.SKALD_TEST_WATCH;
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function watch(name, rule) {
  return (...given) => {
    appendFileSync(join(folder, 'calls'), `${name} ${isMainThread ? 'main' : 'worker'}\n`);
    while (existsSync(join(folder, `hold-${name}`))) sleep(5);
    if (existsSync(join(folder, `slow-${name}`))) sleep(1);
    if (existsSync(join(folder, `fail-${name}`))) throw new Error('the next roll is a 6');
    return rule(...given);
  };
}

const game = defineRuleset({
  id: 'watched',
  setup: { ballast: z.int().default(0) },
  content: { notes: { fields: { text: z.string() }, entries: [] } },
  state: ({ ballast }) => ({ count: 0, ballast: 'x'.repeat(ballast) }),
  events: { Counted: { data: { face: z.int() }, evolve: (state) => (state.count += 1) } },
  commands: {
    count: {
      body: { times: z.int().default(1) },
      check: () => undefined,
      decide({ emit, dice, waitFor }, { times }) {
        for (let i = 0; i < times; i++) emit('Counted', { face: dice.roll(6) });
        waitFor();
      },
    },
  },
  actions: () => [{ type: 'count' }],
  bot: () => ({ type: 'count' }),
});

export default {
  ...game,
  ...Object.fromEntries(
    ['actions', 'bot', 'decide', 'describe', 'evolve', 'odds'].map((name) => [name, watch(name, game[name])]),
  ),
  contentFormat: { ...game.contentFormat, resolve: watch('resolve', game.contentFormat.resolve) },
};
