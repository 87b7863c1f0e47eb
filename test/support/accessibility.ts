import { source } from 'axe-core';
import type { AxeResults } from 'axe-core';
import type { Page } from 'playwright-core';

/** Fails on any fault that axe calls serious or critical, in either theme, in what the page shows now. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(`if (!globalThis.axe) { ${source} }`);
  for (const colorScheme of ['light', 'dark'] as const) {
    // With no motion, no colour is measured halfway through a change.
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor({ state: 'attached' });
    // Some of the library's controls fade whatever is preferred.
    await page.evaluate(
      `for (const one of document.getAnimations()) if (one instanceof CSSTransition) one.finish()`,
    );
    const { violations } = await page.evaluate<AxeResults>(
      `axe.run({ resultTypes: ['violations'], preload: false })`,
    );
    const faults = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => ({ id, html, failureSummary })));
    expect({ colorScheme, faults }).toEqual({ colorScheme, faults: [] });
  }
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
}
