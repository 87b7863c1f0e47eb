import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatContentProblem } from '@skald/engine';
import { loadShipped, shippedContent, shippedScenarios } from '@skald/engine/testing';
import { botGame } from '../testing/bot-game';
import { shooting } from '../testing/duels';
import { shipped, withContent } from '../testing/skirmish';
import { wargame } from '../wargame';
import type { RuleDefinition } from './rule-definition';
import { nameKey } from './rule-name';
import { STEPS } from './vocabulary';

const { rules, spells } = shipped.document.definitions as { rules: RuleDefinition[]; spells: object[] };
const fileOf = (effect, more = {}) => ({
  'rules.json': { rules: [{ id: 'mine', name: 'Mine', phases: ['shooting'], effects: [effect], ...more }] },
});
const hitBonus = { step: 'hit', affects: 'weapon', kind: 'modifier', value: 2 };

describe("a user's rule", () => {
  it('replaces the shipped one of its id', () => {
    const { compiled } = shippedContent(wargame, fileOf(hitBonus, { id: 'precise', name: 'Precise' }));
    expect(withContent(compiled, () => shooting({ weapon: ['Precise'] }, [2, 6]).hits)).toBe(1);
  });

  it.each([
    [
      fileOf({ ...hitBonus, kind: 'toughness' }),
      /error: rules\[0\].effects\[0\].kind must be one of .*modifier/,
    ],
    [fileOf({ ...hitBonus, affects: 'self' }), /affects must be weapon or enemy/],
    [fileOf({ ...hitBonus, value: undefined }), /value is required/],
    [fileOf({ ...hitBonus, value: 500 }), /value must be from -100 to 100/],
    [fileOf({ ...hitBonus, when: { hitRoll: [6] } }), /when.hitRoll cannot be asked/],
    [fileOf({ step: 'hit', affects: 'weapon', kind: 'extra-attacks' }), /when must have hitRoll/],
    [fileOf(hitBonus, { aliases: ['hit & run'] }), /error: .*names both/],
    [
      fileOf({ step: 'muster', affects: 'self', kind: 'grant', rules: ['Shread'] }),
      /warning: .*did you mean "Shred"/,
    ],
  ])('is checked when it loads (%#)', (file, message) => {
    expect(loadShipped(wargame, file).problems.map(formatContentProblem).join('\n')).toMatch(message);
  });
});

describe("the engine knows no rule's name", () => {
  it('has none as a string or a pattern in its source', () => {
    const source = join(__dirname, '..');
    const code = readdirSync(source, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.ts') && !/\.spec\.ts$|testing/.test(path))
      .map((path) => readFileSync(join(source, path), 'utf8').replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, ''))
      .join('\n');
    const literals = new Set(
      Array.from(code.matchAll(/(?=['"`/]\^?([\w &-]+)(?:\(\d+\))?\$?['"`/])/g), ([, text]) => text),
    );
    // Three steps are called after the rule that is best known there.
    for (const step of STEPS) literals.delete(step);
    const names = new Set(rules.flatMap(({ name, aliases }) => [name, ...aliases]).map(nameKey));
    expect(literals.size).toBeGreaterThan(200);
    expect([...literals].filter((text) => names.has(nameKey(text)))).toEqual([]);
  });

  it('plays the same games when every rule has another name and id', () => {
    const disguises = new Map(rules.map(({ name }, i) => [name, `Rule${String(i).padStart(2, '0')}`]));
    const disguised = (value) =>
      JSON.parse(
        JSON.stringify(value).replace(/"([A-Za-z -]+?)((?:\(\d+\)| Aura)?")/g, (all, name, rest) =>
          disguises.has(name) ? `"${disguises.get(name)}${rest}` : all,
        ),
      );
    const compiled = wargame.contentFormat.compile({
      rules: disguised(rules).map((rule) => ({ ...rule, id: rule.name, aliases: [] })),
      spells: disguised(spells),
    });
    const { setup } = shippedScenarios(wargame).find(({ id }) => id === 'border-clash');
    for (const seed of ['a', 'b', 'c', 'd', 'e']) {
      expect(botGame(disguised(setup), seed, { ...shipped, compiled }).events).toEqual(
        disguised(botGame(setup, seed).events),
      );
    }
  });
});
