import { readFileSync } from 'node:fs';
import { SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { Locator, Page } from 'playwright-core';
import { expectAccessible } from './support/accessibility';
import { Battle, easyPrey } from './support/battles';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import { button, showing } from './support/browser-battle';
import { Receiver } from './support/receiver';
import { Server } from './support/server';
import { cleanUp } from './support/skald';
import { Watch, watchedBattle } from './support/watch';

jest.setTimeout(180_000);

const MARKUP = '<img src=x onerror=alert(1)>';

const watch = new Watch();
let server: Server;
let receiver: Receiver;
let skald: SkaldClient;
let characterId: string;
let hunt: Battle;

beforeAll(async () => {
  [server, receiver] = await Promise.all([Server.start(watch.env), Receiver.start()]);
  skald = new SkaldClient({ url: server.url });
  await skald.createCharacter({ name: MARKUP, classId: 'mage' });
  ({ characterId } = await skald.createCharacter({
    name: 'Sigrun',
    classId: 'warrior',
    metadata: { player: '42' },
  }));
  await skald
    .character(characterId)
    .send({ type: 'grant-item', itemId: 'iron_sword', quantity: 1 }, { reason: MARKUP });
  await skald.character(characterId).send({ type: 'equip', itemId: 'iron_sword' });
  hunt = await Battle.create(server, easyPrey({ characterId }));
  await hunt.playToClose();
  await (await Battle.create(server, { scenario: 'goblin-raid' })).playToEnd();
  await eventually(async () =>
    expect((await skald.character(characterId).get()).currency.gold).toBeGreaterThan(0),
  );
});
afterAll(() => cleanUp().then(() => receiver.close()));

/** Leaves the page at a phone's size. */
async function expectUsable(page: Page): Promise<void> {
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
}

const cellsOf = (table: Locator) =>
  table
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map(({ children }) => [...children].map((cell) => cell.textContent)));

describeInBrowser('the characters pages', () => {
  it('find a character, follow its sheet, and lead from a reward to the event that earned it', async () => {
    const page = await openPage(`${server.url}/characters`);
    const list = page.getByRole('list', { name: 'Characters' });
    await list.getByText(MARKUP).waitFor();
    await page.getByRole('searchbox').fill('GRUN');
    await list.getByText(MARKUP).waitFor({ state: 'detached' });
    await expectUsable(page);
    await list.getByRole('link', { name: /Sigrun.*player=42/ }).click();

    const { currency, experience } = await skald.character(characterId).get();
    const card = (name: string) => page.getByRole('region', { name });
    const entries = page.getByRole('list', { name: 'Ledger' }).getByRole('listitem');
    await card('Purse').getByText(String(currency.gold), { exact: true }).waitFor();
    await card('Level').getByText(String(experience), { exact: true }).waitFor();
    await card('Items').getByText('Worn: weapon').waitFor();
    await entries.filter({ hasText: 'Gained 1 × Iron Sword' }).getByText(`The operator: ${MARKUP}`).waitFor();
    await expectUsable(page);

    await skald.character(characterId).send({ type: 'spend-currency', currencyId: 'gold', amount: 1 });
    await entries
      .first()
      .getByText(/^Spent 1 /)
      .waitFor();
    await page.getByLabel('About').selectOption('currency:gold');
    await entries.nth(2).waitFor({ state: 'detached' });
    await page.reload();
    await entries.nth(1).getByRole('link').click();
    const [{ version }] = await hunt.events('type=LootCollected');
    await showing(page, version);
    expect(page.url()).toContain(`/battles/${hunt.id}?version=${version}`);
  });

  it('say so when there is no such character', async () => {
    expectFailedRequests(/404/);
    const page = await openPage(`${server.url}/characters/nobody`);
    await page.getByRole('alert').getByText('There is no character "nobody"').waitFor();
  });
});

describeInBrowser('the audit page', () => {
  it('shows the feed as it happens, by its filters, and back to its start', async () => {
    const page = await openPage(`${server.url}/audit`);
    const rows = page.getByRole('list', { name: 'Events' }).getByRole('listitem');
    await button(page, 'Older events').click();
    await page.getByText('These are older events').waitFor();
    await page.goBack();

    await page.getByLabel('Event types').fill('CharacterCreated, BattleEndd');
    await page.getByText('did you mean "BattleEnded"').waitFor();
    expect(await rows.count()).toBe(2);
    await page.reload();
    const created = await skald.createCharacter({ name: 'Newcomer', classId: 'mage' });
    await rows.first().getByText('name Newcomer').click();
    await page.getByText('Paused.').waitFor();
    expect(JSON.parse(await page.getByLabel('Raw event').innerText()).event.characterId).toBe(
      created.characterId,
    );
    await expectUsable(page);
    await rows.first().getByRole('link').click();
    await page.getByRole('heading', { name: 'Newcomer' }).waitFor();
  });

  it("charts the reports with the server's figures, and keeps the filters between them", async () => {
    const page = await openPage(`${server.url}/characters/${characterId}`);
    await page.getByRole('link', { name: 'Its dice' }).click();
    const { dice } = await skald.diceReport({ characterId });
    const d20 = page.getByRole('region', { name: '20 sides' });
    await d20.getByText('Too few rolls to judge').waitFor();
    await d20.getByText('As a table').click();
    expect((await cellsOf(d20)).map(([, rolls]) => Number(rolls))).toEqual(
      dice.find(({ sides }) => sides === 20)!.faces,
    );
    const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'CSV').click()]);
    expect(readFileSync(await file.path(), 'utf8')).toBe(
      (await server.get(`/v1/reports/dice?format=csv&characterId=${characterId}`)).text,
    );
    await expectUsable(page);

    await page.getByRole('tab', { name: 'Balance' }).click();
    const byClass = page.getByRole('region', { name: 'Win rate by class' });
    await byClass.getByText('As a table').click();
    // One win in one battle says little, and one battle's length has no spread.
    expect(await cellsOf(byClass)).toEqual([
      ['Warrior', '1', '1', '100% (21% to 100%)', expect.stringMatching(/^\d+\.0$/)],
    ]);
    await expectUsable(page);
    await button(page, 'Clear filters').click();
    await page.getByText('2 ended battles').waitFor();
    await page.getByLabel('Practice').selectOption('true');
    await page.getByText('Nothing to count').waitFor();
  });

  it('shows what is stalled, and a webhook as it fails and recovers', async () => {
    const page = await openPage(`${server.url}/audit?tab=stalled`);
    await page.getByText('No battle is stalled').waitFor();
    receiver.misbehave = (response) => (response.writeHead(500).end(), true);
    await skald.createWebhook({ url: receiver.url, types: ['BattleStarted'] });
    await watch.during('fail-bot', async () => {
      const { id } = await Battle.create(server, watchedBattle({ red: 'bot' }));
      const stalled = page.getByRole('list', { name: 'Stalled battles' });
      await stalled.getByText('broken-ruleset').waitFor();
      expect(await stalled.getByRole('link').getAttribute('href')).toBe(`/battles/${id}`);
      await expectUsable(page);
    });

    await page.getByRole('tab', { name: 'Webhooks' }).click();
    const webhook = page.getByRole('listitem').filter({ hasText: receiver.url });
    await webhook.getByText('Failing').waitFor();
    expect(await webhook.innerText()).toMatch(/1 event, the oldest for [^]*500/);
    await expectUsable(page);
    receiver.misbehave = () => false;
    await webhook.getByText('Up to date').waitFor({ timeout: 120_000 });
  });
});
