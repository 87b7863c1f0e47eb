import { describeEachStore, eventually } from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

describeEachStore("a battle's event stream", (createStore) => {
  let server: Server;
  beforeAll(async () => {
    server = await Server.hosted({ SKALD_STORE: await createStore() });
  });
  afterAll(cleanUp);

  it('has no gap and no repeat, from whichever version it starts while commands go on', async () => {
    const battle = await Battle.create(server, sparring());
    let latest = battle.created.version;
    const opening = [];
    for (let turn = 0, after = 0; turn < 25; turn++) {
      const playing = ok(battle.send({ type: 'auto' }));
      for (; after <= latest; after++) {
        opening.push(
          after % 2
            ? server.follow(`${battle.path}/stream?after=${after}`)
            : server.follow(`${battle.path}/stream?after=0`, { headers: { 'last-event-id': `${after}` } }),
        );
      }
      latest = (await playing).version;
    }
    await ok(battle.send({ type: 'abort' }));

    const events = (await battle.events()).map((data) => ({ id: data.version, data }));
    expect(opening.length).toBeGreaterThan(100);
    for (const [after, stream] of (await Promise.all(opening)).entries()) {
      await stream.ended;
      expect(stream.events).toEqual(events.slice(after));
    }
  });

  it("carries no other battle's events, and stays open while its own is", async () => {
    const [quiet, busy] = [await Battle.create(server, sparring()), await Battle.create(server, sparring())];
    const stream = await server.follow(
      `${quiet.path}/stream?after=${quiet.created.version}&token=${quiet.created.spectatorToken}`,
    );
    await busy.playTurns(3);
    const { events } = await ok(quiet.send({ type: 'auto' }));
    await eventually(() => expect(stream.events.map(({ data }) => data)).toEqual(events));
    expect(stream.response.headers['content-type']).toMatch(/^text\/event-stream/);
    stream.close();
  });

  it('tells a client that has all of a closed battle not to come back, and refuses a version to come', async () => {
    const battle = await Battle.create(server, sparring());
    const { version } = await ok(battle.send({ type: 'abort' }));
    expect((await battle.get(`/stream?after=${version}`)).status).toBe(204);
    expect(await battle.get(`/stream?after=${version + 1}`)).toMatchObject({
      status: 404,
      body: { code: 'version-not-found' },
    });
  });
});
