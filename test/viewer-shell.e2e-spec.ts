import { eventually } from '@skald/event-store/testing';
import type { Locator, Page } from 'playwright-core';
import { expectAccessible } from './support/accessibility';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(300_000);

const AS_BROWSER = { headers: { accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8' } };

let server: Server;

beforeAll(async () => {
  server = await Server.start();
});
afterAll(cleanUp);

describe("the viewer's addresses", () => {
  it.each(['/characters', '/characters/any', '/audit', '/verify'])('include %s', async (path) => {
    const { status, headers } = await server.get(path);
    expect([status, headers['content-type']]).toEqual([200, 'text/html; charset=utf-8']);
  });

  it('leave a JSON problem to programs, and to anyone under /v1', async () => {
    const replies = await Promise.all([
      server.get('/batles'),
      server.get('/batles', { headers: { accept: 'text/html, image/gif, image/jpeg, */*; q=.2' } }),
      server.post('/batles', {}, AS_BROWSER),
      ...['/v1', '/v1?a=b', '/v1/batles'].map((path) => server.get(path, AS_BROWSER)),
    ]);
    for (const { body } of replies) expect(body).toMatchObject({ status: 404, code: 'route-not-found' });
  });
});

describeInBrowser("the viewer's shell", () => {
  it('has a page for a mistyped address, and links that fit a phone', async () => {
    expectFailedRequests(/404/);
    const page = await openPage(`${server.url}/batles`, { viewport: PHONE });
    const reply = (await page.reload())!;
    expect(reply.status()).toBe(404);
    expect(reply.headers()['content-security-policy']).toContain("default-src 'none'");
    await page.getByRole('heading', { name: 'There is no such page' }).waitFor();
    await expectAccessible(page);

    const nav = page.getByRole('navigation');
    const links = await nav.getByRole('link').allTextContents();
    expect(links).toEqual(['Battles', 'Characters', 'Audit', 'Balance', 'Verify', 'API']);
    expect(await nav.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);

    await page.getByRole('link', { name: 'Go to the battles' }).click();
    await nav.locator('[aria-current=page]', { hasText: 'Battles' }).waitFor();
  });
});

describeInBrowser('the page at /docs', () => {
  async function tryOut(page: Page, operationId: string): Promise<Locator> {
    const operation = page.locator(`.opblock[id$="-${operationId}"]`);
    await operation.locator('.opblock-summary-control').click();
    await operation.getByRole('button', { name: 'Try it out' }).click();
    return operation;
  }

  async function execute(operation: Locator) {
    const [reply] = await Promise.all([
      operation.page().waitForResponse(/\/v1\//),
      operation.getByRole('button', { name: 'Execute' }).click(),
    ]);
    expect([reply.url(), reply.ok()]).toEqual([reply.url(), true]);
    return reply.json();
  }

  it('sends what it has filled in with success, and filters by metadata', async () => {
    const tagged = await ok(
      server.post('/v1/battles', { scenario: 'crypt-ambush', metadata: { match: '42' } }),
    );
    const page = await openPage(`${server.url}/docs`);
    page.setDefaultTimeout(90_000);
    const created = await execute(await tryOut(page, 'createBattle'));
    await eventually(async () => expect((await ok(server.get('/v1/battles'))).battles).toHaveLength(2));

    const list = await tryOut(page, 'listBattles');
    const listed = async () => (await execute(list)).battles.map(({ battleId }) => battleId);
    expect(await listed()).toEqual([created.battleId, tagged.battleId]);
    await list.locator('[data-param-name=metadata] select').selectOption('match');
    await eventually(async () => expect(await listed()).toEqual([tagged.battleId]), 60_000);

    const { contentHash, serversOwnHash } = await execute(await tryOut(page, 'makeContentCurrent'));
    expect(contentHash).toBe(serversOwnHash);
  });

  it('fills in no filter, and offers metadata wherever it is one', async () => {
    const { paths } = await ok(server.get('/openapi.json'));
    const filters = Object.values<Record<string, { parameters?: [] }>>(paths)
      .flatMap(Object.values)
      .flatMap(({ operationId, parameters = [] }) => parameters.map((one) => ({ operationId, ...one })))
      .filter((parameter) => parameter.in === 'query');
    expect(filters.filter(({ example, schema }) => example ?? schema.example)).toEqual([]);
    expect(filters.filter(({ name }) => name === 'metadata').map(({ operationId }) => operationId)).toEqual(
      expect.arrayContaining(['listBattles', 'listCharacters', 'getDiceReport', 'getBalanceReport']),
    );
  });
});
