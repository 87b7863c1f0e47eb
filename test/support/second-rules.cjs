// Installs a made-up version 9 of each ruleset, beside the real ones. Its outcomes differ, and so do its compiled
// content, its pinned set-up and its state, so that handing anything of one version to another fails.
const { z } = require('zod');
const installRulesets = require('./install-rulesets.cjs');

const CHANGES = {
  tactics: ({ classes, monsters }) => ({
    classes: classes.map((one) => ({ ...one, finesse: one.finesse + 10 })),
    monsters: monsters.map((one) => ({ ...one, baseExperienceValue: one.baseExperienceValue * 2 })),
  }),
  wargame: ({ rules }) => ({
    rules: rules.map((one) => (one.name === 'AP' ? { ...one, effects: [] } : one)),
  }),
};

function secondVersionOf(first) {
  const { schemas, contentFormat: format } = first;
  const edition = { edition: z.literal(2) };
  const reading =
    (name) =>
    (subject, content, ...rest) =>
      first[name](subject, content.second, ...rest);
  const playing = (name) => (play, given) => first[name]({ ...play, content: play.content.second }, given);
  return {
    ...first,
    rulesVersion: 9,
    schemas: { ...schemas, setup: schemas.setup.extend(edition), state: schemas.state.extend(edition) },
    contentFormat: {
      ...format,
      // Characters belong to no battle, and read the newest content directly.
      compile: (all) => ({
        ...format.compile(all),
        second: format.compile({ ...all, ...CHANGES[first.id](all) }),
        monsters: null,
        rulebook: null,
      }),
    },
    prepare(request, content) {
      const setup = first.prepare(request, content.second);
      return 'detail' in setup ? setup : { ...setup, edition: 2 };
    },
    initialState: (setup) => ({ ...first.initialState(setup), edition: setup.edition }),
    ...Object.fromEntries(['start', 'decide'].map((name) => [name, playing(name)])),
    ...Object.fromEntries(
      ['actions', 'bot', 'describe', 'examine', 'odds'].map((name) => [name, reading(name)]),
    ),
  };
}

installRulesets((shipped) => {
  const all = [...shipped, secondVersionOf(shipped.at(-1))];
  return process.env.SKALD_TEST_NEWEST_FIRST ? all.reverse() : all;
});
