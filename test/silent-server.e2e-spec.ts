import { describePostgres, eventually, Link } from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { settingsFor } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

describePostgres('a server whose link goes silent in mid-statement', (createStore) => {
  const links: Link[] = [];
  afterAll(async () => {
    await cleanUp();
    for (const link of links) await link.close();
  });

  it.concurrent.each([
    ['an append', 'append_events'],
    ['projecting', 'INSERT INTO feed'],
  ])("during %s does not stop another's commands, timers and lists", async (_, statement) => {
    const store = await createStore();
    const link = await Link.to(store);
    links.push(link);
    const lost = await Server.hosted(settingsFor(link.url));
    // The first battle also stores its content, in a statement too long for one chunk.
    await Battle.create(lost, sparring());
    await eventually(async () => expect((await ok(lost.get('/v1/battles'))).battles).toHaveLength(1));
    const silent = link.strandMidway((chunk) => (chunk.includes(statement) ? chunk.length - 1 : undefined));
    lost.post('/v1/battles', sparring()).catch(() => undefined);
    await silent;
    link.strand();
    link.silence();

    // Started only now, or it might have been the one to project.
    const healthy = await Server.hosted(settingsFor(store));
    await eventually(async () => {
      const battle = await Battle.create(
        healthy,
        { ...sparring(), turnTimeoutSeconds: 0.5 },
        { key: 'timed' },
      );
      const { battles } = await ok(healthy.get('/v1/battles'));
      const listed = battles.find(({ battleId }: { battleId: string }) => battleId === battle.id);
      expect(listed.version).toBeGreaterThan(battle.created.version);
      await ok(healthy.get('/health/ready'));
    }, 15_000);
    expect(healthy.log).toContain('Ended PostgreSQL session');
  });
});
