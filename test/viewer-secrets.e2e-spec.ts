import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import type { BattleClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import {
  button,
  command,
  enterToken,
  expectBoardAt,
  scrubTo,
  showing,
  switchView,
} from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(120_000);

const KEY = 'the-operators-key-for-these-tests';
const CARD_DUEL = join(__dirname, '../examples/rulesets/card-duel.mjs');
const HIDDEN_NAME = 'Vexmorrow';

describeInBrowser('secrets in the viewer', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start({ SKALD_API_KEY: KEY, SKALD_RULESETS: CARD_DUEL });
    skald = new SkaldClient({ url: server.url, token: KEY });
  });
  afterAll(cleanUp);

  async function openAs(token: string, path: string, options?: BrowserContextOptions): Promise<Page> {
    expectFailedRequests(/401/);
    const page = await openPage(`${server.url}/battles/${path}`, options);
    await enterToken(page, token);
    await page.locator('[data-version]').waitFor();
    return page;
  }

  const viewSwitch = (page: Page) => page.getByRole('button', { name: /^View: / });
  const awaited = (page: Page) => page.getByRole('group', { name: 'Waiting for' });
  const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true }).waitFor();

  describe('in fog of war', () => {
    /** It is Ayla's turn. She sees three cells: Grukk and Snik are at the edge of that, and a third is far beyond. */
    async function corridor() {
      const enemy = (id: string, name: string, x: number, y: number, overrides = {}) => ({
        id,
        name,
        monsterId: 'goblin',
        position: { x, y },
        overrides,
      });
      const ayla = {
        id: 'ayla',
        name: 'Ayla',
        classId: 'mage',
        position: { x: 1, y: 1 },
        overrides: { sight: 3 },
      };
      const lurkers = [
        enemy('near', 'Grukk', 4, 1),
        enemy('frail', 'Snik', 4, 2, { maxHealth: 1, defense: 0 }),
        enemy('far', HIDDEN_NAME, 15, 1),
      ];
      const created = await skald.createBattle({
        ruleset: 'tactics',
        seed: 'a hit',
        turnTimeoutSeconds: 600,
        setup: {
          fogOfWar: true,
          grid: { width: 16, height: 3 },
          teams: [
            { id: 'scouts', members: [ayla] },
            { id: 'lurkers', members: lurkers },
          ],
        },
      });
      const battle = skald.battle<'tactics'>(created.battleId);
      await passToAyla(battle);
      return { ...created, battle, version: (await battle.get()).version };
    }

    async function passToAyla(battle: BattleClient<'tactics'>): Promise<void> {
      for (;;) {
        const { activeId } = (await battle.get()).state;
        if (activeId === 'ayla') return;
        await battle.send({ type: 'end-turn', actorId: activeId! });
      }
    }

    async function firstDarkColumn(page: Page): Promise<number> {
      const squares = (await page.locator('[data-fog]').getAttribute('d'))!;
      return Math.min(...Array.from(squares.matchAll(/M(\d+) /g), ([, x]) => Number(x)));
    }

    it('shows a seat what it sees and remembers, and never who is hidden', async () => {
      const { battle, seats, version } = await corridor();
      // Asking for another view gets a seat nothing while the battle runs.
      const page = await openAs(seats.scouts, `${battle.id}?view=all`);
      const seen = battle.seenBy('scouts');
      const expectNoSecret = async () =>
        expect(await page.content()).not.toMatch(RegExp(`${HIDDEN_NAME}|undefined`));
      await expectBoardAt(page, seen, version);
      expect(await firstDarkColumn(page)).toBe(5);
      expect(await page.locator('[data-unseen]').allTextContents()).toEqual(['farUnseen']);
      expect(await awaited(page).getByRole('timer').getAttribute('datetime')).toBe(
        (await battle.get()).turnDeadline,
      );
      expect(await viewSwitch(page).count()).toBe(0);

      await page.locator('[data-fighter=near]').click();
      await page.getByText('cooldowns and combos under way are kept from this view').waitFor();
      await expectNoSecret();
      await button(page, 'Fire Bolt').click();
      await page.locator('[data-fighter=frail]').click();
      await page.getByRole('group', { name: 'Odds' }).waitFor();
      const { events } = await command(page, () => button(page, 'Confirm').click());
      expect(events.map(({ type }) => type)).toContain('CombatantDefeated');
      await button(page, 'Move').click();
      await page.locator('[data-cell="0,1"]').click();
      await command(page, () => button(page, 'Confirm').click());

      expect(await firstDarkColumn(page)).toBe(4);
      await page.getByRole('img', { name: 'Grukk, last seen at (4, 1) in round 1' }).waitFor();
      await page.getByRole('img', { name: 'Snik, last seen fallen at (4, 2) in round 1' }).waitFor();
      await page.getByText('Grukk is out of sight').waitFor();
      await command(page, () => button(page, 'End turn').click());
      await heading(page, 'Waiting for lurkers');
      await page.getByText(/’s turn, unseen$/).waitFor();

      await passToAyla(battle);
      const head = (await battle.get()).version;
      await expectBoardAt(page, seen, head);
      await page.getByRole('tab', { name: 'Charts' }).click();
      await page.getByRole('combobox', { name: 'Whose' }).selectOption('lurkers');
      await page.getByRole('tabpanel').getByText('Grukk').waitFor();
      await expectNoSecret();
      await page.getByRole('tab', { name: 'Log' }).click();
      for (let earlier = head; earlier > 0; earlier--) {
        await scrubTo(page, earlier);
        await expectNoSecret();
      }

      const log = page.getByRole('list', { name: 'Log' });
      await log.getByRole('button').first().click();
      await log.getByText(/^Shown in part/).waitFor();
      await expectNoSecret();
      await log
        .getByText(/^\d+ things happen unseen\.$/)
        .first()
        .click();
      await log.getByText(/^Concealed: /).waitFor();
    });

    it('lets a spectator switch views once the battle ends, at the same version', async () => {
      const { battle, spectatorToken, version } = await corridor();
      const page = await openPage(
        `${server.url}/battles/${battle.id}?version=${version}#token=${spectatorToken}`,
      );
      await page.getByText('Spectators are shown only what every side sees.').waitFor();
      await expectBoardAt(page, battle.seenBy('spectators'), version);
      expect(await viewSwitch(page).count()).toBe(0);

      await battle.send({ type: 'concede', teamId: 'scouts' });
      await switchView(page, 'The whole truth');
      await expectBoardAt(page, battle, version);
      await page.getByRole('region', { name: 'Teams' }).getByText(HIDDEN_NAME).waitFor();
      await switchView(page, 'Seen by scouts');
      await expectBoardAt(page, battle.seenBy('scouts'), version);
      expect(await page.locator('[data-fighter=far]').count()).toBe(0);

      await page.keyboard.press('ArrowLeft');
      await page.waitForURL(`**/${battle.id}?view=scouts&version=${version - 1}`);
      await page.reload();
      await button(page, 'View: Seen by scouts').waitFor();
      await showing(page, version - 1);
      await button(page, 'Latest event').click();
      await expectBoardAt(page, battle, (await battle.get()).version);
      expect(await page.locator('[data-fog]').count()).toBe(0);
    });

    it('takes the state from the whole truth when the event that reveals it has none', async () => {
      const { battle, spectatorToken } = await corridor();
      const { version } = await battle.send({ type: 'abort' });
      const page = await openPage(`${server.url}/battles/${battle.id}#token=${spectatorToken}`);
      // It stands in for a state that is too large to be revealed.
      const events = (await battle.seenBy('scouts').events().all()).map((event) =>
        event.type === 'StateRevealed' ? { ...event, data: {} } : event,
      );
      const body = events.map((event) => `id: ${event.version}\ndata: ${JSON.stringify(event)}\n\n`).join('');
      await page.route(/\/stream\?.*view=scouts/, (route) =>
        route.fulfill({ contentType: 'text/event-stream', body }),
      );
      await switchView(page, 'Seen by scouts');
      await expectBoardAt(page, battle, version);
      await page.locator('[data-fighter=far]').waitFor();
    });

    it('lets the operator play from a team’s view, and has no switch without secrets', async () => {
      const { battle } = await corridor();
      const page = await openAs(KEY, battle.id, { viewport: PHONE });
      await switchView(page, 'Seen by scouts');
      const { version } = await command(page, () => button(page, 'Defend').click());
      await expectBoardAt(page, battle.seenBy('scouts'), version);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);

      expectFailedRequests(/400/);
      await page.goto(`${server.url}/battles/${battle.id}?view=nobody`);
      await button(page, 'View: The whole truth').waitFor();

      const open = await skald.createBattle({ scenario: 'crypt-ambush', seed: 'open' });
      await page.goto(`${server.url}/battles/${open.battleId}?view=heroes`);
      await awaited(page).getByText('heroes').waitFor();
      expect(await viewSwitch(page).or(page.getByRole('note')).count()).toBe(0);
    });
  });

  describe('in a turn that two teams share', () => {
    async function duel() {
      const { battleId, seats } = await skald.createBattle({
        ruleset: 'card-duel',
        setup: {},
        turnTimeoutSeconds: 600,
      } as never);
      const { state, deadlines } = (await server.get(`/v1/battles/${battleId}`)).body;
      return { battleId, seats, deadlines, hands: state.hands, deck: state.deck };
    }
    const choose = (page: Page, card: string) => button(page, `Choose: ${card}`).click();

    it('tells a seat whom it waits for, and keeps the other’s cards from it until the end', async () => {
      const { battleId, seats, deadlines, hands, deck } = await duel();
      const page = await openAs(seats.red, battleId);
      const expectNoSecret = async () =>
        expect(await page.content()).not.toMatch(RegExp([...hands.blue, ...deck].join('|')));
      const timers = awaited(page).getByRole('timer');
      await timers.nth(1).waitFor();
      expect(await awaited(page).textContent()).toMatch(/^Waiting forred\d+:\d\dblue\d+:\d\d$/);
      expect(await timers.nth(1).getAttribute('datetime')).toBe(deadlines.blue);
      await expectNoSecret();

      const { version } = await command(page, () => choose(page, hands.red[0]));
      await heading(page, 'You have decided. Waiting for blue');
      expect(await awaited(page).textContent()).toMatch(/^Waiting forblue/);
      await expectNoSecret();

      await scrubTo(page, version - 1);
      await skald.battle(battleId).send({ type: 'concede', teamId: 'blue' });
      await switchView(page, 'Seen by blue');
      await showing(page, version - 1);
      const state = await page.getByRole('region', { name: 'State' }).innerText();
      expect([...hands.red, ...hands.blue].filter((card) => state.includes(card))).toEqual(hands.blue);
    });

    it('accepts the choices of two seats that are sent at once', async () => {
      const { battleId, seats, hands } = await duel();
      const [red, blue] = [await openAs(seats.red, battleId), await openAs(seats.blue, battleId)];
      // Red's command is held on its way until blue's has been played.
      const held: (() => Promise<void>)[] = [];
      await red.route('**/commands', (route) => void held.push(() => route.continue()));
      await choose(red, hands.red[0]);
      await eventually(() => expect(held).toHaveLength(1));
      await command(blue, () => choose(blue, hands.blue[0]));
      await command(red, held[0]);

      for (const page of [red, blue]) {
        await page.getByText('Round 2 · a shared turn').waitFor();
        await heading(page, 'Your move');
      }
    });

    it('keeps a seat’s buttons in place while the other decides', async () => {
      const { battleId, seats, hands } = await duel();
      const page = await openAs(seats.red, battleId);
      await heading(page, 'Your move');
      // No later list of actions comes.
      await page.route('**/actions', () => undefined);
      await showing(page, (await skald.battle(battleId).send({ type: 'auto', teamId: 'blue' })).version);
      expect(await page.content()).not.toMatch(RegExp(hands.blue.join('|')));
      await command(page, () => choose(page, hands.red[0]));
    });
  });
});
