import { SkaldClient } from '@skald/client';
import type { Page } from 'playwright-core';
import { describeInBrowser, openPage } from './support/browser';
import { battleIdOf, button } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

describeInBrowser('the balance page', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start();
    skald = new SkaldClient({ url: server.url });
  });
  afterAll(cleanUp);

  async function expectSimulation(page: Page): Promise<void> {
    await page.getByLabel('Runs', { exact: true }).fill('40');
    await page.getByLabel('Seed').fill('balance');
    await button(page, 'Run the simulation').click();
    await button(page, 'A typical run').waitFor();
    const { report } = await skald.simulation(new URL(page.url()).searchParams.get('simulation')!).get();
    const shown = await page.getByRole('table', { name: 'Who wins' }).getByRole('cell').allInnerTexts();
    expect(shown.map(parseFloat)).toEqual(
      [...report!.teams.map(({ wins }) => wins), report!.draws].map((runs) => runs * 2.5),
    );

    await button(page, 'A typical run').click();
    const battle = skald.battle(await battleIdOf(page));
    const { winner, rounds } = report!.examples.typical;
    expect((await battle.get()).state).toMatchObject({ closed: true, winner, round: rounds });
    await button(page, 'Pause').click();
  }

  it.each(['crypt-ambush', 'ford-patrol'])('simulates %s, and opens the typical run', async (scenario) => {
    const page = await openPage(`${server.url}/balance`);
    await page.getByRole('combobox', { name: 'Scenario' }).selectOption(scenario);
    await expectSimulation(page);
  });

  it('simulates two pasted army lists', async () => {
    const page = await openPage(`${server.url}/balance`);
    await page.getByText('Two army lists', { exact: true }).click();
    await page
      .getByRole('textbox', { name: 'First army' })
      .fill('Wardens [5] Q4+ D4+ | 100pts | Moonlit\n5x Rifle (24", A1)');
    await page
      .getByRole('textbox', { name: 'Second army' })
      .fill('Brutes [3] Q4+ D3+ | 150pts | Tough(3)\n3x Club (A2)');
    await page.getByText('will do nothing: Moonlit').waitFor();
    await page.getByText('150 points · 1 unit · 3 models').waitFor();
    await expectSimulation(page);
  });

  it("simulates by a rulebook, lists the gaps, and opens a run with the report's content", async () => {
    const page = await openPage(`${server.url}/balance`);
    const rulebook = page.getByRole('combobox', { name: 'Rulebook' });
    await page.getByText('Two army lists', { exact: true }).click();
    await rulebook.selectOption('opr-3.5');
    const army = 'Wardens [5] Q4+ D4+ | 100pts | Moonlit, Scurry\n5x Rifle (24", A1)';
    for (const name of ['First army', 'Second army']) await page.getByRole('textbox', { name }).fill(army);
    await page
      .getByText(/will do nothing: Moonlit$/)
      .nth(1)
      .waitFor();
    await expectSimulation(page);
    const [, { rulebooks }] = await skald.rulesets();
    expect((await skald.battle(await battleIdOf(page)).get()).contentHash).toBe(rulebooks[0].contentHash);

    await page.goBack();
    expect(await page.getByRole('region', { name: 'Not played as written' }).innerText()).toMatch(
      /Moonlit\s+Not played\s+Wardens and Wardens 2\s+This rulebook does not define it/,
    );
    expect(await rulebook.inputValue()).toBe('opr-3.5');

    await page.getByText('A scenario', { exact: true }).click();
    await page.getByRole('combobox', { name: 'Scenario' }).selectOption('crypt-ambush');
    await rulebook.waitFor({ state: 'detached' });
    await page.getByLabel('Runs', { exact: true }).fill('1');
    await button(page, 'Run the simulation').click();
    await page.getByRole('heading', { name: 'Crypt Ambush' }).waitFor();
    await button(page, 'A typical run').waitFor();
  });

  it("shows a simulation's progress, and cancels it", async () => {
    const page = await openPage(`${server.url}/balance`);
    await page.getByLabel('Runs', { exact: true }).fill('1000000');
    await button(page, 'Run the simulation').click();
    await page.getByText(/^[1-9][\d,]* of 1,000,000 runs$/).waitFor();
    await button(page, 'Cancel').click();
    await page.getByText('Cancelled', { exact: true }).waitFor();
  });
});
