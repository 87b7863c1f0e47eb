import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import { describeInBrowser, openPage, PHONE } from './support/browser';
import { battleIdOf, button, expectBoardAt } from './support/browser-battle';
import { playSmallFight, smallFight } from './support/browser-fight';
import { withKeyboard, withMouse } from './support/browser-players';
import { tempFolder } from './support/processes';
import { Server } from './support/server';
import { cleanUp } from './support/skald';
import { tamper } from './support/tampering';

jest.setTimeout(240_000);

let server: Server;
let skald: SkaldClient;

beforeAll(async () => {
  server = await Server.start();
  skald = new SkaldClient({ url: server.url });
});
afterAll(cleanUp);

// Text is typed key by key, since in Firefox React does not hear of Playwright's `fill`.
function mainJobs() {
  it.each([
    ['mouse', withMouse],
    ['keyboard', withKeyboard],
  ])('plays a whole fight by %s, and verifies it', async (_, playerOn) => {
    const battle = await smallFight(skald);
    const page = await openPage(`${server.url}/battles/${battle.id}`);
    await playSmallFight(playerOn(page), battle);
    await button(page, 'Verified').waitFor();
  });

  it('finds a battle, replays it from the server and from a file, and flags a forgery', async () => {
    const metadata = { title: 'Spring final' };
    const battle = skald.battle(await skald.createBattle({ scenario: 'ford-patrol', seed: 'fox', metadata }));
    await battle.playOut();
    const file = await battle.export();
    const { version } = file.events.findLast(({ type }) => type === 'HitsRolled');

    const page = await openPage(server.url, { viewport: PHONE });
    const rows = page.getByRole('list', { name: 'Battles' }).getByRole('link');
    await page.getByRole('searchbox', { name: 'Search' }).pressSequentially('ring fin');
    await eventually(async () => expect(await page.evaluate('location.search')).toBe('?search=ring+fin'));
    await rows.filter({ hasText: 'Spring final' }).click();
    await button(page, 'Previous event').click();
    await expectBoardAt(page, battle, file.events.length - 1);
    await page.keyboard.press('Home');
    await expectBoardAt(page, battle, 1);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(PHONE.width);

    const path = join(tempFolder({ 'fight.json': JSON.stringify(file) }), 'fight.json');
    await page.getByRole('link', { name: 'Verify' }).click();
    await page.getByLabel('Export file').setInputFiles(path);
    await button(page, 'Verified').waitFor();
    await expectBoardAt(page, battle, file.events.length);

    tamper(
      server,
      battle,
      `UPDATE events SET data = replace(data, '"rolls":[', '"rolls":[6,') WHERE mine AND version = ${version}`,
    );
    await page.goto(`${server.url}/battles/${battle.id}`);
    await page.getByText(`This battle cannot be trusted from event ${version}`).waitFor();
  });

  it('simulates a scenario, opens a run of it, and reads a character and the feed', async () => {
    await skald.createCharacter({ name: 'Sigrun', classId: 'warrior' });
    const page = await openPage(`${server.url}/balance`);
    await page.getByLabel('Runs', { exact: true }).selectText();
    await page.keyboard.type('20');
    await button(page, 'Run the simulation').click();
    await button(page, 'A typical run').click();
    const battleId = await battleIdOf(page);
    await button(page, 'Pause').click();

    await page.getByRole('link', { name: 'Characters' }).click();
    await page.getByRole('link', { name: /Sigrun/ }).click();
    await page.getByRole('list', { name: 'Ledger' }).getByRole('listitem').first().waitFor();
    await page.getByRole('link', { name: 'Audit' }).click();
    await page.getByRole('list', { name: 'Events' }).locator(`a[href*="${battleId}"]`).first().waitFor();
  });
}

describeInBrowser('the main jobs in Firefox', mainJobs, 'Firefox');
