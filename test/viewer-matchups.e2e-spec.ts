import { SkaldClient } from '@skald/client';
import type { MatchupCell } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { describeInBrowser, expectFailedRequests, openPage } from './support/browser';
import { button } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

const WARDENS = 'Wardens [5] Q4+ D4+ | 100pts | Moonlit\n5x Rifle (24", A1), 5x Knife (A1)';
const BRUTES = '<img src=x onerror=alert(1)> [3] Q4+ D3+ | 150pts | Tough(3)\n3x Club (A3)';
const ATTACKERS = [WARDENS, WARDENS, BRUTES].join('\n\n');
const DEFENDERS =
  'Militia [10] Q5+ D5+ | 90pts\n10x Bill (A1)\n\nAugur [1] Q4+ D5+ | 60pts | Caster(2), Tough(3)\nStaff (A2)';
const QUESTION = { attackers: ATTACKERS, defenders: DEFENDERS, rulebook: 'opr-3.5' };

describeInBrowser('the matchups on the balance page', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start();
    skald = new SkaldClient({ url: server.url });
  });
  afterAll(cleanUp);

  const field = (page: Page, name: string) => page.getByRole('textbox', { name });
  const select = (page: Page, name: string) => page.getByRole('combobox', { name });
  const cells = (page: Page) => page.locator('[role=grid] button');

  async function formWith(attackers: string, defenders: string, options?: BrowserContextOptions) {
    const page = await openPage(`${server.url}/balance?tab=matchups`, options);
    await field(page, 'Attackers').fill(attackers);
    await field(page, 'Defenders').fill(defenders);
    await select(page, 'Rulebook').selectOption('opr-3.5');
    return page;
  }

  async function compare(page: Page): Promise<void> {
    await Promise.all([page.waitForResponse('**/matchups'), button(page, 'Compare').click()]);
    await cells(page).first().waitFor();
  }

  async function expectCells(page: Page, texts: string[]): Promise<void> {
    await eventually(async () => expect(await cells(page).allInnerTexts()).toEqual(texts));
  }

  it("shows the server's figures for each attack and measure, and swaps the sides", async () => {
    const page = await formWith(ATTACKERS, DEFENDERS);
    await page.getByText(/^One Page Rules 3.5 \(unofficial\)\. /).waitFor();
    await field(page, 'Distance').fill('10');
    await page.getByLabel('The defenders are in cover').check();
    await compare(page);
    const ground = { ...QUESTION, distance: 10, cover: true };
    const { matchups } = await skald.matchups(ground);
    await expectCells(
      page,
      matchups.map(({ shooting }) => (shooting.possible ? shooting.pointsPerPoint!.toFixed(2) : '–')),
    );
    expect(await page.getByRole('button', { name: /No weapon has the range$/ }).count()).toBe(2);

    await page.getByText('Charge', { exact: true }).click();
    const measures: [string, (charge: MatchupCell['charge']) => number][] = [
      ['Mean wounds', ({ wounds }) => wounds.mean],
      ['Mean kills', ({ kills }) => kills.mean],
      ['Chance to destroy', ({ destroyChance }) => destroyChance * 100],
      ['Chance that the defender is Shaken', ({ shakenChance }) => shakenChance * 100],
      ['Chance that the defender is routed', ({ routChance }) => routChance * 100],
      ['Points that the charger loses', ({ attacker }) => attacker.pointsRemoved],
      ['Chance that the charger is Shaken', ({ attacker }) => attacker.shakenChance * 100],
    ];
    for (const [label, valueOf] of measures) {
      await select(page, 'Measure').selectOption({ label });
      await page.getByRole('grid', { name: label }).waitFor();
      const texts = await cells(page).allInnerTexts();
      matchups.forEach(({ charge }, index) => {
        const error = Math.abs(parseFloat(texts[index].replace(/[<>]/, '')) - valueOf(charge));
        expect(error).toBeLessThan(label.startsWith('Mean') ? 0.051 : 1);
      });
    }

    await select(page, 'Measure').selectOption({ label: 'Mean wounds' });
    await field(page, 'Distance').fill('20');
    await page.getByText('The form has changed').waitFor();
    await compare(page);
    await button(page, 'Swap sides').click();
    const back = await skald.matchups({
      ...ground,
      attackers: DEFENDERS,
      defenders: ATTACKERS,
      distance: 20,
    });
    await expectCells(
      page,
      back.matchups.map(({ charge }) => `(${charge.wounds.mean.toFixed(1)})`),
    );
    expect(await field(page, 'Attackers').inputValue()).toBe(DEFENDERS);
  });

  it('keeps a choice that was made just before the table is replaced', async () => {
    const page = await formWith(ATTACKERS, DEFENDERS);
    await compare(page);
    await button(page, 'Swap sides').evaluate((swap: HTMLElement) => {
      swap.ownerDocument.querySelector<HTMLElement>('[value=charge]')!.click();
      swap.click();
    });
    await page.getByRole('rowheader', { name: 'Militia' }).waitFor();
    await page.getByText('One whole melee').waitFor();
    expect(new URL(page.url()).searchParams.get('attack')).toBe('charge');
  });

  it('tells namesakes apart, keeps names as text, and marks and lists gaps and warnings', async () => {
    const page = await formWith(`++ Patrol [GF 999pts] ++\n\n${ATTACKERS}`, DEFENDERS);
    await compare(page);
    const rows = page.getByRole('rowheader');
    expect((await rows.allInnerTexts()).map((text) => text.split('\n')[0])).toEqual([
      'Wardens',
      'Wardens 2',
      '<img src=x onerror=alert(1)>',
    ]);
    expect(await rows.getByRole('img', { name: 'Not played as written: Moonlit' }).count()).toBe(2);
    expect(
      await page
        .getByRole('columnheader')
        .getByRole('img', { name: /Caster/ })
        .count(),
    ).toBe(1);
    expect(await page.getByRole('region', { name: 'Attackers: not played' }).innerText()).toMatch(
      /Moonlit\s+Not played\s+Wardens and Wardens 2\s+This rulebook does not define it/,
    );
    const listed = await page.getByRole('region', { name: 'Defenders: not played' }).innerText();
    for (const { detail } of (await skald.matchups(QUESTION)).defenders[1].gaps) {
      expect(listed).toContain(detail);
    }
    await page.getByRole('region', { name: 'Warnings' }).getByText('999 points').waitFor();
  });

  it("opens a cell by keyboard to both sides' distributions, and comes back to it", async () => {
    const page = await formWith(ATTACKERS, DEFENDERS);
    await compare(page);
    await page.getByText('Charge', { exact: true }).click();
    await select(page, 'Measure').focus();
    for (const key of ['Tab', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter']) {
      await page.keyboard.press(key);
    }

    const dialog = page.getByRole('dialog', { name: 'Charge: Wardens 2 against Augur' });
    await dialog.waitFor();
    const { charge } = (await skald.matchups(QUESTION)).matchups[3];
    for (const [name, losses] of [
      ['The defender loses', charge],
      ['The charger loses', charge.attacker],
    ] as const) {
      const side = dialog.getByRole('region', { name });
      const shown = await side.getByRole('table', { name: 'Wounds' }).getByRole('cell').allInnerTexts();
      expect(shown).toEqual(losses.wounds.distribution.map((chance) => `${(chance * 100).toFixed(1)}%`));
      expect(await side.innerText()).toMatch(
        new RegExp(`Shaken\\s+${(losses.shakenChance * 100).toFixed(1)}%`),
      );
    }
    await dialog.getByText('Moonlit').waitFor();
    await page.keyboard.press('Escape');
    await page.locator('[aria-label^="Wardens 2 against Augur"]:focus').waitFor();
  });

  it('shows what is wrong with a list by its own field', async () => {
    expectFailedRequests(/400|422/);
    const faulty = 'Militia [10] Q5+ D5+ | 90pts\n10x Bill (A';
    const page = await formWith(ATTACKERS, faulty);
    await Promise.all([page.waitForResponse('**/matchups'), button(page, 'Compare').click()]);
    const { message } = await skald.importArmy(faulty).catch((error) => error);
    await page.getByRole('tabpanel').getByText(message.slice(1)).waitFor();
    expect(await field(page, 'Defenders').getAttribute('aria-invalid')).toBe('true');
    expect(await field(page, 'Attackers').getAttribute('aria-invalid')).toBe('false');
    expect(await page.getByText('The lists were not compared').count()).toBe(0);
  });

  it('scrolls 41 units by 41 from files under fixed headings on a phone, and opens a cell at a tap', async () => {
    const book = Array.from({ length: 41 }, (_, n) => WARDENS.replace('Wardens', `Company ${n + 1}`)).join(
      '\n\n',
    );
    const page = await formWith('', '', { viewport: { width: 390, height: 800 }, hasTouch: true });
    for (const side of ['Attackers', 'Defenders']) {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        button(page, `Open a file: ${side}`).tap(),
      ]);
      await chooser.setFiles({ name: 'book.txt', mimeType: 'text/plain', buffer: Buffer.from(book) });
    }
    await compare(page);
    expect(await cells(page).count()).toBe(41 * 41);

    await cells(page).first().press('End');
    for (let row = 0; row < 40; row++) await page.keyboard.press('ArrowDown');
    const frame = (await page.locator('[role=grid]').locator('..').boundingBox())!;
    expect((await page.locator('thead th').last().boundingBox())!.y).toBeCloseTo(frame.y, 0);
    expect((await page.locator('tbody th').last().boundingBox())!.x).toBeCloseTo(frame.x, 0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    await cells(page).last().tap();
    await page.getByText('Shooting: Company 41 against Company 41').waitFor();
  });
});
