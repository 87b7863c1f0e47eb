import { SkaldClient } from '@skald/client';
import type { BattleClient, Command, Point } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { expectAccessible } from './support/accessibility';
import { describeInBrowser, openPage, PHONE } from './support/browser';
import { button, command, showing } from './support/browser-battle';
import { expectInView, previewOn } from './support/browser-players';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(180_000);

type Battle = BattleClient<'wargame'>;

const at = (x: number, y: number) => ({ x, y });
const TABLE = {
  width: 48,
  height: 32,
  terrain: [
    { name: 'River', ...at(0, 14), width: 30, height: 2, difficult: true, dangerous: true },
    { name: 'Tower', ...at(32, 14), width: 4, height: 4, impassable: true, blocksSight: true },
    { name: 'Wood', ...at(18, 19), width: 6, height: 4, cover: true },
  ],
};
const unit = (id: string, name: string, size: number, ...rules: string[]) => ({
  id,
  name,
  size,
  quality: 4,
  defense: 4,
  rules,
  weapons: [
    { name: 'Rifle', range: 24, attacks: 1, count: size },
    { name: 'Pistol', range: 3, attacks: 1, count: size },
    { name: 'Knife', attacks: 2, count: size },
  ],
});
const SPELLS = [
  { id: 'bolt', name: 'Bolt', description: 'A forked spark.', range: 18, hits: 2, targets: 2 },
  { id: 'touch', name: 'Touch', range: 2, hits: 1 },
];
const SOUTH = [unit('s1', 'Raiders', 4), unit('s2', 'Reavers', 4)];
const PLACES: Record<string, Point> = { s1: at(20, 20), s2: at(28, 22) };

