// For scripts that `node --require` runs before the built `skald` command, in it and in its workers.
const plugins = [require('skald/tactics').default, require('skald/wargame').default];

/** Gives each shipped game other versions, as a later release of Skald would. */
module.exports = function installRulesets(replace) {
  for (const plugin of plugins) plugin.versions = replace(plugin.versions);
};
