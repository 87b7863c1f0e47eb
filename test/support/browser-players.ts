import type { Cell } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import type { Locator, Page } from 'playwright-core';
import { button, showing } from './browser-battle';
import type { Player } from './browser-fight';

const MOST_TABS = 150;

export const previewOn = (page: Page) => page.getByRole('list', { name: 'What it will do' });
const cellOn = (page: Page, { x, y }: Cell) => page.locator(`[data-cell="${x},${y}"]`);
const pieceOn = (page: Page, id: string) => page.locator(`[data-fighter=${id}]`);

/** The cells of the squares that are drawn for one part of a preview. */
export async function cellsDrawn(page: Page, part: string): Promise<Cell[]> {
  const paths = await page
    .locator(`[data-preview=${part}]`)
    .evaluateAll((all) => all.map((path) => path.getAttribute('d')));
  return Array.from(paths.join('').matchAll(/M([\d.]+) ([\d.]+)/g), ([, x, y]) => ({
    x: Math.floor(+x),
    y: Math.floor(+y),
  }));
}

async function middleOf(target: Locator): Promise<[x: number, y: number]> {
  const { x, y, width, height } = (await target.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

/** Waits until it is in the window with nothing over it, without scrolling to it as Playwright would. */
export function expectInView(target: Locator): Promise<void> {
  return eventually(async () => {
    const isOnTop = await target.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const top = element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2);
      return (element.closest('svg') ?? element).contains(top);
    });
    expect(isOnTop).toBe(true);
  });
}

function reader(page: Page): Pick<Player, 'readPreview' | 'waitForVersion'> {
  return {
    readPreview: async () => ({
      text: await previewOn(page).innerText(),
      cells: await cellsDrawn(page, 'area'),
    }),
    waitForVersion: (version) => showing(page, version),
  };
}

export function withMouse(page: Page): Player {
  return {
    ...reader(page),
    press: (order) => button(page, order).click(),
    aimAtCell: async (cell) => page.mouse.click(...(await middleOf(cellOn(page, cell)))),
    aimAtFighter: (id) => pieceOn(page, id).click(),
    turnTo: (direction) => button(page, direction).click(),
    confirm: () => button(page, 'Confirm').click(),
  };
}

/** It scrolls only to reach an order. From there to Confirm, all that it taps has to be in view. */
export function withTouch(page: Page): Player {
  async function tap(target: Locator): Promise<void> {
    await expectInView(target);
    await page.touchscreen.tap(...(await middleOf(target)));
  }
  async function tapBoard(target: Locator): Promise<void> {
    await tap(target);
    await expectInView(target);
  }
  return {
    ...reader(page),
    press: (order) => button(page, order).tap(),
    aimAtCell: (cell) => tapBoard(cellOn(page, cell)),
    aimAtFighter: (id) => tapBoard(pieceOn(page, id)),
    turnTo: (direction) => tap(button(page, direction)),
    confirm: () => tap(button(page, 'Confirm')),
  };
}

export function withKeyboard(page: Page): Player {
  const { keyboard } = page;
  async function pressUntil(key: string, most: number, isThere: () => Promise<boolean>): Promise<void> {
    for (let presses = 0; !(await isThere()); presses++) {
      if (presses === most) throw new Error(`${most} presses of ${key} did not get there`);
      await keyboard.press(key);
    }
  }
  async function step(by: number, [back, on]: [string, string]): Promise<void> {
    for (let taken = 0; taken < Math.abs(by); taken++) await keyboard.press(by < 0 ? back : on);
  }
  const target = page.getByRole('combobox', { name: 'Target' }).locator('option:checked');
  return {
    ...reader(page),
    async press(order) {
      const wanted = (await button(page, order).and(page.locator(':enabled')).elementHandle())!;
      await pressUntil('Tab', MOST_TABS, () => wanted.evaluate((element) => element.matches(':focus')));
      await keyboard.press('Enter');
    },
    async aimAtCell(cell, from) {
      await step(cell.x - from.x, ['ArrowLeft', 'ArrowRight']);
      await step(cell.y - from.y, ['ArrowUp', 'ArrowDown']);
    },
    aimAtFighter: (_, name) => pressUntil('ArrowRight', 8, async () => (await target.textContent()) === name),
    turnTo: (direction) =>
      pressUntil('r', 8, async () => (await button(page, direction).getAttribute('aria-pressed')) === 'true'),
    confirm: () => keyboard.press('Enter'),
  };
}
