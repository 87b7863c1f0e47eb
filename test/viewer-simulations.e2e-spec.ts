import { SkaldClient } from '@skald/client';
import type { SimulationReport } from '@skald/client';
import { compareReports } from '@skald/engine';
import { eventually } from '@skald/event-store/testing';
import type { Page } from 'playwright-core';
import { expectAccessible } from './support/accessibility';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import { battleIdOf, button, showing } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(240_000);

const HALF_A_LIST = `++ Räuber Patrol [GF 400pts] [3 Units] ++
Augur [1] Q4+ D5+ | 60pts | Caster(2), Tough(3)
Staff (A2)`;
const BRUTES = 'Brutes [3] Q4+ D3+ | 150pts | Tough(3)\n3x Club (A2)';

describeInBrowser('what the balance page keeps and compares', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start();
    skald = new SkaldClient({ url: server.url });
  });
  afterAll(cleanUp);

  const field = (page: Page, name: string) => page.getByRole('textbox', { name });
  const select = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });
  const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
  const param = (page: Page, name: string) => new URL(page.url()).searchParams.get(name)!;
  const addressHas = (page: Page, name: string, value: string) =>
    page.waitForURL(({ searchParams }) => searchParams.get(name) === value);
  const expectValue = (input: ReturnType<typeof field>, value: string) =>
    eventually(async () => expect(await input.inputValue()).toBe(value));

  async function leaveAndReturn(page: Page): Promise<void> {
    const address = page.url();
    const bar = page.getByRole('navigation');
    await bar.getByRole('link', { name: 'Battles' }).click();
    await page.getByRole('tab', { name: 'Matchups' }).waitFor({ state: 'detached' });
    await bar.getByRole('link', { name: 'Balance' }).click();
    await page.waitForURL(address);
  }

  async function openFiles(page: Page, name: string, files: Record<string, Buffer>): Promise<void> {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, name).click()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, buffer]) => ({ name, mimeType: 'text/plain', buffer })),
    );
  }

  it('names the sides of pasted lists, says what is assumed, and has the report and its runs in any tab', async () => {
    const page = await openPage(`${server.url}/balance?source=armies&runs=8`);
    await openFiles(page, 'Open a file: First army', {
      'a.txt': Buffer.from(`\ufeff${HALF_A_LIST}`, 'utf16le'),
    });
    await field(page, 'Second army').fill(BRUTES);
    await page.getByText('The spells of Augur are stand-ins').waitFor();
    await page.reload();
    await page.getByText('The header gives 3 units, but the list has 1').waitFor();
    await expectValue(field(page, 'Second army'), BRUTES);

    await button(page, 'Run the simulation').click();
    await page.getByRole('heading', { name: 'Räuber Patrol vs Brutes' }).waitFor();
    await button(page, 'The best for Rauber Patrol').waitFor();
    const sides = page.getByRole('table', { name: 'Who wins' }).getByRole('rowheader');
    expect(await sides.allInnerTexts()).toEqual(['Rauber Patrol', 'Brutes', 'Draw']);
    await eventually(async () =>
      expect(await page.getByRole('note').innerText()).toMatch(
        /Augur are stand-ins[^]*The table is bare[^]*total as 400 points, but its units come to 60/,
      ),
    );
    expect(await page.getByText('This report is stale').count()).toBe(0);

    await field(page, 'Second army').fill(`2x ${BRUTES}`);
    await page.getByText('The form has changed: its lists.').waitFor();
    await leaveAndReturn(page);
    await page.getByText('The form has changed: its lists.').waitFor();
    await expectAccessible(page);

    const other = await openPage(page.url(), { viewport: PHONE });
    await expectValue(field(other, 'Second army'), BRUTES);
    expect(await other.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    const { report } = await skald.simulation(param(page, 'simulation')).get();
    await button(other, 'The worst for Rauber Patrol').click();
    const { winner, rounds } = report!.examples.worst;
    expect((await skald.battle(await battleIdOf(other)).get()).state).toMatchObject({
      winner,
      round: rounds,
    });
  });

  it('keeps a simulation in reach when a second is started, and opens the runs of a position', async () => {
    const page = await openPage(`${server.url}/balance?scenario=goblin-raid&runs=1000000`);
    await button(page, 'Run the simulation').click();
    await button(page, 'Cancel').waitFor();
    await select(page, 'Scenario').selectOption('crypt-ambush');
    await field(page, 'Runs').fill('2');
    await page.getByText('The form has changed: its scenario and runs.').waitFor();
    await button(page, 'Run the simulation').click();
    await page.getByText('Waiting for its turn…').waitFor();

    const past = region(page, 'Past simulations');
    await past.getByRole('link', { name: /^Goblin Raid Running: / }).click();
    await page.getByRole('heading', { name: 'Goblin Raid' }).waitFor();
    await button(page, 'Cancel').click();
    await past.getByRole('link', { name: /^Goblin Raid Cancelled after / }).waitFor();
    await page.goBack();
    await button(page, 'A typical run').waitFor();
    await expectValue(select(page, 'Scenario'), 'crypt-ambush');

    const { battleId, version } = await skald.createBattle({ scenario: 'goblin-raid', seed: 'position' });
    const started = await skald.simulate({ battleId, runs: 3, metadata: { title: '<b>Opening</b>' } });
    const { winner, rounds } = (await started.wait()).report!.examples.typical;
    await past.getByRole('link', { name: /^<b>Opening<\/b> heroes \d+%/ }).click();
    await page.getByText('the form does not show its set-up').waitFor();
    await button(page, 'A typical run').click();
    expect(await skald.battle(await battleIdOf(page)).get()).toMatchObject({
      fork: { parentId: battleId, parentVersion: version },
      state: { winner, round: rounds },
    });
  });

  it("keeps the matchups' lists, question, measure and opened cell, and warns of half a list", async () => {
    const page = await openPage(`${server.url}/balance?tab=matchups`);
    await field(page, 'Attackers').fill(HALF_A_LIST);
    await field(page, 'Defenders').fill(BRUTES);
    await page.getByText('The header gives 3 units, but the list has 1').waitFor();
    await field(page, 'Distance').fill('6.5');
    await button(page, 'Compare').click();
    await page.getByText('Charge', { exact: true }).click();
    await select(page, 'Measure').selectOption('charger-wounds');
    await addressHas(page, 'measure', 'charger-wounds');
    await expectAccessible(page);
    await page.getByRole('tab', { name: 'Simulation' }).click();
    await button(page, 'Run the simulation').waitFor();
    await page.getByRole('tab', { name: 'Matchups' }).click();
    await addressHas(page, 'measure', 'charger-wounds');
    await leaveAndReturn(page);

    await page.getByRole('button', { name: /^Augur against Brutes/ }).click();
    await addressHas(page, 'defender', 'brutes');
    await page.reload();
    await page.getByRole('dialog', { name: 'Charge: Augur against Brutes' }).waitFor();
    await page.keyboard.press('Escape');
    await page.getByRole('grid', { name: 'Wounds that the charger takes' }).waitFor();
    await expectValue(field(page, 'Distance'), '6.5');

    await button(page, 'Swap sides').click();
    await page.getByRole('button', { name: /^Brutes against Augur/ }).waitFor();
    await page.goBack();
    await page.getByRole('button', { name: /^Augur against Brutes/ }).waitFor();
    await expectValue(field(page, 'Attackers'), HALF_A_LIST);
    expect(await page.getByText('This table is stale').count()).toBe(0);

    // Each list is good by itself, so only the question's refusal can tell which is at fault.
    expectFailedRequests(/422/);
    const unit = { id: 'attackers', name: 'Twin', size: 1, quality: 4, defense: 4 };
    await field(page, 'Defenders').fill(JSON.stringify({ units: [unit, unit] }));
    await button(page, 'Compare').click();
    await page.getByText('This has two units with the id "attackers".').waitFor();
    expect(await field(page, 'Defenders').getAttribute('aria-invalid')).toBe('true');
    expect(await field(page, 'Attackers').getAttribute('aria-invalid')).toBe('false');
  });

  it('sets a patch beside the current content, in entries, simulations and past battles', async () => {
    const battle = skald.battle(await skald.createBattle({ scenario: 'crypt-ambush', seed: 'past' }));
    await battle.playOut();
    const skeleton = await skald.content('tactics').get('monsters', 'skeleton');
    const patch = {
      monsters: [
        { ...skeleton, baseHealth: 400, baseAttack: 60 },
        { ...skeleton, id: 'wight' },
      ],
    };

    expectFailedRequests(/400/);
    const page = await openPage(`${server.url}/balance?tab=contents&scenario=crypt-ambush&runs=30`);
    await page.getByRole('textbox', { name: 'Copy in an entry' }).fill('skelet');
    await page.getByRole('option', { name: 'Skeleton', exact: true }).click();
    expect(JSON.parse(await field(page, 'Text of monsters.json').inputValue())).toEqual({
      monsters: [skeleton],
    });
    await field(page, 'Text of monsters.json').fill('{ "monsters": [\n{ "id": "wight" }] }');
    await button(page, 'Use the patch').click();
    await page.getByText('monsters.json, line 2: monsters[0].baseHealth is required').waitFor();
    const file = Buffer.from(`// Tougher\r\n${JSON.stringify(patch)}`);
    await openFiles(page, 'Open files: the patch after', { 'monsters (1).json': file });
    await page.getByText('No content file is named monsters (1).json.').waitFor();
    await openFiles(page, 'Open files: the patch after', { 'Monsters.json': file });
    await expectValue(field(page, 'Text of monsters.json'), String(file).replace('\r', ''));
    await button(page, 'Use the patch').click();
    const entries = region(page, 'What differs');
    await entries.getByText('Entries: 1 changed, 1 added.').waitFor();
    expect(await entries.innerText()).toMatch(new RegExp(`baseHealth\\s+${skeleton.baseHealth} → 400`));

    await button(page, 'Simulate both').click();
    const wins = page.getByRole('row', { name: /^Wins for heroes Beyond noise/ });
    await wins.waitFor();
    const [before, after] = await Promise.all(
      ['beforeSimulation', 'afterSimulation'].map(
        async (name) => (await skald.simulation(param(page, name)).get()).report as SimulationReport,
      ),
    );
    const contentHash = param(page, 'afterPatch');
    expect(after).toMatchObject({ seed: before.seed, runs: 30, contentHash });
    const { value, low, high } = compareReports(before, after)[0].difference;
    const points = (share: number) => (share * 100).toFixed(1).replace('-', '−');
    expect((await wins.innerText()).replace(/\s+/g, ' ')).toContain(
      `${points(value)} ${points(low)} to ${points(high)}`,
    );

    await button(page, 'Rerun the latest battles').click();
    const { firstDifferentVersion: version, rerun } = await battle.rerun({ contentHash });
    const entry = region(page, 'In past battles')
      .getByRole('listitem')
      .filter({ hasText: battle.id.slice(0, 8) });
    await entry.getByText(rerun.event!).waitFor();
    await page.getByText(/^(\d+) of \1 battles? rerun/).waitFor();
    await expectAccessible(page);
    await entry.getByRole('link', { name: `First differs at event ${version}` }).click();
    await showing(page, version!);
    expect(await battleIdOf(page)).toBe(battle.id);
    await page.goBack();
    await page.reload();
    await page.getByText('In use: monsters.json.').waitFor();

    const other = await openPage(page.url(), { viewport: PHONE });
    await other.getByRole('row', { name: /^Wins for heroes Beyond noise/ }).waitFor();
    await other.getByText(rerun.event!).first().waitFor();
    expect(await other.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);

    await skald.content('tactics').makeCurrent(contentHash);
    await page.reload();
    await page.getByText('This comparison is stale').waitFor();
    await page.getByRole('link', { name: 'The report before' }).click();
    await page
      .getByText(`Its content, ${before.contentHash.slice(0, 8)}, is not the current content.`)
      .waitFor();
    await page.getByRole('link', { name: /^Crypt Ambush, before Stale/ }).waitFor();
    await page.getByRole('link', { name: /^Crypt Ambush, after heroes/ }).click();
    await page.getByRole('link', { name: 'the comparison that it is part of' }).click();
    await wins.waitFor();
    expect(await page.getByText('This comparison is stale').count()).toBe(0);
  });
});
