import { expectAccessible } from './support/accessibility';
import { describeInBrowser, expectFailedRequests, openPage, PHONE } from './support/browser';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

jest.setTimeout(120_000);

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
