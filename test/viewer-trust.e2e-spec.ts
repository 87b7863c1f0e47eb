import { readFileSync } from 'node:fs';
import { SkaldClient } from '@skald/client';
import { SigningKey } from '@skald/engine';
import { altered, reseal } from '@skald/engine/testing';
import { eventually } from '@skald/event-store/testing';
import type { Page } from 'playwright-core';
import { expectAccessible } from './support/accessibility';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import { battleIdOf, button, expectBoardAt, scrubTo, showing } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';
import { endOfAppendBefore, storeResealed, tamper } from './support/tampering';
import { Watch, watchedBattle } from './support/watch';

jest.setTimeout(240_000);

const FORGER = new SigningKey(Buffer.alloc(32, 2));
const watch = new Watch();
const ALL_IS_WELL = { ok: true, checks: [], signerChecked: true };

describeInBrowser('trust in the viewer', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start(watch.env);
    skald = new SkaldClient({ url: server.url });
  });
  afterAll(cleanUp);

  async function restart() {
    server = await server.restart({ SKALD_PORT: new URL(server.url).port });
  }

  /** A fight that is long enough to have a snapshot, behind which a server reads nothing. */
  async function longFight(maxRounds = 40) {
    const members = (id: string) =>
      [1, 2].map((n) => ({ id: id + n, monsterId: 'goblin', overrides: { maxHealth: 900 } }));
    const teams = ['left', 'right'].map((id) => ({ id, controller: 'bot' as const, members: members(id) }));
    return finished({ ruleset: 'tactics', setup: { maxRounds, teams } });
  }

  async function finished(encounter: object) {
    const created = await skald.createBattle({ ...encounter, seed: 'trust' } as never);
    const battle = skald.battle(created);
    await battle.playOut();
    const file = await battle.export();
    const rolls = file.events.filter(({ type }) => type === 'AttackRolled').map(({ version }) => version);
    return {
      battle,
      file,
      rolls,
      created,
      head: file.events.length,
      url: `${server.url}/battles/${battle.id}`,
    };
  }

  /** A page to which the server says that every battle is sound. */
  async function pageOfLiar() {
    const page = await openPage(`${server.url}/verify`);
    await page.route('**/verification', (route) => route.fulfill({ json: ALL_IS_WELL }));
    return page;
  }

  const standing = (page: Page, kind: string) => page.locator(`[data-standing=${kind}]`).waitFor();
  const distrusted = (page: Page, version: number, reason: RegExp) =>
    page
      .getByRole('alert', { name: `This battle cannot be trusted from event ${version}`, exact: true })
      .getByText(reason)
      .waitFor();
  const forgeRoll = (version: number) =>
    `UPDATE events SET data = replace(data, '"roll":', '"roll":1') WHERE mine AND version = ${version}`;
  const undoForgery = (version: number) =>
    `UPDATE events SET data = replace(data, '"roll":1', '"roll":') WHERE mine AND version = ${version}`;

  async function drop(page: Page, name: string, text: string) {
    const dataTransfer = await page.evaluateHandle(
      `{ const files = new DataTransfer(); files.items.add(new File([${JSON.stringify(text)}], ${JSON.stringify(name)})); files }`,
    );
    await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  }

  it('flags a changed event, early or late, at its version, though the server says that all is well', async () => {
    const { battle, file, rolls, head, url } = await longFight();
    const [early, late] = [rolls[0], rolls.at(-1)];
    expect(late).toBeGreaterThan(500);
    const page = await pageOfLiar();
    const asked = [];
    page.on('request', (request) => asked.push(new URL(request.url()).pathname.split('/').at(-1)));
    await page.goto(url);
    await standing(page, 'verified');

    for (const version of [early, late]) {
      tamper(server, battle, forgeRoll(version));
      await page.goto(url);
      await distrusted(page, version, /was changed/);
      // The forged roll is on no board and in no log.
      await showing(page, version - 1);
      expect(await page.getByRole('slider', { name: 'Version' }).getAttribute('max')).toBe(
        String(version - 1),
      );
      await button(page, 'See the evidence').click();
      const stored = JSON.parse(await page.getByLabel('Stored event').innerText());
      expect(stored.data.roll).toBe(Number(`1${file.events[version - 1].data.roll}`));
      tamper(server, battle, undoForgery(version));
    }
    await expectAccessible(page);

    tamper(
      server,
      battle,
      `UPDATE events SET data = replace(data, '"winner":null', '"winner":"left"') WHERE mine AND type = 'BattleEnded'`,
    );
    await page.goto(url);
    await distrusted(page, head - 1, /was changed/);
    expect(await page.getByText(/Won by|In play|Verified/).count()).toBe(0);
    expect(asked).not.toContain('log');
  });

  it('finds by the rules a forgery that was chained and signed anew, and by a key one that the rules allow', async () => {
    const { file, rolls, url } = await finished({ scenario: 'crypt-ambush' });
    const end = file.events.find(({ type }) => type === 'BattleEnded').version;
    const page = await pageOfLiar();
    let events;
    await page.route('**/export', (route) => route.fulfill({ json: { ...file, events } }));
    await page.route('**/receipt', (route) => route.fulfill({ json: FORGER.receipt(events.at(-1)) }));

    events = reseal(
      file.events[0].battleId,
      altered(file.events, [rolls[3] - 1, 'data', 'roll'], 'change'),
      FORGER,
    );
    await page.goto(url);
    await distrusted(page, rolls[3], /data\.roll, where the rules and the seed give/);
    await scrubTo(page, rolls[3]);
    await page.locator('li[aria-current]').getByText('This event fails a check').waitFor();

    events = reseal(file.events[0].battleId, file.events, FORGER);
    await page.goto(`${url}?tab=verify`);
    await page.getByRole('status').getByText('Who signed it was not checked').waitFor();
    const [{ pem }] = await skald.keys();
    await page.getByLabel('Public key').fill(pem.slice(0, 50));
    await button(page, 'Trust key').click();
    await page.getByText('A key is 64 hex digits').waitFor();
    await page.getByLabel('Public key').fill(pem);
    await button(page, 'Trust key').click();
    const signed = events.find(({ signature }) => signature).version;
    expect(signed).toBeGreaterThanOrEqual(end);
    await distrusted(page, signed, /by the untrusted key/);

    // The key outlasts the page. So does the forger's receipt, which the honest log does not meet.
    await page.unrouteAll();
    await page.reload();
    await page
      .getByRole('alert')
      .getByText(/receipt is by the untrusted key/)
      .waitFor();
    await button(page, 'Forget receipts').click();
    await page.getByRole('status').getByText('Your key vouches for it').waitFor();
    await expectAccessible(page);
  });

  it('marks a live battle as a forged event arrives, and takes its orders away', async () => {
    const battle = skald.battle(await skald.createBattle({ scenario: 'crypt-ambush', seed: 'live' }));
    const page = await pageOfLiar();
    const { promise: forged, resolve } = withResolvers();
    await page.route('**/stream?*', async (route) =>
      route.fulfill({ contentType: 'text/event-stream', body: `data: ${JSON.stringify(await forged)}\n\n` }),
    );
    await page.goto(`${server.url}/battles/${battle.id}`);
    await standing(page, 'consistent');
    await button(page, 'Let the bot play').waitFor();
    // So that the page cannot learn of the true event by asking.
    await eventually(async () =>
      expect(await page.evaluate(`localStorage['skald:receipts']`)).toContain(battle.id),
    );

    const [event] = (await battle.send({ type: 'auto' })).events;
    resolve({ ...event, at: '2001-01-01T00:00:00.000Z' });
    await distrusted(page, event.version, /was changed/);
    expect(await page.getByRole('region', { name: 'Orders' }).count()).toBe(0);
  });

  it('draws no ending that it has not judged, and takes a failed request for no fault of the battle', async () => {
    expectFailedRequests(/500/);
    const { battle, file, head, url } = await finished({ scenario: 'crypt-ambush' });
    const end = file.events.find(({ type }) => type === 'BattleEnded').version;
    const [past, rest] = [file.events.slice(0, end - 1), file.events.slice(end - 1)];
    const unsigned = rest.map(({ signature, ...event }) => `data: ${JSON.stringify(event)}\n\n`).join('');
    const broken = { status: 500, contentType: 'text/html', body: '<h1>A proxy is down</h1>' };
    const page = await pageOfLiar();
    await page.route('**/export', (route) => route.fulfill(broken), { times: 1 });
    await page.goto(url);
    await page.getByRole('alert', { name: 'The battle did not load' }).waitFor();

    let asked = 0;
    await page.route('**/export', (route) => route.fulfill({ json: { ...file, events: past } }));
    await page.route('**/receipt', (route) => ((asked += 1), route.fulfill(broken)));
    await page.route('**/stream?*', (route) =>
      route.fulfill({ contentType: 'text/event-stream', body: unsigned }),
    );
    await button(page, 'Try again').click();
    // The second is for the streamed events, so those have been taken.
    await eventually(async () => expect(asked).toBeGreaterThan(1));
    await standing(page, 'consistent');
    expect(await page.getByRole('slider', { name: 'Version' }).getAttribute('max')).toBe(String(end - 1));
    expect([await page.getByRole('alert').count(), (await battle.get()).version]).toEqual([0, head]);
  });

  it('shows the failed checks and the stored events of a battle that the server refuses', async () => {
    const { battle, rolls, created, head, url } = await finished({ scenario: 'crypt-ambush' });
    tamper(server, battle, forgeRoll(rolls[0]));
    await restart();
    expectFailedRequests(/409/);
    const page = await openPage(`${url}?tab=verify`, { viewport: PHONE });
    await distrusted(page, rolls[0], /was changed/);
    await page.getByText('Chain: failed').first().waitFor();
    await showing(page, rolls[0] - 1);
    await button(page, 'Later evidence').click();
    await page.getByText(`Event ${rolls[0] + 1} of ${head}`).waitFor();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Save the evidence').click(),
    ]);
    expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toEqual(await battle.evidence());
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);

    const spectator = await openPage(`${url}#token=${created.spectatorToken}`);
    await distrusted(spectator, rolls[0], /The server itself says so/);
    await spectator.getByText('Its operator can get the stored events').waitFor();
    await expectAccessible(spectator);

    tamper(server, battle, `UPDATE events SET data = 'gone' WHERE mine AND version = 1`);
    await page.goto(url);
    await page.getByRole('heading', { name: 'A damaged battle' }).waitFor();
    expect(await page.getByLabel('Stored event').innerText()).toBe('"gone"');
  });

  it('warns of appends that were deleted, by the battle list and by its own receipt', async () => {
    const { battle, head, url } = await finished({ scenario: 'crypt-ambush' });
    const witness = await pageOfLiar();
    await witness.goto(`${url}?tab=verify`);
    await witness.getByText(`signed word for event ${head}`).waitFor();
    const [download] = await Promise.all([
      witness.waitForEvent('download'),
      button(witness, 'Save receipt').click(),
    ]);

    await skald.createBattle({ scenario: 'crypt-ambush' });
    await eventually(async () => expect((await skald.battles().all())[1].version).toBe(head));
    const kept = endOfAppendBefore(server, battle, head / 2);
    tamper(server, battle, `DELETE FROM events WHERE mine AND version > ${kept}`);
    await restart();

    const page = await openPage(url);
    await distrusted(page, kept + 1, new RegExp(`the battle list knows of ${head} events`));
    expect(await page.getByText(/In play|Verified/).count()).toBe(0);
    await witness.reload();
    await distrusted(witness, kept + 1, new RegExp(`the receipt is for version ${head}`));

    const stranger = await pageOfLiar();
    await stranger.goto(`${url}?tab=verify`);
    await standing(stranger, 'consistent');
    await stranger
      .getByLabel('Receipt file')
      .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer: Buffer.from('{}') });
    await stranger.getByText('That file is no receipt for this battle').waitFor();
    const foreign = FORGER.receipt({ battleId: 'another', version: 1, hash: '0'.repeat(64) });
    await stranger.getByLabel('Receipt file').setInputFiles({
      name: 'b.json',
      mimeType: 'application/json',
      buffer: Buffer.from(JSON.stringify(foreign)),
    });
    await stranger.getByText('The receipt is for battle another').waitFor();
    await standing(stranger, 'consistent');
    await stranger.getByLabel('Receipt file').setInputFiles(await download.path());
    await distrusted(stranger, kept + 1, new RegExp(`the receipt is for version ${head}`));
  });

  it('flags a running battle whose last event was changed and hashed anew', async () => {
    const battle = skald.battle(await skald.createBattle({ scenario: 'crypt-ambush' }));
    const events = await battle.events().all();
    storeResealed(server, events.with(-1, { ...events.at(-1), at: '2001-01-01T00:00:00.000Z' }));
    const page = await pageOfLiar();
    await page.goto(`${server.url}/battles/${battle.id}`);
    await distrusted(page, events.length, /not the one that the receipt was given for/);
  });

  it('holds what a seat was shown to the whole log, once the battle ends', async () => {
    const created = await skald.createBattle({ scenario: 'misty-ruins', seed: 'fog' });
    const battle = skald.battle(created);
    const page = await pageOfLiar();
    const url = `${server.url}/battles/${battle.id}?view=${Object.keys(created.seats)[0]}&tab=verify`;
    await page.goto(url);
    await button(page, 'Checked in part').waitFor();
    await battle.send({ type: 'auto' });
    await battle.send({ type: 'abort' });
    await standing(page, 'verified');
    await page.getByText('Seen: passed').waitFor();

    let lie;
    await page.route('**/events?*', async (route) => {
      const { events, next } = await (await route.fetch()).json();
      lie = events.find(({ type }) => type === 'Concealed');
      lie.at = '2001-01-01T00:00:00.000Z';
      await route.fulfill({ json: { events, next } });
    });
    await page.goto(url);
    await standing(page, 'failed');
    await distrusted(page, lie.version, /where the rules show/);
  });

  it('replays and verifies a dropped export with no request to any server', async () => {
    const { battle, file, rolls, head } = await finished({ scenario: 'crypt-ambush' });
    const [{ text }] = await battle.log({ after: rolls[0] - 1 });
    const page = await openPage(`${server.url}/verify`);
    await page.getByText('Drop a battle’s export here').waitFor();
    await expectAccessible(page);
    await page.waitForLoadState('networkidle');
    const requests = [];
    page.context().on('request', (request) => requests.push(request.url()));
    await page.context().setOffline(true);

    await drop(page, 'cut.json', JSON.stringify(file).slice(0, 5000));
    await page
      .getByRole('alert', { name: 'cut.json cannot be replayed' })
      .getByText('It is truncated')
      .waitFor();
    await drop(page, 'fight.json', `\ufeff${JSON.stringify(file, null, 2).replaceAll('\n', '\r\n')}`);
    await standing(page, 'verified');
    await expectBoardAt(page, battle, head);
    await scrubTo(page, rolls[0]);
    await page.locator('li[aria-current]').getByText(text).waitFor();
    await page.locator('[data-fighter]').first().press('Enter');
    await page.getByRole('tabpanel').getByText('Defense', { exact: true }).waitFor();
    await page.getByRole('tab', { name: 'Charts' }).click();
    await page.getByRole('tabpanel').getByRole('cell').first().waitFor();

    await drop(
      page,
      'forged.json',
      JSON.stringify(altered(file, ['events', rolls[2] - 1, 'data', 'roll'], 'change')),
    );
    await distrusted(page, rolls[2], /was changed/);
    const inPart = file.events
      .slice(0, 99)
      .with(rolls[0] - 1, { ...file.events[rolls[0] - 1], redacted: true });
    await drop(page, 'view.json', JSON.stringify({ ...file, formatVersion: 2, view: 'all', events: inPart }));
    await distrusted(page, rolls[0], /is not whole/);
    expect(requests).toEqual([]);

    await page.context().setOffline(false);
    await page.goto(server.url);
    await page.getByRole('list', { name: 'Battles' }).waitFor();
    await drop(page, 'fight.json', JSON.stringify(file));
    await standing(page, 'verified');
    await page.reload();
    await page.getByText('A file is not kept').waitFor();
  });

  it('says that a bot is stalled until it plays, and checks a file whose rules it lacks as far as it can', async () => {
    const { page, battle } = await watch.during('fail-bot', async () => {
      const battle = skald.battle(await skald.createBattle(watchedBattle({ red: 'bot' }) as never));
      await eventually(async () => expect(await battle.get()).toHaveProperty('stalled'));
      const page = await openPage(`${server.url}/battles/${battle.id}`);
      await page.getByRole('alert', { name: 'The battle is stalled' }).waitFor();
      await expectAccessible(page);
      return { page, battle };
    });
    await battle.send({ type: 'abort' });
    await page.getByRole('alert').waitFor({ state: 'detached' });

    await drop(page, 'own.json', JSON.stringify(await battle.export()));
    await page.getByText('use skald verify with --ruleset').waitFor();
    await button(page, 'Chain intact').click();
    await page.getByText('Re-execution: skipped').waitFor();
    await expectAccessible(page);
  });

  it("asks for the server's verdict once, and about a stall only while a bot is to play", async () => {
    const members = (id: string) => [{ id, monsterId: 'goblin' }];
    const teams = [
      { id: 'mine', members: members('one') },
      { id: 'theirs', controller: 'bot' as const, members: members('other') },
    ];
    const battle = skald.battle(await skald.createBattle({ ruleset: 'tactics', setup: { teams } }));
    await eventually(async () => expect((await battle.get()).state.activeTeamId).toBe('mine'));
    const page = await openPage(`${server.url}/verify`);
    const asked: string[] = [];
    page.on('request', (request) => asked.push(new URL(request.url()).pathname));
    await page.goto(`${server.url}/battles/${battle.id}?tab=verify`);
    await page.getByRole('list', { name: 'The server’s checks' }).waitFor();
    await page.getByText('This browser keeps the server’s signed word').waitFor();
    const times = (route: string) =>
      asked.filter((path) => path === `/v1/battles/${battle.id}${route}`).length;
    expect([times('/verification'), times('')]).toEqual([1, 1]);

    const askedAgain = page.waitForRequest('**/verification');
    await page.getByRole('tab', { name: 'Log' }).click();
    await page.getByRole('tab', { name: 'Verify' }).click();
    await askedAgain;
  });

  it('keeps the tab and the fighter in the address, offers a fork only where one can be made, and names it', async () => {
    const { battle, file, url } = await finished({ scenario: 'crypt-ambush', metadata: { title: 'Opener' } });
    const end = file.events.find(({ type }) => type === 'BattleEnded').version;
    const last = file.events.findLast(({ command, version }) => command && version <= end).version;
    expect(last).toBeLessThan(end);
    const page = await openPage(`${url}?version=${last}`);
    await page.locator('[data-fighter=ayla]').press('Enter');
    await page.getByRole('tabpanel', { name: 'Examine' }).waitFor();
    await page.reload();
    await page.getByRole('tabpanel', { name: 'Examine' }).getByText('Ayla', { exact: true }).waitFor();

    await expect(battle.fork({ version: last })).rejects.toMatchObject({ code: 'battle-ended' });
    expect(await button(page, 'Fork from here').isDisabled()).toBe(true);
    await scrubTo(page, last - 1);
    await button(page, 'Fork from here').click();
    const fork = skald.battle(await battleIdOf(page, battle.id));
    await page.getByRole('heading', { name: 'Fork of Opener' }).waitFor();
    await fork.playOut();
    await button(page, `Verified from event ${last}`).waitFor();
  });
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}
