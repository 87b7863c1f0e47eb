// For scripts that `node --require` runs before the built `skald` command, in it and in its workers.
const installed = require('../../dist/src/rulesets/installed-rulesets');
const { Rulesets } = require('../../dist/libs/engine/src');

/** Puts other rulesets in the place of the installed ones. */
module.exports = function installRulesets(replace) {
  installed.INSTALLED_RULESETS = new Rulesets(replace(installed.INSTALLED_RULESETS.current));
};
