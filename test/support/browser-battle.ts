import type { BattleClient, State } from '@skald/client';
import type { Page } from 'playwright-core';

export function button(page: Page, name: string) {
  return page.getByRole('button', { name, exact: true });
}

export function showing(page: Page, version: number): Promise<void> {
  return page.locator(`[data-version="${version}"]`).waitFor();
}

export async function battleIdOf(page: Page, other = ''): Promise<string> {
  await page.waitForURL(
    ({ pathname }) => pathname.startsWith('/battles/') && pathname !== `/battles/${other}`,
  );
  return new URL(page.url()).pathname.split('/')[2];
}

export async function scrubTo(page: Page, version: number): Promise<void> {
  await page.getByRole('slider', { name: 'Version' }).fill(String(version));
  await showing(page, version);
}

/** Clicks something that sends a command, and waits until the page shows what came of it. */
export async function command(page: Page, click: () => Promise<unknown>) {
  const [reply] = await Promise.all([page.waitForResponse('**/commands'), click()]);
  const answer = await reply.json();
  expect(answer).toHaveProperty('events');
  await showing(page, answer.version);
  return answer;
}

function piecesIn(state: State) {
  if ('combatants' in state) {
    return state.combatants
      .filter(({ condition }) => condition === 'standing')
      .map(({ id, health, position: { x, y } }) => ({ id, health, x, y }));
  }
  return state.units.flatMap(({ id, woundsLeft, position }) =>
    position ? { id, health: woundsLeft, ...position } : [],
  );
}

/** Holds where each piece is drawn and what it says, and the zones and objectives, to the server's own state. */
export async function expectBoardAt(page: Page, battle: BattleClient, version: number): Promise<void> {
  await showing(page, version);
  const { state } = await battle.get({ version });
  const read = (selector: string, attributes: string[]) =>
    page
      .getByRole('group', { name: 'Board' })
      .locator(selector)
      .evaluateAll(
        (all, names) => all.map((one) => names.map((name) => one.getAttribute(name)!)),
        attributes,
      );

  const pieces = (await read('[data-fighter]', ['data-fighter', 'aria-label', 'style'])).map(
    ([id, label, style]) => {
      const [, health, x, y] = /(\d+) of \d+ \w+, at \(([\d.]+), ([\d.]+)\)/.exec(label)!.map(Number);
      const [, drawnX, drawnY] = /translate\((\S+)px, (\S+)px\)/.exec(style)!.map(Number);
      // A combatant is drawn in the middle of its cell. A unit may be drawn aside, to be clear of its neighbours.
      if ('grid' in state) expect([drawnX, drawnY]).toEqual([x + 0.5, y + 0.5]);
      else expect(Math.hypot(drawnX - x, drawnY - y)).toBeLessThan(3);
      return { id, health, x, y };
    },
  );
  expect(pieces).toEqual(piecesIn(state));
  if ('zones' in state) {
    expect((await read('[data-zone]', ['data-zone'])).flat()).toEqual(state.zones.map(({ id }) => id));
  } else {
    expect((await read('[aria-label^=Objective]', ['aria-label'])).flat()).toEqual(
      state.objectives.map(({ id, teamId }) => `Objective ${id}, held by ${teamId ?? 'nobody'}`),
    );
  }
}

/** Gives the page's tab a token, as its holder would. */
export async function enterToken(page: Page, token: string): Promise<void> {
  await page.getByLabel('Token', { exact: true }).fill(token);
  await page.keyboard.press('Enter');
}

export async function switchView(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name: /^View: / }).click();
  await page.getByRole('menuitem', { name }).click();
  await button(page, `View: ${name}`).waitFor();
}