describeInBrowser('wargame orders in the viewer', () => {
  let server: Server;
  let skald: SkaldClient;

  beforeAll(async () => {
    server = await Server.start();
    skald = new SkaldClient({ url: server.url });
  });
  afterAll(cleanUp);

  async function battleOf(
    rulebook: string | undefined,
    ...units: ReturnType<typeof unit>[]
  ): Promise<Battle> {
    const teams = [
      { id: 'north', army: { units, spells: SPELLS } },
      { id: 'south', army: { units: SOUTH } },
    ];
    const setup = { teams, table: TABLE };
    return skald.battle(await skald.createBattle({ ruleset: 'wargame', rulebook, setup, seed: 'orders' }));
  }

  /** South only stands there. Gives north's commands in order, and stops at its next turn. */
  async function play(battle: Battle, ...commands: Command<'wargame'>[]): Promise<void> {
    for (;;) {
      const { activeTeamId, phase, units } = (await battle.get()).state;
      const isPlacing = phase === 'deployment';
      const unitId = units.find(
        ({ id, position, activated }) => id in PLACES && (isPlacing ? !position : !activated),
      )?.id;
      const next: Command<'wargame'> | undefined =
        activeTeamId === 'north'
          ? commands.shift()
          : isPlacing
            ? { type: 'deploy', unitId: unitId!, position: PLACES[unitId!] }
            : { type: 'end-activation', unitId: unitId! };
      if (!next) return;
      await battle.send(next);
    }
  }

  const deploy = (unitId: string, x: number, y = 12) =>
    ({ type: 'deploy', unitId, position: at(x, y) }) as const;
  const open = ({ id }: Battle, options?: BrowserContextOptions) =>
    openPage(`${server.url}/battles/${id}`, options);
  const form = (page: Page) => page.getByRole('group', { name: /^Aiming/ });
  const means = (page: Page) => page.getByRole('group', { name: 'Left to spend' });
  const confirm = (page: Page) => command(page, () => button(page, 'Confirm').click());
  const reads = (part: Locator, ...texts: (string | RegExp)[]) =>
    eventually(async () => {
      const shown = await part.textContent();
      for (const text of texts) expect(shown).toMatch(text);
    });

  /** Clicks a point of the table, and says whether it was lit. */
  async function clickAt(page: Page, point: Point): Promise<boolean> {
    const { x, y, isLit } = await page.locator('[data-aim]').evaluate((region: SVGPathElement, inches) => {
      const onTable = Object.assign(region.ownerSVGElement!.createSVGPoint(), inches);
      const onScreen = onTable.matrixTransform(region.getScreenCTM()!);
      return { x: onScreen.x, y: onScreen.y, isLit: region.isPointInFill(onTable) };
    }, point);
    await page.mouse.click(x, y);
    return isLit;
  }

  async function expectRefused(page: Page, point: Point, reason: RegExp): Promise<void> {
    expect(await clickAt(page, point)).toBe(false);
    await reads(form(page), reason);
    expect(await button(page, 'Confirm').isDisabled()).toBe(true);
  }

  describe.each([undefined, 'opr-3.5'])('with the rulebook %s', (rulebook) => {
    it('offers a scout and an ambush only legal points', async () => {
      const battle = await battleOf(
        rulebook,
        unit('n1', 'Scouts', 3, 'Scout'),
        unit('n2', 'Lurkers', 3, 'Ambush'),
      );
      await play(battle, { type: 'reserve', unitId: 'n2' });
      const page = await open(battle);
      await button(page, 'Deploy').click();
      await expectRefused(page, at(34, 16), /is in impassable terrain/);
      await expectRefused(page, at(6, 30), /Scouts deploys between/);
      expect(await clickAt(page, at(40, 17))).toBe(true);
      await confirm(page);

      await play(battle, { type: 'end-activation', unitId: 'n1' });
      await showing(page, (await battle.get()).version);
      await button(page, 'Deploy').click();
      await expectRefused(page, at(14, 24), /is within 9" of Raiders/);
      expect(await clickAt(page, at(4, 26))).toBe(true);
      expect((await confirm(page)).events[0].data).toMatchObject({ unitId: 'n2' });
    });

    it('shows the ground that a rush crosses, both sides of a charge, and the weapons that reach', async () => {
      const battle = await battleOf(rulebook, unit('n1', 'Wardens', 5));
      await play(battle, deploy('n1', 20));
      const page = await open(battle);
      await reads(means(page), 'Advance 6" · Rush 12" · Charge 12"');

      await button(page, 'Charge (unavailable)').click();
      await reads(form(page), /Wardens may move 6" through difficult terrain/);

      await button(page, 'Shoot').click();
      await reads(
        previewOn(page),
        'Raiders: 8" away, in cover',
        'Rifle (24") fires 5 attacks',
        'Does not fire: Pistol reaches 3"',
      );

      await button(page, 'Rush').click();
      await expectRefused(page, at(14, 18), /Wardens may move 6" through difficult terrain/);
      await page.keyboard.press('Enter');
      expect(await clickAt(page, at(18, 17))).toBe(true);
      await reads(
        previewOn(page),
        /Moves 5\.\d+" of 6"/,
        'Crosses River: difficult and dangerous',
        'Rolls 5 dice for dangerous terrain: 60% to be wounded',
      );
      expect(await page.locator('[data-preview=route]').getAttribute('points')).toMatch(/^20,12 1[78]/);
      await expectAccessible(page);
      await page.keyboard.press('Escape');

      await play(battle, { type: 'move', unitId: 'n1', mode: 'advance', path: [at(20, 13.5)] });
      await reads(means(page), 'No movement left');
      await play(battle, { type: 'end-activation', unitId: 'n1' });
      await showing(page, (await battle.get()).version);
      await button(page, 'Charge').click();
      await reads(previewOn(page), 'Moves 5.3" of 6"', 'Crosses River', 'Raiders may strike back');
      await reads(
        page.getByRole('table', { name: 'After the melee' }),
        'WardensRaiders',
        /Mean wounds taken0\.\d2\.\d/,
        /Routs\S*\d%\d+%/,
        /Becomes Shaken\S*\d%\S*\d%/,
      );
      await expectAccessible(page);
      const moved = (await confirm(page)).events.find(({ type }) => type === 'UnitMoved');
      expect(moved.data).toMatchObject({ mode: 'charge', distance: 5.3 });
    });
  });

  it('shows the spells of a caster without tokens, and why they are over for the round', async () => {
    const battle = await battleOf(undefined, unit('n1', 'Augur', 1, 'Casting(1)'));
    await play(battle, deploy('n1', 20));
    const page = await open(battle, { viewport: PHONE, hasTouch: true });
    await reads(means(page), '1 spell left');
    await button(page, 'Cast Bolt').tap();
    await reads(
      form(page),
      'Range 18"',
      '50% to cast, on 4+',
      'Raiders: 38% to be wounded',
      'A forked spark.',
    );
    await expectInView(button(page, 'Confirm'));
    await confirm(page);
    await reads(means(page), '0 spells left');
    await button(page, 'Cast Bolt (unavailable)').tap();
    await reads(form(page), 'Augur has tried its 1 spell this round');
  });

  it('boosts a spell at two targets, uses powers, and orders a unit never to strike back', async () => {
    const battle = await battleOf(
      'opr-3.5',
      unit('n1', 'Augur', 1, 'Caster(3)', 'Ethereal', 'Breath Attack'),
    );
    await play(battle, deploy('n1', 20));
    const page = await open(battle);
    await reads(means(page), '3 spell tokens');

    await button(page, 'Standing order: striking back').click();
    await button(page, 'Never strike back').click();
    expect((await confirm(page)).events[0].data).toMatchObject({ strikeBack: 'never' });

    await button(page, 'Cast Touch (unavailable)').click();
    await reads(form(page), '1 token', 'Touch reaches 2", and Raiders is 8" away');
    await button(page, 'Cast Bolt').click();
    await page.getByRole('combobox', { name: 'Target' }).selectOption({ label: 'Raiders and Reavers' });
    await button(page, 'Boost +2').click();
    await reads(
      previewOn(page),
      '83% to cast, on 2+ (boost +2)',
      'Costs Augur 3 tokens',
      'Raiders: ',
      'Reavers: ',
    );
    await expectAccessible(page);
    const cast = (await confirm(page)).events.find(({ type }) => type === 'SpellCast');
    expect(cast.data).toMatchObject({ needed: 2, moreTargetIds: ['s2'] });
    await reads(means(page), '0 spell tokens');

    await button(page, 'Use Breath Attack (unavailable)').click();
    await reads(form(page), 'Range 6"', /Breath Attack reaches 6", and Raiders is 8" away/);
    await button(page, 'Use Ethereal').click();
    await expectRefused(page, at(10, 8), /Ethereal moves Augur 6" at most/);
    expect(await clickAt(page, at(22, 17))).toBe(true);
    await confirm(page);
    await button(page, 'Use Ethereal (unavailable)').waitFor();
    await button(page, 'Use Breath Attack').click();
    await reads(previewOn(page), '83% to hit, on 2+', /Raiders: \d+% to be wounded/);
  });

  it("leaves an aircraft's least move unlit", async () => {
    const battle = await battleOf('opr-3.5', unit('n1', 'Kite', 1, 'Aircraft'));
    await play(battle, deploy('n1', 4, 4));
    const page = await open(battle);
    await button(page, 'Advance').click();
    await expectRefused(page, at(14, 8), /Aircraft makes Kite advance in one straight line of 30" or more/);
    expect(await clickAt(page, at(36, 9))).toBe(true);
    await confirm(page);
  });
});
