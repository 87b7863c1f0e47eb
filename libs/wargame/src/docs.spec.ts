import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shippedContent } from '@skald/engine/testing';
import { importArmy } from './armies/import-army';
import { wargameMatchups } from './matchups/matchups';
import { wargameOdds, wargameOddsRequestSchema } from './odds/odds';
import { charging, shooting } from './testing/duels';
import { REFERENCE_TABLES } from './testing/reference-tables';
import { opr, shipped, withContent } from './testing/skirmish';
import { wargame } from './wargame';

const pathOf = (page: string) => join(__dirname, '../../../docs', page);
const read = (page: string) => readFileSync(pathOf(page), 'utf8');
const blocks = (page: string, language: string) =>
  read(page)
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]);
/** Prettier pads the cells of a table. */
const unpadded = (table: string) => table.trim().replace(/ +/g, ' ').replace(/-{3,}/g, '---');

it.each([
  ['rules', 'wargame-rules.md'],
  ['effects', 'wargame-rules.md'],
  ['switches', 'wargame-rules.md'],
  ['opr-rules', 'opr.md'],
  ['events', 'wargame.md'],
  ['refusals', 'wargame.md'],
])('has the current table of %s in %s (UPDATE_GENERATED=1 rewrites it)', (name, page) => {
  const marked = new RegExp(`(?<=<!-- generated: ${name} -->)[^]*?(?=<!-- end -->)`);
  const written = () => unpadded(marked.exec(read(page))[0]);
  const wanted = unpadded(REFERENCE_TABLES[name]);
  if (process.env.UPDATE_GENERATED === '1' && written() !== wanted) {
    writeFileSync(
      pathOf(page),
      read(page).replace(marked, () => `\n\n${wanted}\n\n`),
    );
  }
  expect(written()).toBe(wanted);
});

it('has an example rule that does what the page says', () => {
  const { compiled } = shippedContent(wargame, { 'rules.json': blocks('wargame-rules.md', 'json')[0] });
  withContent(compiled, () => {
    const weapon = ['Scorching(2)'];
    expect(shooting({ weapon, distance: 12 }, [1, 4, 5]).wounds).toBe(1);
    expect(shooting({ weapon, distance: 13 }, [1, 4, 4]).wounds).toBe(0);
  });
});

it('has a set-up, a list and an odds request that work', () => {
  const [battle, odds] = blocks('wargame.md', 'json').map((text) => JSON.parse(text));
  expect(wargame.prepare(wargame.schemas.setupRequest.parse(battle.setup), shipped.compiled)).toHaveProperty(
    'teams',
  );
  expect(importArmy(blocks('wargame.md', 'text')[0], shipped.compiled)).toMatchObject({
    points: 350,
    unitCount: 3,
    modelCount: 12,
  });
  expect(wargameOdds(wargameOddsRequestSchema.parse(odds), shipped.compiled).wounds.mean).toBeCloseTo(1, 12);
});

it('has a question of matchups whose answer is as the page says', () => {
  const { rulebook, ...question } = JSON.parse(blocks('matchups.md', 'json')[0]);
  const [{ shooting }] = wargameMatchups(question, opr.compiled).matchups;
  expect(rulebook).toBe('opr-3.5');
  expect(
    [shooting.wounds.mean, shooting.pointsRemoved, shooting.pointsPerPoint].map((figure) =>
      figure.toFixed(2),
    ),
  ).toEqual(['1.00', '10.00', '0.08']);
});

it('has files for another version of the rulebook that play as the page says', () => {
  const [core, rules] = blocks('opr.md', 'json');
  const { compiled } = shippedContent(wargame, { 'core.json': core, 'rules.json': rules }, 'opr-3.5');
  const scene = {
    model: ['Impact(2)'],
    red: { weapons: [] },
    blue: { rules: ['6x Fearless'], weapons: [{ name: 'Pike', attacks: 1, rules: ['Counter'] }] },
  };
  const outcome = withContent(compiled, () => charging(scene, [2, 1, 1, 1, 4]));
  expect(outcome.all('AttackDeclared').map(({ kind }) => kind)).toEqual(['charge', 'strike-first']);
  expect(outcome.first('NerveRolled')).toMatchObject({ rule: 'Fearless', rolls: [4] });
});
