import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shippedContent } from '@skald/engine/testing';
import { importArmy } from './armies/import-army';
import { wargameOdds, wargameOddsRequestSchema } from './odds/odds';
import { shooting } from './testing/duels';
import { REFERENCE_TABLES } from './testing/reference-tables';
import { shipped, withContent } from './testing/skirmish';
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
