import { SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { Locator, Page } from 'playwright-core';
import { Battle, endTurn } from './support/battles';
import { describeInBrowser, openPage } from './support/browser';
import { button, command, expectBoardAt, scrubTo, showing } from './support/browser-battle';
import { lastStand, uploadEncounterContent, use } from './support/encounters';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

describeInBrowser('the viewer of an encounter', () => {
  let server: Server;
  let contentHash: string;

  beforeAll(async () => {
    server = await Server.start();
    contentHash = await uploadEncounterContent(server);
  });
  afterAll(cleanUp);

  async function after(...commands: object[]) {
    const battle = await Battle.create(server, lastStand(contentHash));
    for (const body of commands) await ok(battle.send(body));
    const page = await openPage(`${server.url}/battles/${battle.id}`);
    await showing(page, (await battle.read()).version);
    return { battle, page };
  }

  const reads = (place: Locator, ...texts: (string | RegExp)[]) =>
    eventually(async () => {
      const shown = await place.evaluate((element) => element.textContent);
      for (const text of texts) expect(shown).toMatch(text);
    });
  const board = (page: Page) => page.getByRole('group', { name: 'Board' });
  const roster = (page: Page) => page.getByRole('region', { name: 'Teams' });
  const piece = (page: Page, id: string) => page.locator(`[data-fighter=${id}]`);
  const confirm = (page: Page) => command(page, () => button(page, 'Confirm').click());

  it('shows cover, hazards, objectives, allies and those yet to come', async () => {
    const { page } = await after();
    const colorOf = (id: string) =>
      page.locator(`[data-piece=${id}] path[fill*=side]`).first().getAttribute('fill');

    for (const name of [
      'Hot Coals, a hazard',
      /^The goal of envoys: .*\(11, 0\) or \(11, 1\)/,
      'Briar arrives in round 2, at (10, 6)',
    ]) {
      await board(page).getByRole('img', { name }).waitFor();
    }
    await reads(
      page.getByRole('list', { name: 'Key' }),
      'Cover',
      'Hot Coals, hazard',
      'Goal of envoys',
      'To be protected',
      'To be defeated',
      'Heartened aura',
      'Allies: guard and envoys',
    );
    await reads(roster(page), 'Allied with envoys', 'Protect Envoy · open', 'Briar arrives in round 2');
    expect(await piece(page, 'envoy').getAttribute('aria-label')).toContain(
      'allied with guard, to be protected',
    );
    expect(await piece(page, 'second').getAttribute('aria-label')).toContain('to be defeated');
    expect(await colorOf('envoy')).toBe(await colorOf('marshal'));
    expect(await colorOf('envoy')).not.toBe(await colorOf('briar'));
  });

  it('moves an aura with its bearer', async () => {
    const { battle, page } = await after({ type: 'move', actorId: 'marshal', to: { x: 3, y: 1 } });
    const aura = board(page).getByRole('img', { name: 'Marshal’s aura: Heartened on allies within 2 steps' });
    const reach = () => Promise.all(['x', 'y', 'width', 'height'].map((name) => aura.getAttribute(name)));

    expect(await reach()).toEqual(['1', '0', '5', '4']);
    await scrubTo(page, battle.created.version);
    expect(await reach()).toEqual(['1', '1', '5', '5']);
  });

  it("marks a turn's shield, push and transformation, and tells of them on the sheet and in the charts", async () => {
    const { page } = await after(
      use('marshal', 'bulwark', 'marshal'),
      use('marshal', 'jab', 'briar'),
      use('marshal', 'barge', 'briar'),
      use('marshal', 'wither', 'third'),
    );

    await reads(page.locator('[data-upshot=marshal]'), /^3 absorbed$/);
    await reads(page.locator('[data-upshot=third]'), 'transformed');
    await reads(page.locator('[data-piece=marshal] [data-mark=shield]'), /^5$/);
    await reads(roster(page), 'Shield 5', 'Old Briar800/800');
    expect(await page.locator('[data-mark=shove] path').count()).toBe(2);
    expect(await page.locator('[data-mark=move]').count()).toBe(0);

    await piece(page, 'marshal').click();
    await reads(
      page.getByRole('tabpanel', { name: 'Examine' }),
      'Heartened held by an aura',
      /FeaturesMarshal .*advantage/i,
      'Barge free, 1 use left',
      'Bulwark free, recharging, on 6+',
      'Huzzah granted',
    );
  });

  it('offers a free ability after the action, at a fallen ally on the board', async () => {
    const { battle, page } = await after(use('marshal', 'jab', 'briar'));

    await button(page, 'Rouse').click();
    expect(await button(page, 'Jab').count()).toBe(0);
    await reads(page.getByRole('combobox', { name: 'Target' }), 'Page (fallen)');
    await page.locator('[data-fallen=page] circle').click();
    const { version } = await confirm(page);

    await reads(page.locator('[data-upshot=page]'), 'revived');
    await expectBoardAt(page, new SkaldClient({ url: server.url }).battle(battle.id), version);
  });

  it('gives the odds of thorns, and says when odds are sampled', async () => {
    const { page } = await after();
    const odds = page.getByRole('group', { name: 'Odds' });

    await button(page, 'Jab').click();
    await reads(odds, 'Mean damage12.2', /Marshal may be hurt as a result.*Mean damage3\.0/);
    expect(await odds.innerText()).not.toContain('Estimated');
    await button(page, 'Squall').click();
    await reads(odds, /Estimated from [\d,]+ samples/, /Mean damage.*Briar.*%10\d\.\d10\d\.\d to 10\d\.\d/);
  });

  it("shows both of advantage's dice, and which one was dropped", async () => {
    const { battle, page } = await after({ type: 'attack', actorId: 'marshal', targetId: 'briar' });
    const [{ version, data }] = await battle.events('type=AttackRolled');

    await page
      .getByRole('tabpanel', { name: 'Log' })
      .getByRole('button', { name: new RegExp(`^${version}\\b`) })
      .click();

    await reads(page.getByRole('group', { name: 'Dice' }), `Advantage${data.rolls.join('')}`);
    await page.getByRole('img', { name: `${Math.min(...data.rolls)}, dropped` }).waitFor();
    await reads(page.getByRole('group', { name: 'Modifiers' }), 'Marshal advantage');
  });

  it('charts a latecomer and damage by traits and hazards, and names all the winners', async () => {
    const { battle, page } = await after(use('marshal', 'jab', 'briar'));
    for (let { state } = await battle.read(); state.round === 1; { state } = await battle.read()) {
      await ok(battle.send(endTurn(state.activeId)));
    }
    await piece(page, 'late').waitFor();
    expect(await roster(page).innerText()).not.toContain('arrives');
    await ok(battle.send({ type: 'end', winner: 'envoys' }));

    await reads(page.locator('[data-version]'), 'Won by guard and envoys in round 2');
    await reads(roster(page), 'Protect Envoy · held', /Defeat Briar 2 · not met/);
    await page.getByRole('tab', { name: 'Charts' }).click();
    await reads(page.getByRole('table', { name: 'Damage by source' }), 'Wicked Spines3', 'Hot Coals4');
    await page.getByRole('combobox', { name: 'Whose' }).selectOption('thicket');
    await reads(page.getByRole('region', { name: 'Health over time' }), /BriarBriar 2Briar 3Briar 4$/);
    await page.getByRole('link', { name: 'Battles' }).click();
    await reads(page.locator('main'), 'Won by guard and envoys');
  });
});
