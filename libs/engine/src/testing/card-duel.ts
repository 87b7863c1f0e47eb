import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as rules from '../entries/rules';

export const CARD_DUEL = join(__dirname, '../../../../examples/rulesets/card-duel.mjs');

/** The example itself, on the kernel's source. `changes` are laid over its definition. */
export function cardDuel(changes: (definition) => object = () => ({})) {
  const body = readFileSync(CARD_DUEL, 'utf8')
    .replace(/^import (\{.*\}) from 'skald\/rules';$/m, 'const $1 = rules;')
    .replace('export default', 'return');
  const defineRuleset = (definition) => rules.defineRuleset({ ...definition, ...changes(definition) });
  return new Function('rules', body)({ ...rules, defineRuleset });
}

export const CARDS = ['fire', 'wood', 'water'].flatMap((suit) =>
  [1, 2, 3, 4, 5, 6, 7, 8].map((rank) => `${suit}-${rank}`),
);
