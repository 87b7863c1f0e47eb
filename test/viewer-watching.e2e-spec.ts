import { SkaldClient } from '@skald/client';
import type { BattleClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { expectAccessible } from './support/accessibility';
import { describeInBrowser, openPage, PHONE } from './support/browser';
import { button, expectBoardAt, scrubTo, showing } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

/** Holds each animation at its start, so that a test looks at the frames that it chooses, however slow the machine. */
const HOLD_ANIMATIONS = `new MutationObserver(() => document.getAnimations().forEach((one) => one.pause()))
  .observe(document.body, { subtree: true, childList: true, attributes: true })`;

describeInBrowser('watching a battle', () => {
  let server: Server;
  let skald: SkaldClient;
  let raid: BattleClient<'tactics'>;
  let clash: BattleClient<'wargame'>;

  beforeAll(async () => {
    server = await Server.start();
    skald = new SkaldClient({ url: server.url });
    raid = skald.battle<'tactics'>(await skald.createBattle({ scenario: 'goblin-raid', seed: 'viewer' }));
    clash = skald.battle<'wargame'>(await skald.createBattle({ scenario: 'border-clash', seed: 'viewer' }));
    await Promise.all([raid.playOut(), clash.playOut()]);
  });
  afterAll(cleanUp);

  async function open({ id }: { id: string }, search = '', options?: BrowserContextOptions) {
    const page = await openPage(`${server.url}/battles/${id}${search}`, options);
    await page.locator('[data-version]').waitFor();
    return page;
  }

  async function stepTo(page: Page, version: number) {
    await scrubTo(page, version - 1);
    await page.keyboard.press('ArrowRight');
    await showing(page, version);
  }

  async function middleOf(shape: Locator) {
    const { x, y, width, height } = (await shape.boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  }

  const effect = (page: Page, kind: string) => page.locator(`[data-effect=${kind}]`);
  const inMotion = (page: Page) =>
    page
      .getByRole('group', { name: 'Board' })
      .evaluate((board) => board.getAnimations({ subtree: true }).length);
  const addressHas = (page: Page, name: string, value: string) =>
    page.waitForURL(({ searchParams }) => searchParams.get(name) === value);

  it('gives each fighter one name, on the board, in its team, in the log and in reports', async () => {
    const { version } = (await raid.events({ type: 'RoundStarted' }).all())[0];
    const page = await open(raid, `?version=${version}`);
    const labels = ({ combatants }) =>
      ['snatch', 'grab'].map((id) => combatants.find((one) => one.id === id).label);
    expect(labels(await raid.stats())).toEqual(['Goblin', 'Goblin 2']);

    expect(await page.locator('[data-fighter=grab]').getAttribute('aria-label')).toMatch(/^Goblin 2, /);
    const letters = await page.locator('[data-piece] > text').allTextContents();
    expect(letters).toEqual(expect.arrayContaining(['Go', 'Go2']));
    expect(new Set(letters).size).toBe(letters.length);
    await page.getByRole('region', { name: 'Teams' }).getByText('Goblin 2', { exact: true }).waitFor();
    await page.getByLabel('Search the log').fill('joins');
    await page.getByText(/^Goblin 2 joins team/).waitFor();
    await page.getByLabel('Search the log').fill('drops');
    const loot = page.getByRole('list', { name: 'Log' });
    await loot
      .getByText(/ drops /)
      .first()
      .waitFor();
    expect(await loot.innerText()).not.toMatch(/[a-z]_[a-z]/);
    await expectAccessible(page);
  });

  it('walks a piece through each cell of its path, and drops the walk at a jump', async () => {
    const moves = await raid.events({ type: 'CombatantMoved' }).all();
    const isBent = ({ path }) => new Set(path.slice(1).map(({ y }, index) => y - path[index].y)).size > 1;
    const { version, data } = moves.find((move) => isBent(move.data))!;
    const page = await open(raid, '?version=1');
    await page.evaluate(HOLD_ANIMATIONS);
    await stepTo(page, version);

    const visited = await page.locator(`[data-piece=${data.actorId}]`).evaluate((piece) => {
      const [walk] = piece.getAnimations();
      const { duration } = walk.effect.getTiming();
      return Array.from({ length: 200 }, (_, frame) => {
        walk.currentTime = (duration * frame) / 200;
        const { e, f } = piece.computedStyleMap().get('transform').toMatrix();
        return { x: e - 0.5, y: f - 0.5 };
      });
    });
    for (const cell of data.path) {
      expect(Math.min(...visited.map(({ x, y }) => Math.hypot(x - cell.x, y - cell.y)))).toBeLessThan(0.1);
    }

    await scrubTo(page, version + 20);
    expect(await inMotion(page)).toBe(0);
    await expectBoardAt(page, raid, version + 20);
  });

  it('acts out blows, falls, combos and zones, and with reduced motion only marks them', async () => {
    const events = await raid.events().all();
    const first = (wanted: string) => events.find(({ type }) => type === wanted)!.version;
    const page = await open(raid, '?version=1');
    await page.evaluate(HOLD_ANIMATIONS);
    const kinds = {
      AttackRolled: 'strike',
      DamageDealt: 'hurt',
      CombatantDefeated: 'fall',
      ZoneCreated: 'spread',
    };
    for (const [type, kind] of Object.entries(kinds)) {
      await stepTo(page, first(type));
      expect([type, await effect(page, kind).count()]).toEqual([type, 1]);
    }
    expect(await page.locator('[data-banner]').textContent()).toBe('ZoneWall of Fire');
    await page.evaluate('document.getAnimations().forEach((one) => one.finish())');
    await effect(page, 'spread').waitFor({ state: 'detached' });

    const still = await open(raid, '?version=1', { reducedMotion: 'reduce', viewport: PHONE });
    await stepTo(still, first('DamageDealt'));
    expect(await still.locator('[data-upshot]').textContent()).toMatch(/^−\d+$/);
    expect(await inMotion(still)).toBe(0);
    await stepTo(still, first('ComboCompleted'));
    expect(await still.locator('[data-banner]').innerText()).toMatch(/^combo\s+\w/i);
    await expectAccessible(still);
  });

  it("puts a unit's losses on that unit in a crowd, marks where it fell, and labels objectives", async () => {
    const events = await clash.events().all();
    const fall = events.find(({ type }) => type === 'UnitDestroyed')!;
    const wounds = events.findLast(
      ({ type, version }) => type === 'WoundsAllocated' && version < fall.version,
    )!;
    const { unitId, attackerId } = wounds.data;
    const { units } = (await clash.get({ version: wounds.version })).state;
    const [at, beside] = [unitId, attackerId].map(
      (wanted) => units.find(({ id }) => id === wanted)!.position!,
    );
    expect(Math.hypot(at.x - beside.x, at.y - beside.y)).toBeLessThan(3);
    const page = await open(clash);
    for (const [version, victim] of [
      [wounds.version, `[data-fighter=${unitId}]`],
      [fall.version, `[data-fallen=${unitId}] path`],
    ] as const) {
      await scrubTo(page, version);
      const [tally, own, other] = await Promise.all(
        [`[data-upshot=${unitId}] rect`, victim, `[data-fighter=${attackerId}]`].map((one) =>
          middleOf(page.locator(one)),
        ),
      );
      expect(Math.hypot(tally.x - own.x, tally.y - own.y)).toBeLessThan(
        Math.hypot(tally.x - other.x, tally.y - other.y),
      );
    }

    await page.keyboard.press('End');
    await page.getByRole('img', { name: 'Eel Hounds was destroyed here' }).waitFor();
    await page
      .getByRole('img', { name: /^Objective west-crossing/ })
      .getByText('west-crossing', { exact: true })
      .waitFor();
    const { state } = await clash.get();
    const held = state.teams.map(
      ({ id }) => `${id} ${state.objectives.filter(({ teamId }) => teamId === id).length}`,
    );
    const result = page.getByRole('region', { name: 'Result' });
    await result.getByText('held more objectives after the last round').waitFor();
    expect(await page.getByRole('group', { name: 'Score' }).textContent()).toBe(`Objectives${held.join('')}`);
    await expectAccessible(page);
  });

  it("shows a hero's own Quality once its squad is dead, and its rules' ratings", async () => {
    const captain = { name: 'Captain', size: 1, quality: 2, defense: 2, rules: ['Hero', 'Tough(30)'] };
    const squad = { id: 'levy', name: 'Levy', size: 1, quality: 6, defense: 6, heroes: [captain] };
    const teams = [
      { id: 'north', army: { units: [squad] } },
      { id: 'south', army: 'Wardens [5] Q2+ D4+ | 100pts\n5x Rifle (72", A2)' },
    ];
    const battle = skald.battle(
      await skald.createBattle({ ruleset: 'wargame', setup: { teams }, seed: 'hero' }),
    );
    await battle.playOut();
    const [{ version }] = await battle.events({ type: 'ModelKilled' }).all();
    const page = await open(battle, `?version=${version}`);

    await page.locator('[data-fighter=levy]').press('Enter');
    const sheet = page.getByRole('tabpanel');
    await sheet.getByText('Tough(30)').waitFor();
    expect(await sheet.innerText()).toMatch(/Quality\s+2\+/);
    expect(await sheet.innerText()).not.toMatch(/\bX\b/);
  });

  it.each([
    ['crypt-ambush', 'concedes'],
    ['ford-patrol', 'concedes'],
    ['crypt-ambush', 'flees'],
  ])('charts a team of %s that %s as falling to nothing', async (scenario, leaving) => {
    const battle = skald.battle(await skald.createBattle({ scenario, seed: 'viewer' }));
    const [{ id: teamId }] = (await battle.get()).state.teams;
    await battle.send({ type: 'auto' });
    if (leaving === 'concedes') await battle.send({ type: 'concede', teamId });
    for (let now = await battle.get(); now.state.status === 'active'; now = await battle.get()) {
      await battle.send({ type: 'flee', actorId: now.state.activeId });
    }
    const page = await open(battle);
    const reason = leaving === 'concedes' ? 'The other side conceded.' : 'No enemy was left standing.';
    await page.getByRole('region', { name: 'Result' }).getByText(reason).waitFor();
    await page.getByRole('tab', { name: 'Charts' }).click();

    const endsAtNothing = async () => {
      const read = (selector: string, name: string) =>
        page
          .locator(selector)
          .evaluateAll((all, wanted) => all.map((one) => one.getAttribute(wanted)!), name);
      const floor = Math.max(...(await read('.recharts-cartesian-grid-horizontal line', 'y1')).map(Number));
      return (await read('.recharts-line-curve', 'd')).map(
        (path) => Number(path.split(',').at(-1)) === floor,
      );
    };
    await eventually(async () => expect(await endsAtNothing()).toEqual([true, false]));
    await page.getByLabel('Whose').selectOption(teamId);
    await addressHas(page, 'members', teamId);
    await page.reload();
    await page.getByRole('tab', { name: 'Charts' }).click();
    await eventually(async () => expect(await endsAtNothing()).toEqual([true, true]));
    await expectAccessible(page);
  });

  it("keeps the log's search, its open line and the speed in the address", async () => {
    const defeats = (await raid.log()).filter(({ text }) => /wolf/i.test(text) && text.includes('defeat'));
    const page = await open(raid, '?version=1');
    const lines = page.getByRole('list', { name: 'Log' }).getByRole('listitem');

    await page.getByLabel('Search the log').fill('DEFEAT wolf');
    await page.getByText(new RegExp(`^${defeats.length} of \\d+ lines$`)).waitFor();
    await lines.nth(1).getByRole('button').click();
    await showing(page, defeats[1].version);
    await page.getByRole('combobox', { name: 'Speed' }).selectOption('4');
    await addressHas(page, 'version', String(defeats[1].version));
    await page.reload();

    expect(JSON.parse(await page.getByLabel('Raw event').innerText()).version).toBe(defeats[1].version);
    expect(await page.getByLabel('Search the log').inputValue()).toBe('DEFEAT wolf');
    expect(await page.getByRole('combobox', { name: 'Speed' }).inputValue()).toBe('4');
    await expectAccessible(page);
    await page.getByLabel('Search the log').fill('(.*');
    await page.getByText('No line matches').waitFor();
  });

  it('lets a reader leave a replay that is playing, for a page that is slow to load', async () => {
    const page = await open(raid, '?version=20');
    await button(page, 'Play').click();
    await page.route('**/assets/audit-page-*.js', async (route) => {
      const shown = async () => Number(await page.locator('[data-version]').getAttribute('data-version'));
      const from = await shown();
      await eventually(async () => expect(await shown()).toBeGreaterThan(from + 8));
      await route.continue();
    });
    // A busy page: the version is due in the address before the click has been rendered.
    await page.evaluate(`new MutationObserver((changes, observer) => {
      observer.disconnect();
      setTimeout(() => {
        document.querySelector('a[href="/audit"]').click();
        for (const until = performance.now() + 500; performance.now() < until; );
      }, 50);
    }).observe(document.querySelector('[data-version]'), { attributeFilter: ['data-version'] })`);
    await page.getByRole('heading', { name: 'Audit' }).waitFor();
    expect(new URL(page.url()).search).toBe('');
  });

  it('leaves a reader of a live log where they are, and does not rewind at Play', async () => {
    const battle = skald.battle(await skald.createBattle({ scenario: 'goblin-raid', seed: 'live' }));
    const playOn = async () => (await battle.send({ type: 'auto' })).version;
    await playOn();
    const page = await open(battle);
    const opening = page.getByText(/battle begins/);

    await page.locator('li[aria-current]').hover();
    await eventually(async () => {
      await page.mouse.wheel(0, -100_000);
      expect(await opening.count()).toBe(1);
    });
    const head = await playOn();
    await showing(page, head);
    expect(await opening.count()).toBe(1);
    await button(page, 'Back to the latest').click();
    await page.locator('li[aria-current]').getByText(String(head), { exact: true }).waitFor();

    await button(page, 'Pause').click();
    await addressHas(page, 'version', String(head));
    await button(page, 'Play').click();
    await button(page, 'Pause').waitFor();
    expect(await page.getByRole('slider', { name: 'Version' }).inputValue()).toBe(String(head));
    await showing(page, await playOn());
  });
});
