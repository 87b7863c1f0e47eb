import { SkaldClient } from '@skald/client';
import type { BattleClient, Command } from '@skald/client';
import type { Page } from 'playwright-core';
import { describeInBrowser, openPage } from './support/browser';
import { button, command, expectBoardAt, scrubTo, showing } from './support/browser-battle';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

const WEAPONS = [
  { name: 'Rifle', range: 48, attacks: 1 },
  { name: 'Knife', attacks: 1 },
];
const unit = (id: string, name: string, rules: string[], size = 1) => ({
  id,
  name,
  size,
  quality: 4,
  defense: 2,
  points: 100,
  rules,
  weapons: WEAPONS.map((weapon) => ({ ...weapon, count: size })),
});
const WAGON = unit('wagon', 'Wagon', ['Transport(11)', 'Tough(12)']);
const WARDENS = unit('wardens', 'Wardens', ['Moonlit', 'Quick Shot'], 5);
const AUGUR = unit('augur', 'Augur', ['Caster(2)', 'Tough(6)', 'Furious Buff', 'Rending Mark', 'Ethereal']);
const KITE = unit('kite', 'Kite', ['Aircraft', 'Tough(6)']);
const OGRE = unit('ogre', 'Ogre', ['Tough(30)']);

describeInBrowser('a battle under opr-3.5 in the viewer', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start();
    skald = new SkaldClient({ url: server.url });
  });
  afterAll(cleanUp);

  type Battle = BattleClient<'wargame'>;

  async function battleOf(...units: (typeof OGRE)[]): Promise<Battle> {
    const teams = [
      { id: 'north', army: { units } },
      { id: 'south', army: { units: [OGRE] } },
    ];
    const setup = { teams, ignoreUnknownRules: true, table: { width: 48, height: 30, terrain: [] } };
    return skald.battle(
      await skald.createBattle({ ruleset: 'wargame', rulebook: 'opr-3.5', setup, seed: 'opr' }),
    );
  }

  /** The Ogre only stands there. Gives north's commands in order, and stops at its next turn. */
  async function play(battle: Battle, ...commands: Command<'wargame'>[]): Promise<void> {
    for (;;) {
      const { activeTeamId, phase } = (await battle.get()).state;
      const next: Command<'wargame'> | undefined =
        activeTeamId === 'north'
          ? commands.shift()
          : phase === 'deployment'
            ? { type: 'deploy', unitId: 'ogre', position: { x: 24, y: 18 } }
            : { type: 'end-activation', unitId: 'ogre' };
      if (!next) return;
      await battle.send(next);
    }
  }

  const deploy = (unitId: string, x = 24) => ({ type: 'deploy', unitId, position: { x, y: 12 } }) as const;
  const open = (battle: Battle) => openPage(`${server.url}/battles/${battle.id}`);
  const roster = (page: Page) => page.getByRole('region', { name: 'Teams' });

  async function give(page: Page, order: string, target?: { label: string } | { index: number }) {
    await button(page, order).click();
    if (target) await page.getByRole('combobox', { name: 'Target' }).selectOption(target);
    return command(page, () => button(page, 'Confirm').click());
  }

  async function pick(page: Page, battle: Battle, unitId: string): Promise<void> {
    await play(battle);
    await showing(page, (await battle.get()).version);
    await page.getByRole('combobox', { name: 'Unit' }).selectOption(unitId);
  }

  it('boards a transport, and charges out of it with odds and gaps', async () => {
    const battle = await battleOf(WAGON, WARDENS);
    await play(battle, deploy('wagon'));
    const page = await open(battle);
    await give(page, 'Embark');
    await roster(page).getByText('5 models · in Wagon').waitFor();
    await page.getByRole('button', { name: /^Wagon, .* carrying Wardens/ }).waitFor();

    await pick(page, battle, 'wardens');
    await button(page, 'Get out and charge').click();
    expect(await button(page, 'Hold').count()).toBe(0);
    expect(await page.getByRole('group', { name: 'Odds' }).innerText()).toMatch(
      /Moonlit\s+Not played\s+Wardens/,
    );
    const { version } = await command(page, () => button(page, 'Confirm').click());
    await expectBoardAt(page, battle, version);
    await roster(page)
      .getByRole('button', { name: /Wardens.*Fatigued/ })
      .click();
    await page.getByRole('tabpanel').getByText('strikes feebly').waitFor();
    await page.getByRole('tabpanel').getByText('This rulebook does not define it').waitFor();
  });

  it("rushes out from the transport's place at a click on the table, and may still shoot", async () => {
    const battle = await battleOf(WAGON, WARDENS);
    await play(battle, deploy('wagon'), { type: 'embark', unitId: 'wardens', transportId: 'wagon' });
    const page = await open(battle);
    await pick(page, battle, 'wardens');
    await button(page, 'Get out and rush').click();
    const { x, y, width, height } = (await page.locator('[data-aim]').boundingBox())!;
    await page.mouse.click(x + width * 0.25, y + height * 0.4);
    const { events } = await command(page, () => button(page, 'Confirm').click());
    expect(events).toContainEqual(
      expect.objectContaining({ data: expect.objectContaining({ mode: 'rush', from: { x: 24, y: 12 } }) }),
    );
    await expectBoardAt(page, battle, (await give(page, 'Shoot')).version);
  });

  it('uses powers and sets orders, and shows what they leave on the sheets', async () => {
    const battle = await battleOf(AUGUR);
    await play(battle, deploy('augur'));
    const page = await open(battle);
    await command(page, () => button(page, 'Standing order: resist spells with 1 token').click());
    await give(page, 'Use Furious Buff');
    await give(page, 'Use Rending Mark', { label: 'Ogre' });
    await expectBoardAt(page, battle, (await give(page, 'Use Ethereal', { index: 1 })).version);
    expect(await page.locator('[data-mark=move]').count()).toBe(1);
    expect(await page.locator('[data-mark=attack]').count()).toBe(1);

    const sheet = page.getByRole('tabpanel');
    await roster(page).getByRole('button', { name: /Augur/ }).click();
    for (const text of [
      /^2 tokens$/,
      'Gains 2 tokens',
      'Furious Granted until it first applies',
      'Resist spells with 1 token',
    ]) {
      await sheet.getByText(text).waitFor();
    }
    await roster(page).getByRole('button', { name: /Ogre/ }).click();
    await sheet.getByText('Marked: Rending').waitFor();
  });

  it('flies an aircraft, and follows a whole game', async () => {
    const battle = await battleOf(KITE, WAGON, WARDENS, AUGUR);
    await play(battle, deploy('kite', 4), deploy('wagon'), deploy('wardens', 28), deploy('augur', 32));
    const page = await open(battle);
    await pick(page, battle, 'kite');
    await page.getByRole('button', { name: /^Kite, .* aloft/ }).waitFor();
    await give(page, 'Advance', { index: 1 });

    await battle.playOut();
    const head = (await battle.get()).version;
    await expectBoardAt(page, battle, head);
    for (const share of [0.2, 0.5, 0.8]) {
      await scrubTo(page, Math.round(head * share));
      await expectBoardAt(page, battle, Math.round(head * share));
    }
  });
});
