import { SkaldClient } from '@skald/client';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { expectAccessible } from './support/accessibility';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import { battleIdOf, button, enterToken, showing } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

const KEY = 'the-operators-key-for-these-tests';

let server: Server;
let skald: SkaldClient;

beforeAll(async () => {
  server = await Server.start({ SKALD_API_KEY: KEY });
  skald = new SkaldClient({ url: server.url, token: KEY });
});
afterAll(cleanUp);

async function openAs(token: string, path: string, options?: BrowserContextOptions): Promise<Page> {
  expectFailedRequests(/401/);
  const page = await openPage(`${server.url}${path}`, options);
  await enterToken(page, token);
  await page.getByLabel('Token', { exact: true }).waitFor({ state: 'detached' });
  return page;
}

const start = (metadata: Record<string, string> = {}) =>
  skald.createBattle({ scenario: 'crypt-ambush', metadata });

describeInBrowser('the battle list', () => {
  const listOf = (page: Page) => page.getByRole('list', { name: 'Battles' });
  async function expectOnly(page: Page, title: string): Promise<void> {
    await listOf(page).getByText(title).waitFor();
    await listOf(page).getByRole('link').nth(1).waitFor({ state: 'detached' });
  }

  it('keeps its filters through Back and a reload, and never passes the whole list off as a match', async () => {
    await start({ title: 'Spring final', ticket: 'T-991' });
    const { battleId } = await start({ title: 'Autumn opener' });
    const page = await openAs(KEY, '/');
    const search = page.getByRole('searchbox', { name: 'Search' });
    await listOf(page).getByText('ticket=T-991').waitFor();

    await page.getByLabel('Status').selectOption('active');
    await search.fill('NG FIN');
    await expectOnly(page, 'Spring final');
    await expectAccessible(page);
    await listOf(page).getByRole('link').click();
    await battleIdOf(page);
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await expectOnly(page, 'Spring final');
      expect([await search.inputValue(), await page.getByLabel('Status').inputValue()]).toEqual([
        'NG FIN',
        'active',
      ]);
    }

    for (const [text, title] of [
      ['T-991', 'Spring final'],
      [battleId, 'Autumn opener'],
    ]) {
      await page.getByLabel('Metadata').fill(text);
      await page.getByText('Metadata takes a key and a value').waitFor();
      expect(await listOf(page).count()).toBe(0);
      await button(page, `Search for “${text}”`).click();
      await expectOnly(page, title);
    }
    await button(page, 'Clear filters').click();
    await listOf(page).getByRole('link').nth(1).waitFor();
    expect(page.url()).toBe(`${server.url}/`);
  });

  it('says what is wrong with a filter in the address, and starts one battle for two clicks', async () => {
    expectFailedRequests(/400/);
    const page = await openAs(KEY, '/?status=over', { viewport: PHONE });
    await page.getByRole('alert').getByText('must be one of active, ended').waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    await expectAccessible(page);

    const posts: string[] = [];
    page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
    await button(page, 'New battle').click();
    await page
      .getByRole('button', { name: /^Start / })
      .first()
      .evaluate((one: HTMLElement) => (one.click(), one.click()));
    await page.locator('[data-version]').waitFor();
    expect(posts).toEqual([`${server.url}/v1/battles`]);
  });
});

describeInBrowser("a tab's tokens", () => {
  it('outlast a spectator link and a mistyped token, give way when refused, and are forgotten together', async () => {
    const created = await start();
    const path = `/battles/${created.battleId}`;
    const page = await openAs(created.seats.heroes, path);
    const seat = page.getByText('Your seat: heroes');
    await seat.waitFor();

    await page.goto(`${server.url}${path}?version=2#token=${created.spectatorToken}`);
    await showing(page, 2);
    await seat.waitFor();
    await button(page, 'Tokens').click();
    for (const slip of ['the-operators-kee', created.seats.heroes.slice(0, -1)]) {
      await enterToken(page, slip);
      await page.getByRole('dialog').getByText('This token is not one of this server.').waitFor();
    }
    const held = page.getByRole('list', { name: 'Held by this tab' }).getByRole('listitem');
    expect(await held.allTextContents()).toEqual([
      expect.stringMatching(/^Seat of heroes .*In use here/),
      expect.stringMatching(/^Spectator /),
    ]);
    await expectAccessible(page);
    await page.reload();
    await seat.waitFor();

    expectFailedRequests(/ERR_INCOMPLETE_CHUNKED_ENCODING/);
    await skald.battle(created).replaceToken({ teamId: 'heroes' });
    await page.getByText('Spectating').waitFor();

    await button(page, 'Tokens').click();
    await button(page, 'Forget this tab’s tokens').click();
    await page.getByText('This page needs a token').waitFor();
    expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toMatch(/spectator\.|seat\./);
  });

  it('make links that keep the screen, are checked, and are replaced only after asking', async () => {
    const created = await start();
    const path = `/battles/${created.battleId}`;
    const page = await openAs(KEY, path);
    await page.goto(`${server.url}${path}?version=3&tab=charts#token=${created.spectatorToken}`);
    const link = () => page.getByRole('textbox', { name: 'Event 3, as on screen' }).inputValue();
    await showing(page, 3);
    await button(page, 'Share').click();
    const shared = new URL(await link());
    expect([shared.pathname, Object.fromEntries(shared.searchParams), shared.hash]).toEqual([
      path,
      { version: '3', tab: 'charts' },
      `#token=${created.spectatorToken}`,
    ]);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    const elsewhere = skald.withToken(await skald.battle(created).replaceToken()).battle(created);
    await button(page, 'Share').click();
    await page.getByText('This tab’s spectator link no longer works').waitFor();
    expect(await link()).not.toContain('token');
    await button(page, 'Make new spectator links…').click();
    await page.getByText('Revoke the old links?').waitFor();
    await expectAccessible(page);
    expect(await elsewhere.get()).toMatchObject({ battleId: created.battleId });

    await button(page, 'Revoke them, and make new ones').click();
    await page.getByText('Anyone with these links').waitFor();
    await expect(elsewhere.get()).rejects.toMatchObject({ code: 'token-revoked' });
    await showing(await openPage(await link()), 3);
  });
});
