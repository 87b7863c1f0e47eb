// Scripts the dice of the shipped games: every attack hits, and every other die shows 1. A battle's real rolls depend on
// its versions, which differ between two battles in which different things happen unseen.
const installRulesets = require('./install-rulesets.cjs');

const dice = { roll: (sides) => (sides === 20 ? 19 : 1) };

installRulesets((versions) =>
  versions.map((rules) => ({
    ...rules,
    start: (resolution, setup) => rules.start({ ...resolution, dice }, setup),
    decide: (resolution, command) => rules.decide({ ...resolution, dice }, command),
    bot: (state, content, _random, ...rest) => rules.bot(state, content, dice, ...rest),
  })),
);
