import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';

const BROWSERS = {
  Chromium: {
    // The first is Chromium without its window, which takes a third less processor time.
    programs: ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'],
    onMac: '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    launch: (executablePath) =>
      chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] }),
  },
  Firefox: {
    programs: ['firefox-esr', 'firefox'],
    onMac: '/Applications/Firefox.app/Contents/MacOS/firefox',
    // An ordinary Firefox, over WebDriver BiDi. From 1.65 on, Playwright sends a command that Firefox 153 lacks.
    launch: (executablePath) => firefox.launch({ executablePath, channel: 'moz-firefox' }),
  },
};

type BrowserName = keyof typeof BROWSERS;

const settingOf = (name: BrowserName) => `SKALD_TEST_${name.toUpperCase()}`;

function find(name: BrowserName): string | undefined {
  const { programs, onMac } = BROWSERS[name];
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  return process.env[settingOf(name)] ?? [...onPath, onMac].find((path) => existsSync(path));
}

let browser: Browser;
let faults: string[] = [];
let expectedFaults: RegExp[] = [];

/** Runs tests in a browser, or says that it cannot. Each fails if its pages log an error or ask another host. */
export function describeInBrowser(
  name: string,
  tests: () => void,
  browserName: BrowserName = 'Chromium',
): void {
  const executablePath = find(browserName);
  if (!executablePath) {
    const advice = `Install ${browserName}, or set ${settingOf(browserName)} to its path.`;
    if (process.env.SKALD_TEST_REQUIRE_BROWSER) throw new Error(`The browser tests are required. ${advice}`);
    process.stderr.write(`SKIPPED: the browser tests of ${name}. ${advice}\n`);
    return describe.skip(name, tests);
  }
  describe(name, () => {
    beforeAll(async () => {
      browser = await BROWSERS[browserName].launch(executablePath);
    });
    afterAll(() => browser.close());
    afterEach(async () => {
      const unexpected = faults.filter((fault) => !expectedFaults.some((expected) => expected.test(fault)));
      await Promise.all(browser.contexts().map((context) => context.close()));
      [faults, expectedFaults] = [[], []];
      expect(unexpected).toEqual([]);
    });
    tests();
  });
}

/** Chromium itself logs each request that fails, so a test that makes one fail has to say so. */
export function expectFailedRequests(reason: RegExp): void {
  expectedFaults.push(new RegExp(`^Failed to load resource: .*(${reason.source})`));
}

export const LAPTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 720 };

/** A page in a browser profile of its own. */
export async function openPage(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ viewport: LAPTOP, ...options });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  page.on(
    'console',
    (message) => ['error', 'warning'].includes(message.type()) && faults.push(message.text()),
  );
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => (faults.push(`A dialog said ${dialog.message()}`), dialog.dismiss()));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`It asked for ${request.url()}`);
  });
  await page.goto(url);
  return page;
}
