import { Battle, endTurn, sparring } from './support/battles';
import { outcomeOf } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

// Until it meets another server's events, a server decides commands on its cache without reading the store first.

describe('a server that does not know of a second one, which has just played', () => {
  let other: Server;
  let battle: Battle;
  let played: { version: number };

  beforeAll(async () => {
    other = await Server.hosted();
  });
  beforeEach(async () => {
    battle = await Battle.create(await Server.hosted(other.env), sparring());
    played = await ok(battle.on(other).send(endTurn('ayla'), { key: 'first' }));
  });
  afterEach(() => battle.server.stop());
  afterAll(cleanUp);

  it('takes a command that its cache would refuse', async () => {
    const { events } = await ok(battle.send({ ...endTurn('borin'), expectedVersion: played.version }));
    expect(events[0].version).toBe(played.version + 1);
  });

  it('refuses a command that its cache would take', async () => {
    expect(outcomeOf(await battle.send(endTurn('ayla')))).toBe('422 not-your-turn');
    expect((await battle.read()).version).toBe(played.version);
  });

  it("gives a retry the other's answer", async () => {
    expect(await ok(battle.send(endTurn('ayla'), { key: 'first' }))).toEqual(played);
    expect((await battle.read()).version).toBe(played.version);
  });
});
