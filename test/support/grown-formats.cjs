// Makes the edits that a later release would: each entry gains a field with a default, the content a kind, and the
// state a field. The rules here insist on all three.
const assert = require('node:assert/strict');
const { z } = require('zod');
const installRulesets = require('./install-rulesets.cjs');

function grown(ruleset) {
  const { id, schemas, contentFormat: format } = ruleset;
  const [name, kind] = Object.entries(format.kinds)[0];
  return {
    ...ruleset,
    schemas: { ...schemas, state: schemas.state.extend({ eventsFolded: z.int() }) },
    contentFormat: {
      ...format,
      kinds: {
        ...format.kinds,
        [name]: { ...kind, entry: kind.entry.safeExtend({ rarity: z.string().default('common') }) },
        omens: { files: [`${id}-omens.json`], idField: 'id', entry: z.strictObject({ id: z.string() }) },
      },
      resolve: (written, report) => ({ ...format.resolve(written, report), omens: written.omens }),
      compile(definitions) {
        assert.deepEqual(definitions.omens, []);
        assert.ok(definitions[name].every(({ rarity }) => rarity === 'common'));
        return format.compile(definitions);
      },
    },
    initialState: (setup) => ({ ...ruleset.initialState(setup), eventsFolded: 1 }),
    evolve(state, event) {
      state.eventsFolded += 1;
      ruleset.evolve(state, event);
    },
  };
}

installRulesets((rulesets) => rulesets.map(grown));
