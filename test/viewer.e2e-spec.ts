import { readFileSync } from 'node:fs';
import { SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { Page } from 'playwright-core';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import { battleIdOf, button, command, expectBoardAt, scrubTo, showing } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

const SCENARIOS = [
  { scenario: 'crypt-ambush', roll: 'AttackRolled' },
  { scenario: 'ford-patrol', roll: 'HitsRolled' },
] as const;

describeInBrowser('the viewer', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start();
    skald = new SkaldClient({ url: server.url });
  });
  afterAll(cleanUp);

  async function finished(scenario: string) {
    const battle = skald.battle(await skald.createBattle({ scenario, seed: 'viewer' }));
    await battle.playOut();
    return { battle, head: (await battle.get()).version, url: `${server.url}/battles/${battle.id}` };
  }

  const target = (page: Page) => page.getByRole('combobox', { name: 'Target' });
  const confirm = (page: Page) => command(page, () => button(page, 'Confirm').click());

  it('starts a tactics scenario from an empty store, and plays a turn with its odds', async () => {
    const empty = await Server.start();
    const page = await openPage(empty.url);
    await button(page, 'Start Crypt Ambush').click();
    const battle = new SkaldClient({ url: empty.url }).battle<'tactics'>(await battleIdOf(page));
    const { actions, targets } = await battle.actions();
    const bolt = actions.findLast((action) => 'abilityId' in action && action.abilityId === 'fire-bolt')!;
    const [to] = targets!.move;

    await button(page, 'Fire Bolt').click();
    await page.locator(`[data-fighter=${'targetId' in bolt && bolt.targetId}]`).click();
    const [{ expectedDamage }] = (await battle.odds(bolt)).targets;
    await eventually(async () => {
      const [, shown] = /Mean damage\s+(\S+)/.exec(
        await page.getByRole('group', { name: 'Odds' }).innerText(),
      )!;
      expect(Math.abs(Number(shown) - expectedDamage)).toBeLessThan(0.051);
    });
    const { events } = await confirm(page);
    expect(events[0].command).toMatchObject({ body: bolt, entropy: expect.any(String) });
    await button(page, 'Move').click();
    await page.locator(`[data-cell="${to.x},${to.y}"]`).click();
    await confirm(page);
    const { version } = await command(page, () => button(page, 'End turn').click());

    await expectBoardAt(page, battle, version);
    expect((await battle.examine('ayla')).position).toEqual(to);
    await page.close();
    await empty.stop();
  });

  it('starts a wargame scenario, deploys at a click on the table, and activates a unit', async () => {
    await skald.createBattle({ scenario: 'crypt-ambush' });
    const page = await openPage(server.url);
    await button(page, 'New battle').click();
    await button(page, 'Start Ford Patrol').click();
    const battle = skald.battle<'wargame'>(await battleIdOf(page));

    await button(page, 'Deploy').click();
    await page.locator('[data-aim]').click();
    const { position } = (await confirm(page)).events[0].data;
    expect([position.x, position.y].map(Math.round)).toEqual([24, 6]);
    await command(page, () => button(page, 'Let the bot play').click());

    const [{ unitId }] = (await battle.actions()).targets!.moves;
    await page.getByRole('combobox', { name: 'Unit' }).selectOption(unitId);
    await button(page, 'Rush').click();
    await target(page).selectOption({ index: 1 });
    const { version, events } = await confirm(page);
    expect(events).toContainEqual(expect.objectContaining({ type: 'UnitMoved' }));
    await expectBoardAt(page, battle, version);
  });

  it('shows the odds of a shot before it is taken', async () => {
    const army = 'Wardens [5] Q4+ D4+ | 100pts\n5x Rifle (48", A1)';
    const teams = ['north', 'south'].map((id) => ({ id, army }));
    const battle = skald.battle(
      await skald.createBattle({ ruleset: 'wargame', setup: { teams }, seed: 'shot' }),
    );
    while ((await battle.get()).state.round === 0) await battle.send({ type: 'auto' });
    const page = await openPage(`${server.url}/battles/${battle.id}`);

    await button(page, 'Shoot').click();
    expect(await page.getByRole('group', { name: 'Odds' }).innerText()).toMatch(/To wound\s+76%/);
    await expectBoardAt(page, battle, (await confirm(page)).version);
    expect(await page.locator('[data-mark=attack]').count()).toBe(1);
  });

  it('shows tiers, statuses, combo hints and loot, and collects the loot after the fight', async () => {
    const ayla = {
      id: 'ayla',
      classId: 'mage',
      position: { x: 1, y: 1 },
      overrides: { initiative: 50, maxHealth: 5000 },
    };
    const orc = { id: 'orc', monsterId: 'orc', tierId: 'elite', traitIds: [], position: { x: 2, y: 1 } };
    const teams = [
      { id: 'heroes', members: [ayla] },
      { id: 'warband', controller: 'bot' as const, members: [orc] },
    ];
    const battle = skald.battle(
      await skald.createBattle({ ruleset: 'tactics', setup: { teams }, seed: 'hints' }),
    );
    const page = await openPage(`${server.url}/battles/${battle.id}`);
    const roster = page.getByRole('region', { name: 'Teams' });
    await roster.getByText('Elite', { exact: true }).waitFor();

    for (const [ability, next] of [
      ['Fire Bolt', 'Ice Shard'],
      ['Ice Shard', 'Lightning'],
    ]) {
      await button(page, ability).click();
      await confirm(page);
      await roster.getByText(`Next: ${next} on `).waitFor();
      await command(page, () => button(page, 'End turn').click());
    }
    await button(page, 'Lightning').click();
    await page.getByText('Finishes Elemental Burst').waitFor();
    await command(page, () => button(page, 'Defend').click());
    await roster.getByText('Defending').waitFor();

    while ((await battle.get()).state.status === 'active') {
      const { actions } = await battle.actions();
      await battle.send(
        actions.find(({ type }) => type === 'attack') ?? { type: 'end-turn', actorId: 'ayla' },
      );
    }
    await showing(page, (await battle.get()).version);
    await roster.getByText(/Loot to collect: \d+ Gold/).waitFor();
    await button(page, 'Collect loot').click();
    await confirm(page);
    expect((await battle.get()).state.closed).toBe(true);
    expect(await page.getByRole('region', { name: 'Orders' }).count()).toBe(0);
  });

  describe.each(SCENARIOS)('$scenario', ({ scenario, roll }) => {
    it("scrubs back and forth, with the server's state at each version and a URL for it", async () => {
      const { battle, head, url } = await finished(scenario);
      const page = await openPage(url);
      await expectBoardAt(page, battle, head);
      for (const share of [0.5, 0, 0.9, 0.2, 0.75, 0.3]) {
        const version = Math.max(1, Math.round(head * share));
        await scrubTo(page, version);
        await expectBoardAt(page, battle, version);
      }
      const keys = [
        ['End', head],
        ['ArrowLeft', head - 1],
        ['Home', 1],
        ['ArrowRight', 2],
      ] as const;
      for (const [key, version] of keys) {
        await page.keyboard.press(key);
        await expectBoardAt(page, battle, version);
      }
      await page.waitForURL(`${url}?version=2`);
      await page.reload();
      await showing(page, 2);

      await scrubTo(page, head - 10);
      await page.getByRole('combobox', { name: 'Speed' }).selectOption('8');
      await button(page, 'Play').click();
      await showing(page, head);
    });

    it('opens a line to its dice, examines a fighter, charts, verifies and exports', async () => {
      const { battle, url } = await finished(scenario);
      const [event] = await battle.events({ type: roll }).all();
      const [{ text }] = await battle.log({ after: event.version - 1 });
      const page = await openPage(`${url}?version=${event.version}`);

      await page.locator('li[aria-current]').getByText(text).click();
      await page.getByLabel('Raw event').waitFor();
      const faces = await page.getByRole('group', { name: 'Dice' }).first().locator('span').allInnerTexts();
      expect(faces.map(Number)).toEqual('rolls' in event.data ? event.data.rolls : [event.data.roll]);
      expect(JSON.parse(await page.getByLabel('Raw event').innerText())).toEqual(event);

      await page.locator(`[data-fighter="${event.data.targetId}"]`).press('Enter');
      const { name, ...sheet } = await battle.examine(event.data.targetId, { version: event.version });
      const panel = page.getByRole('tabpanel');
      await panel.getByText('Defense', { exact: true }).waitFor();
      expect(await panel.innerText()).toContain(name);
      expect(await panel.innerText()).toContain(
        'weapons' in sheet ? sheet.weapons[0].name : sheet.examineText,
      );

      await page.getByRole('tab', { name: 'Charts' }).click();
      await panel.locator('.recharts-line-curve').nth(1).waitFor({ state: 'attached' });
      await panel.getByRole('cell').first().waitFor();
      const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);
      expect(sum((await panel.getByRole('cell').allInnerTexts()).map(Number))).toBe(
        sum((await battle.stats()).combatants.map(({ damageDealt }) => damageDealt.total)),
      );

      await page.getByRole('tab', { name: 'Verify' }).click();
      await panel.getByText('Verified', { exact: true }).waitFor();
      for (const { name, status } of (await battle.verify()).checks) {
        await panel.getByText(`${name}: ${status}`).waitFor();
      }

      const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
      expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toEqual(await battle.export());
    });

    it('forks from the version on show, and plays on', async () => {
      const { battle, head, url } = await finished(scenario);
      // Just before a client's command. A fork has fresh dice, with which a bot that moved first could end the fight.
      const later = await battle.events({ after: Math.round(head / 3) }).all();
      const version = later.find(({ command }) => command?.sender === 'operator')!.version - 1;
      const page = await openPage(`${url}?version=${version}`);
      await button(page, 'Fork from here').click();

      const fork = skald.battle(await battleIdOf(page, battle.id));
      const view = await fork.get();
      expect(view.fork).toEqual({ parentId: battle.id, parentVersion: version });
      expect(view).toMatchObject({ version: version + 1, state: { status: 'active' } });
      await expectBoardAt(page, fork, view.version);
      await expectBoardAt(
        page,
        fork,
        (await command(page, () => button(page, 'Let the bot play').click())).version,
      );
    });

    it('follows a live battle across a restart of the server', async () => {
      const first = await Server.start();
      const client = new SkaldClient({ url: first.url });
      const battle = client.battle(await client.createBattle({ scenario, seed: 'live' }));
      const page = await openPage(`${first.url}/battles/${battle.id}`);
      await page.getByRole('group', { name: 'Board' }).waitFor();
      await expectBoardAt(page, battle, (await battle.send({ type: 'auto' })).version);

      expectFailedRequests(/ERR_(CONNECTION_(REFUSED|RESET)|INCOMPLETE_CHUNKED_ENCODING|EMPTY_RESPONSE)/);
      await first.stop('SIGKILL');
      await page.getByText('Reconnecting…').waitFor();
      const second = await Server.start({ ...first.env, SKALD_PORT: new URL(first.url).port });
      await battle.playOut();

      await expectBoardAt(page, battle, (await battle.get()).version);
      await page.getByText('The battle is closed.').waitFor();
      expect(await page.getByText('Reconnecting…').count()).toBe(0);
      await second.stop();
    });

    it('fits a phone', async () => {
      const { battleId, version } = await skald.createBattle({ scenario });
      const page = await openPage(`${server.url}/battles/${battleId}`, { viewport: PHONE });
      await showing(page, version);
      await button(page, 'Let the bot play').waitFor();
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    });
  });

  it('filters the list', async () => {
    const metadata = { league: 'spring' };
    await skald.createBattle({ scenario: 'crypt-ambush', metadata: { ...metadata, title: 'Opener' } });
    await skald.createBattle({ scenario: 'ford-patrol', metadata: { ...metadata, title: 'Decider' } });
    const page = await openPage(server.url);
    const rows = page.getByRole('list', { name: 'Battles' }).getByRole('link');

    await page.getByLabel('Metadata').fill('league=spring');
    await page.getByLabel('Ruleset').selectOption('tactics');
    await rows.nth(1).waitFor({ state: 'detached' });
    await rows.getByText('Opener').waitFor();
    await page.getByLabel('Status').selectOption('ended');
    await page.getByText('No battle matches').waitFor();
  });

  it('scrubs a battle of 10,000 events without a request', async () => {
    const overrides = { maxHealth: 10_000, defense: 0 };
    const members = (ids: string[]) => ids.map((id) => ({ id, monsterId: 'goblin', overrides }));
    const teams = [
      { id: 'left', controller: 'bot' as const, members: members(['a', 'b', 'c']) },
      { id: 'right', controller: 'bot' as const, members: members(['d', 'e', 'f']) },
    ];
    const battle = skald.battle(
      await skald.createBattle({ ruleset: 'tactics', setup: { maxRounds: 450, teams }, seed: 'long' }),
    );
    await battle.playOut();
    const head = (await battle.get()).version;
    expect(head).toBeGreaterThan(10_000);
    const page = await openPage(`${server.url}/battles/${battle.id}`);
    await page.getByText('The battle is closed.').waitFor();
    await page.waitForLoadState('networkidle');

    const requests: string[] = [];
    page.on('request', (request) => request.url().includes('/v1/') && requests.push(request.url()));
    for (const version of [1, 9999, 100, 101, 102, 5000, 201, 7777]) {
      await scrubTo(page, version);
      await expectBoardAt(page, battle, version);
    }
    for (let step = 0; step < 30; step++) await page.keyboard.press('ArrowLeft');
    await expectBoardAt(page, battle, 7747);
    await page
      .getByText((await battle.log({ after: 7746 }))[0].text)
      .first()
      .waitFor();
    expect(requests).toEqual([]);
  });
});
