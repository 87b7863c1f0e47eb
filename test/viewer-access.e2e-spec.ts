import { SkaldClient } from '@skald/client';
import type { Page } from 'playwright-core';
import { describeInBrowser, expectFailedRequests, openPage } from './support/browser';
import { battleIdOf, button, command, expectBoardAt, showing } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';
import { withStoreFile } from './support/store-file';

jest.setTimeout(120_000);

const KEY = 'the-operators-key-for-these-tests';
const MARKUP = '<img src=x onerror=alert(1)>';

let server: Server;
let skald: SkaldClient;

beforeAll(async () => {
  server = await Server.start({ SKALD_API_KEY: KEY });
  skald = new SkaldClient({ url: server.url, token: KEY });
});
afterAll(cleanUp);

describe("the viewer's page", () => {
  it.each(['/', '/balance', '/battles/any'])(
    'is served to anyone at %s, under a strict policy',
    async (path) => {
      const { status, headers, text } = await server.get(path, { token: null });
      expect([status, headers['referrer-policy']]).toEqual([200, 'no-referrer']);
      const policy = String(headers['content-security-policy']);
      expect(policy).toMatch(/^default-src 'none'; script-src 'self';.* frame-ancestors 'none'$/);
      expect(policy).not.toMatch(/unsafe|\*|:/);
      const [, nonce] = /'nonce-([^']+)'/.exec(policy)!;
      expect(text).toContain(`nonce="${nonce}"`);
      expect((await server.get(path)).text).not.toContain(nonce);
    },
  );

  it('leaves other paths to the API', async () => {
    for (const path of ['/v1/nothing', '/assets/nothing.js', '/assets/../index.html']) {
      expect((await server.get(path)).body).toMatchObject({ code: 'route-not-found' });
    }
  });
});

describeInBrowser('access to the viewer', () => {
  async function enter(page: Page, token: string): Promise<void> {
    await page.getByLabel('Token', { exact: true }).fill(token);
    await page.keyboard.press('Enter');
  }

  it("asks for the operator's key, says when it is wrong, and keeps it out of URLs", async () => {
    expectFailedRequests(/401/);
    await skald.createBattle({ scenario: 'crypt-ambush' });
    const page = await openPage(server.url);
    const urls: string[] = [];
    page.on('request', (request) => urls.push(request.url()));
    await enter(page, 'not-the-key');
    await page.getByText('This token is not one of this server.').waitFor();
    await enter(page, KEY);
    await page.getByRole('list', { name: 'Battles' }).getByRole('link').first().click();
    await battleIdOf(page);
    await page.reload();

    await button(page, 'Share').click();
    await button(page, 'Make new spectator links…').click();
    await button(page, 'Revoke them, and make new ones').click();
    await page.getByText('Anyone with these links').waitFor();
    const link = await page.getByRole('textbox', { name: 'The battle' }).inputValue();
    await (await openPage(link)).getByText('Spectating').waitFor();
    expect([...urls, page.url(), link].join()).not.toContain(KEY);
  });

  it.each(['?version=3&token=', '?version=3#token='])(
    'lets a link with %s watch, and no more',
    async (part) => {
      const created = await skald.createBattle({ scenario: 'crypt-ambush' });
      const page = await openPage(
        `${server.url}/battles/${created.battleId}${part}${created.spectatorToken}`,
      );
      await expectBoardAt(page, skald.battle(created), 3);
      expect(page.url()).toBe(`${server.url}/battles/${created.battleId}?version=3`);
      await button(page, 'Latest event').click();
      await showing(page, (await skald.battle(created).send({ type: 'auto' })).version);
      expect(
        await page.getByRole('region', { name: 'Orders' }).or(button(page, 'Fork from here')).count(),
      ).toBe(0);

      expectFailedRequests(/401|ERR_INCOMPLETE_CHUNKED_ENCODING/);
      await skald.battle(created).replaceToken();
      await page.getByText('This token was replaced by a newer one.').waitFor();
      expect(server.log).not.toContain(created.spectatorToken);
    },
  );

  it('takes a seat by its token, which it will not take from a link', async () => {
    expectFailedRequests(/401/);
    const { battleId, seats } = await skald.createBattle({ scenario: 'crypt-ambush' });
    const page = await openPage(`${server.url}/battles/${battleId}#token=${seats.heroes}`);
    await enter(page, seats.heroes);
    const { events } = await command(page, () => button(page, 'Defend').press('Enter'));
    expect(events[0].command).toMatchObject({ sender: 'team', teamId: 'heroes' });
  });

  it('shows where a battle that was tampered with fails verification', async () => {
    const { battleId, spectatorToken } = await skald.createBattle({ scenario: 'crypt-ambush' });
    const page = await openPage(`${server.url}/battles/${battleId}#token=${spectatorToken}`);
    const verify = page.getByRole('tab', { name: 'Verify' });
    await verify.waitFor();
    const tamper = `UPDATE events SET data = replace(data, 'Borin', 'Boris') WHERE stream = ? AND version = 3`;
    withStoreFile(server, (db) => db.prepare(tamper).run(`battle-${battleId}`));
    await verify.click();
    await page.getByRole('alert').getByText('Event 3 was changed').waitFor();
    await button(page, 'Go to event 3').click();
    await showing(page, 3);
  });

  it('says so when there is no such battle', async () => {
    expectFailedRequests(/401|404/);
    const page = await openPage(`${server.url}/battles/nothing`);
    await enter(page, KEY);
    await page.getByRole('alert').getByText('There is no battle "nothing"').waitFor();
  });

  const hero = { id: '__proto__', name: MARKUP, classId: 'warrior' };
  const army = { units: [{ id: '__proto__', name: MARKUP, size: 2, quality: 4, defense: 4 }] };
  const rival = { units: [{ name: 'Rival', size: 2, quality: 4, defense: 4 }] };
  it.each([
    {
      ruleset: 'tactics',
      setup: {
        teams: [
          { id: MARKUP, members: [hero] },
          { id: 'constructor', members: [{ monsterId: 'orc' }] },
        ],
      },
    },
    {
      ruleset: 'wargame',
      setup: {
        teams: [
          { id: MARKUP, army },
          { id: 'constructor', army: rival },
        ],
      },
    },
  ])('shows markup in a $ruleset name as text', async (encounter) => {
    const created = await skald.createBattle({ ...encounter, metadata: { title: MARKUP } } as never);
    for (let turn = 0; turn < 2; turn++) await skald.battle(created).send({ type: 'auto' });
    const page = await openPage(`${server.url}/battles/${created.battleId}#token=${created.spectatorToken}`);

    await page.getByRole('heading', { level: 1, name: MARKUP }).waitFor();
    await page.getByRole('list', { name: 'Log' }).getByText(MARKUP).first().waitFor();
    await page.getByRole('group', { name: 'Board' }).getByRole('button', { name: MARKUP }).press('Enter');
    await page.getByRole('tabpanel').getByText('Defense', { exact: true }).waitFor();
    await page.getByRole('tabpanel').getByText(MARKUP).waitFor();
    await page.getByRole('tab', { name: 'Charts' }).click();
    await page.getByRole('tabpanel').getByText(MARKUP, { exact: true }).waitFor();
    expect(await page.locator('main img').count()).toBe(0);
  });
});
