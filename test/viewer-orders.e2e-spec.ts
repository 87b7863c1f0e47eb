import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import type { BattleClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { BrowserContextOptions, Locator, Page, Route } from 'playwright-core';
import { expectAccessible } from './support/accessibility';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import { button, command, showing, switchView } from './support/browser-battle';
import { playSmallFight, smallFight } from './support/browser-fight';
import {
  cellsDrawn,
  expectInView,
  previewOn,
  withKeyboard,
  withMouse,
  withTouch,
} from './support/browser-players';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

const CARD_DUEL = join(__dirname, '../examples/rulesets/card-duel.mjs');
const TOUCH = { viewport: PHONE, hasTouch: true };

const at = (x: number, y: number) => ({ x, y });
const member = (name: string, x: number, y: number, fields: object) => ({
  id: name.toLowerCase(),
  name,
  position: at(x, y),
  ...fields,
});
const ayla = member('Ayla', 1, 1, {
  classId: 'sorcerer',
  level: 4,
  overrides: { initiative: 90, maxHealth: 200 },
});
const foe = (name: string, x: number, y: number, fields = {}) =>
  member(name, x, y, { monsterId: 'orc', traitIds: [], overrides: { maxHealth: 200 }, ...fields });

describeInBrowser('orders in the viewer', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start({ SKALD_RULESETS: CARD_DUEL });
    skald = new SkaldClient({ url: server.url });
  });
  afterAll(cleanUp);

  const open = ({ id }: { id: string }, options?: BrowserContextOptions) =>
    openPage(`${server.url}/battles/${id}`, options);
  const panel = (page: Page) => page.getByRole('region', { name: 'Orders' });
  const odds = (page: Page) => page.getByRole('group', { name: 'Odds' });
  const target = (page: Page) => page.getByRole('combobox', { name: 'Target' });
  const chosen = (page: Page) => target(page).locator('option:checked');
  const confirm = (page: Page) => command(page, () => button(page, 'Confirm').click());
  const reads = (part: Locator, ...texts: (string | RegExp)[]) =>
    eventually(async () => {
      const shown = await part.textContent();
      for (const text of texts) expect(shown).toMatch(text);
    });

  async function fight(heroes: object[], foes: object[], setting = {}) {
    const teams = [
      { id: 'heroes', members: heroes },
      { id: 'warband', members: foes },
    ];
    const setup = { grid: { width: 10, height: 6 }, teams, ...setting } as never;
    return skald.battle<'tactics'>(await skald.createBattle({ ruleset: 'tactics', seed: 'orders', setup }));
  }

  async function passTo(battle: BattleClient<'tactics'>, id: string): Promise<number> {
    for (;;) {
      const { version } = await battle.send({
        type: 'end-turn',
        actorId: (await battle.get()).state.activeId!,
      });
      if ((await battle.get()).state.activeId === id) return version;
    }
  }

  it.each([
    ['mouse', withMouse, {}],
    ['touch', withTouch, TOUCH],
    ['keyboard', withKeyboard, {}],
  ])(
    'plays a whole fight by %s, with a line and a cone laid where intended',
    async (_, playerOn, options) => {
      const battle = await smallFight(skald);
      await playSmallFight(playerOn(await open(battle, options)), battle);
    },
  );

  it('shows whom a blast reaches with their odds, the way of a move, and why an order cannot be given', async () => {
    const borin = member('Borin', 5, 2, { classId: 'warrior' });
    const guard = foe('Guard', 0, 1, { traitIds: ['watchful'] });
    const battle = await fight([ayla, borin], [guard, foe('Grukk', 6, 3)], {
      zones: [{ zoneId: 'wall-of-fire', position: at(3, 0), direction: 's' }],
    });
    const page = await open(battle);
    const means = page.getByRole('group', { name: 'Left to spend' });
    await reads(means, /Ayla · Action ready · Movement 5 · Mana (\d+) of \1/);

    await button(page, 'Move').click();
    await page.locator('[data-cell="4,1"]').click();
    await reads(
      previewOn(page),
      '3 steps for 3 movement, leaving 2',
      /Enters Wall of Fire at \(3, \d\): 7\.0 mean damage/,
      'Guard may react at (1, 1)',
    );
    expect(await page.locator('[data-preview=route]').getAttribute('points')).toMatch(
      /^1\.5,1\.5 \S+ \S+ 4\.5,1\.5$/,
    );
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press('ArrowRight');
    await reads(panel(page), 'The way to (7, 1) costs 6, and Ayla has 5 movement left.');
    expect(await button(page, 'Confirm').isDisabled()).toBe(true);
    await page.keyboard.press('Escape');
    await target(page).waitFor({ state: 'detached' });
    expect(await page.locator(':focus').textContent()).toBe('Move');

    await button(page, 'Fireball').click();
    await page.locator('[data-fighter=grukk]').click();
    await reads(
      panel(page),
      '20 mana · Range 6 · Circle of radius 2 · Cooldown 3 turns',
      'spares nobody',
      '3d6 fire damage',
    );
    await reads(previewOn(page), 'Reaches Grukk and Borin (ally)');
    await reads(odds(page), /Grukk100%10\.5/, /Borin \(ally\)100%10\.5/);
    expect(await cellsDrawn(page, 'area')).toHaveLength(13);
    expect(await cellsDrawn(page, 'danger')).toEqual([at(5, 2)]);
    await expectAccessible(page);
    await confirm(page);

    await reads(means, 'Action spent');
    await button(page, 'Fire Bolt (unavailable)').click();
    await reads(panel(page), "Ayla has used this turn's action.");
    expect(await button(page, 'Confirm').count()).toBe(0);
    await expectAccessible(page);
    await showing(page, await passTo(battle, 'ayla'));
    await button(page, 'Fireball (unavailable)').click();
    await reads(panel(page), 'Fireball is on cooldown for 3 more turns.');
  });

  it("names and chooses a combo's target, gives the odds of healing, and concedes for the team in turn", async () => {
    const items = [{ itemId: 'health_potion', quantity: 2 }];
    const battle = await fight([{ ...ayla, items }], [foe('Snik', 4, 0), foe('Orc', 2, 2)]);
    await battle.send({ type: 'use-ability', actorId: 'ayla', abilityId: 'fireball', position: at(0, 0) });
    await passTo(battle, 'ayla');
    await battle.send({ type: 'use-ability', actorId: 'ayla', abilityId: 'fire-bolt', targetId: 'orc' });
    await passTo(battle, 'ayla');
    const page = await open(battle, TOUCH);
    await page.getByRole('region', { name: 'Teams' }).getByText('Next: Ice Shard on Orc').waitFor();

    await button(page, 'Ice Shard').tap();
    await reads(chosen(page), 'Orc');
    await reads(previewOn(page), 'Step 2 of 3 of Elemental Burst');
    await target(page).selectOption('Snik');
    await reads(previewOn(page), 'Does not carry on Elemental Burst, whose next step is on Orc');
    await odds(page).waitFor();
    await expectAccessible(page);
    await button(page, 'Cancel').tap();

    await button(page, 'Use Health Potion').tap();
    const [{ expectedHealing }] = (
      await battle.odds({ type: 'use-item', actorId: 'ayla', itemId: 'health_potion' })
    ).targets;
    await reads(odds(page), 'Ayla (itself)', `Mean healing${expectedHealing!.toFixed(1)}`);
    await button(page, 'Cancel').tap();

    await page.locator('[data-fighter=orc]').tap();
    await expectInView(page.getByRole('tabpanel', { name: 'Examine' }));

    await command(page, () => button(page, 'End turn').tap());
    await button(page, 'Concede').tap();
    await reads(chosen(page), 'Concede for warband');
    expect((await confirm(page)).events[0].data).toEqual({ teamId: 'warband' });
  });

  it('gives the loot to a hero who still stands', async () => {
    const frail = member('Page', 5, 1, { classId: 'rogue', overrides: { maxHealth: 1 } });
    const battle = await fight([frail, ayla], [foe('Snik', 6, 1, { overrides: { maxHealth: 1 } })]);
    await battle.send({ type: 'use-ability', actorId: 'ayla', abilityId: 'fireball', position: at(6, 1) });
    const page = await open(battle);
    await button(page, 'Collect loot').click();
    await reads(target(page), 'All to Page (fallen)');
    expect((await confirm(page)).events[0].data.combatantId).toBe('ayla');
  });

  it("keeps the operator's odds and previews to the view on show", async () => {
    const seer = { ...ayla, overrides: { ...ayla.overrides, sight: 3 } };
    const battle = await fight([seer], [foe('Grukk', 4, 1), foe('Lurker', 6, 1)], { fogOfWar: true });
    const page = await open(battle);
    async function aimFireball(): Promise<void> {
      await button(page, 'Fireball').click();
      await page.locator('[data-fighter=grukk]').click();
      await reads(odds(page), 'Grukk');
    }
    await aimFireball();
    await reads(odds(page), 'Lurker');
    await switchView(page, 'Seen by heroes');
    await aimFireball();
    await reads(previewOn(page), 'Reaches Grukk.');
    expect(await panel(page).textContent()).not.toMatch(/lurker/i);
  });

  it('acts for the chosen wargame unit after an enemy has been read, and aims a move by the keys', async () => {
    const army = (...names: string[]) =>
      names.map((name) => `${name} [5] Q4+ D4+ | 100pts\n5x Club (A1)`).join('\n\n');
    const teams = [
      { id: 'north', army: army('Wardens', 'Rangers') },
      { id: 'south', army: army('Raiders', 'Reavers') },
    ];
    const battle = skald.battle(
      await skald.createBattle({ ruleset: 'wargame', setup: { teams }, seed: 'chosen' }),
    );
    while ((await battle.get()).state.round === 0) await battle.send({ type: 'auto' });
    const { units, activeTeamId } = (await battle.get()).state;
    const mine = units.findLast(({ teamId }) => teamId === activeTeamId)!;
    const enemy = units.find(({ teamId }) => teamId !== activeTeamId)!;
    const page = await open(battle);

    await button(page, 'End activation').waitFor();
    await page.locator(`[data-fighter=${mine.id}]`).click();
    await page.locator(`[data-fighter=${enemy.id}]`).click();
    await page.getByRole('tabpanel').getByText(enemy.name).first().waitFor();
    expect(await page.locator('[data-fighter][aria-current=true]').getAttribute('data-fighter')).toBe(
      mine.id,
    );

    await button(page, 'Advance').click();
    for (const key of ['ArrowRight', 'Shift+ArrowLeft']) await page.keyboard.press(key);
    const [x, y] = (await chosen(page).textContent())!.match(/[\d.]+/g)!.map(Number);
    expect(Math.hypot(x - mine.position!.x - 0.9, y - mine.position!.y)).toBeLessThan(0.15);
    expect(new URL(page.url()).searchParams.has('version')).toBe(false);
    await page.keyboard.press('Escape');
    const { events } = await command(page, () => button(page, 'End activation').click());
    expect(events[0].command.body).toMatchObject({ unitId: mine.id });
  });

  describe('when an answer is lost', () => {
    const commandsOf = async (battle: BattleClient, after: number) =>
      (await battle.events({ after }).all()).flatMap(({ command }) => command?.body.type ?? []);

    /** Counts the notices that have ever been on the page, however briefly. */
    async function watchNotices(page: Page): Promise<() => Promise<string[]>> {
      await page.evaluate(`globalThis.notices = new Set();
        new MutationObserver(() => {
          for (const notice of document.querySelectorAll('[aria-label=Orders] [role=alert]')) notices.add(notice.textContent);
        }).observe(document.body, { childList: true, subtree: true })`);
      return () => page.evaluate<string[]>('[...notices]');
    }

    async function cutReply(route: Route): Promise<void> {
      await route.fetch();
      await route.abort('connectionreset');
    }

    it('finds the order in the log, sends a lost one again, and sends one for two clicks', async () => {
      expectFailedRequests(/ERR_CONNECTION_RESET/);
      const battle = await fight([ayla], [foe('Orc', 3, 1)]);
      const { version } = await battle.get();
      const page = await open(battle);
      const notices = await watchNotices(page);

      await button(page, 'Fire Bolt').click();
      let requests = 0;
      page.on('request', (request) => (requests += Number(request.url().endsWith('/commands'))));
      await command(page, () =>
        button(page, 'Confirm').evaluate((confirm) => [confirm.click(), confirm.click()]),
      );
      expect(requests).toBe(1);

      await page.route('**/commands', cutReply);
      await button(page, 'End turn').click();
      await reads(panel(page), 'Orc · Action ready');
      await button(page, 'Defend').and(page.locator(':enabled')).waitFor();

      await page.route('**/commands', (route) => route.abort('connectionreset'));
      await button(page, 'Defend').click();
      const finding = page.getByText('No answer yet');
      await finding.waitFor();
      await page.unrouteAll({ behavior: 'ignoreErrors' });
      await button(page, 'Defend (unavailable)').waitFor();
      expect(await finding.count()).toBe(0);
      expect(await notices()).toEqual([]);
      expect(await commandsOf(battle, version)).toEqual(['use-ability', 'end-turn', 'defend']);
    });

    it('says that an order did not go through only once the server has said so, and not for long', async () => {
      expectFailedRequests(/409|500/);
      const battle = await fight([ayla], [foe('Orc', 3, 1)]);
      const page = await open(battle);
      const alert = panel(page).getByRole('alert');

      await page.route('**/commands', (route) =>
        route.fulfill({ status: 500, json: { status: 500, code: 'internal-error', detail: 'it broke' } }),
      );
      await button(page, 'Defend').click();
      await reads(alert, 'It is not known whether that went through');
      await page.unrouteAll();
      await command(page, () => button(page, 'Try again').click());
      expect(await alert.count()).toBe(0);

      await page.route(
        '**/commands',
        async (route) => {
          await battle.send({ type: 'move', actorId: 'ayla', to: at(0, 0) });
          await route.continue();
        },
        { times: 1 },
      );
      await button(page, 'End turn').click();
      await reads(alert, 'That did not go through');
      await showing(page, await passTo(battle, 'orc'));
      expect(await alert.count()).toBe(0);
    });

    it('keeps its doubt about an order in a shared turn when another team decides', async () => {
      expectFailedRequests(/500/);
      const battle = skald.battle(
        (await skald.createBattle({ ruleset: 'card-duel', setup: {} } as never)).battleId,
      );
      const page = await open(battle);
      await page.route('**/commands', (route) =>
        route.fulfill({ status: 500, json: { status: 500, code: 'internal-error', detail: 'it broke' } }),
      );
      await page
        .getByRole('button', { name: /^red · Choose/ })
        .first()
        .click();
      const alert = panel(page).getByRole('alert');
      await reads(alert, 'It is not known whether that went through');
      await showing(page, (await battle.send({ type: 'auto', teamId: 'blue' })).version);
      await page.unrouteAll();
      await command(page, () => button(page, 'Try again').click());
      expect(await alert.count()).toBe(0);
    });

    it('asks again with its key in a shared turn of a game with no board', async () => {
      expectFailedRequests(/ERR_CONNECTION_RESET/);
      const battle = skald.battle(
        (await skald.createBattle({ ruleset: 'card-duel', setup: {} } as never)).battleId,
      );
      const { version } = await battle.get();
      const page = await open(battle);
      const notices = await watchNotices(page);

      await page.route('**/commands', cutReply);
      await page
        .getByRole('button', { name: /^red · Choose/ })
        .first()
        .click();
      await page.getByText('No answer yet').waitFor();
      await page.unrouteAll({ behavior: 'ignoreErrors' });
      await page
        .getByRole('button', { name: /^Choose/, disabled: false })
        .first()
        .waitFor();
      expect(await page.getByText('No answer yet').count()).toBe(0);
      expect(await notices()).toEqual([]);
      expect(await commandsOf(battle, version)).toEqual(['choose']);
    });
  });
});
