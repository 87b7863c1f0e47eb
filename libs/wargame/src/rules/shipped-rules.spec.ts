import { shippedContent } from '@skald/engine/testing';
import { shipped, withContent } from '../testing/skirmish';
import { wargame } from '../wargame';
import type { RuleDefinition } from './rule-definition';
import { ATTACK_CASES } from './testing/attack-cases';
import { DEFENSE_CASES } from './testing/defense-cases';
import { MORALE_CASES } from './testing/morale-cases';
import { MOVEMENT_CASES } from './testing/movement-cases';
import { WEAPON_CASES } from './testing/weapon-cases';

const CASES = { ...WEAPON_CASES, ...ATTACK_CASES, ...DEFENSE_CASES, ...MORALE_CASES, ...MOVEMENT_CASES };
const rules = shipped.document.definitions.rules as RuleDefinition[];

it('has a case for each of the 65 shipped rules', () => {
  expect(Object.keys(CASES).sort()).toEqual(rules.map(({ name }) => name).sort());
  expect(rules).toHaveLength(65);
});

describe.each(Object.entries(CASES))('%s', (name, { acts, rests }) => {
  it(acts[0], acts[1]);
  it(rests[0], rests[1]);

  it('does so by its effects in content, and nothing else', () => {
    const emptied = { ...rules.find((rule) => rule.name === name), effects: [] };
    const { compiled } = shippedContent(wargame, { 'rules.json': { rules: [emptied] } });
    expect(() => withContent(compiled, acts[1])).toThrow();
  });
});
