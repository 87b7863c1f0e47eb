import { verify } from '@skald/engine/entries/engine';
import { eventually } from '@skald/event-store/testing';
import { tactics } from '@skald/tactics/plugin';
import { Battle, endTurn, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, skald } from './support/skald';
import { withStoreFile } from './support/store-file';
import { endOfAppendBefore, storeResealed, tamper } from './support/tampering';

let server: Server;
beforeAll(async () => {
  server = await Server.hosted();
});
afterAll(cleanUp);

async function rewrite(
  battle: Battle,
  edit: (events: Awaited<ReturnType<Battle['events']>>) => void,
): Promise<void> {
  const events = await battle.events();
  edit(events);
  storeResealed(server, events);
}

describe.each(['running', 'closed'])('verifying a %s battle that was tampered with in the store', (stage) => {
  let battle: Battle;
  let roll: number;
  let last: number;

  beforeEach(async () => {
    battle = await Battle.create(server, sparring());
    await battle.playTurns(6);
    if (stage === 'closed') await ok(battle.send({ type: 'concede', teamId: 'red' }));
    roll = (await battle.events('type=AttackRolled'))[1].version;
    last = (await battle.read()).version;
    expect((await battle.read('/verification')).ok).toBe(true);
  });

  const expectFailure = async (firstBadVersion: number, cause: RegExp) =>
    expect(await battle.read('/verification')).toMatchObject({
      ok: false,
      firstBadVersion,
      reason: expect.stringMatching(cause),
    });

  it('fails at a changed event', async () => {
    tamper(
      server,
      battle,
      `UPDATE events SET data = replace(data, '"roll":', '"roll":1') WHERE mine AND version = ${roll}`,
    );
    await expectFailure(roll, /was changed/);
  });

  it('fails at an event that is no longer JSON', async () => {
    tamper(server, battle, `UPDATE events SET data = 'gone' WHERE mine AND version = ${roll}`);
    await expectFailure(roll, /not an envelope/);
  });

  it('fails at a removed event, the first and the last too', async () => {
    for (const version of [last, roll, 1]) {
      tamper(server, battle, `DELETE FROM events WHERE mine AND version = ${version}`);
      if (version === last && stage === 'closed') await expectFailure(last - 1, /should be signed/);
      else await expectFailure(version, /missing/);
    }
  });

  it('fails when whole appends are gone that the battle list knew of', async () => {
    await eventually(async () => expect((await ok(server.get('/v1/battles'))).battles[0].version).toBe(last));
    const kept = endOfAppendBefore(server, battle, last - 2);
    tamper(server, battle, `DELETE FROM events WHERE mine AND version > ${kept}`);
    await expectFailure(
      kept + 1,
      new RegExp(`stops at ${kept}, but the battle list knows of ${last} events`),
    );
    tamper(server, battle, 'DELETE FROM events WHERE mine');
    await expectFailure(1, /no events/);
  });

  it('gives the events as they are stored, in a file that fails where they do', async () => {
    const honest = await battle.read('/export');
    expect(await battle.read('/evidence')).toEqual({ ...honest, receipt: undefined });
    tamper(server, battle, `UPDATE events SET data = '"gone' || char(10) WHERE mine AND version = ${roll}`);
    const evidence = await battle.read('/evidence');
    expect(evidence.events).toEqual(honest.events.with(roll - 1, '"gone\n'));
    expect(verify(tactics, evidence).firstBadVersion).toBe(roll);
    tamper(server, battle, `UPDATE events SET data = '' WHERE mine AND version = 1`);
    expect(verify(tactics, await battle.read('/evidence')).firstBadVersion).toBe(1);
  });

  it('fails at the first of two events that changed places', async () => {
    const move = (from: number, to: number) =>
      `UPDATE events SET version = ${to} WHERE mine AND version = ${from}`;
    tamper(server, battle, move(roll, 9999), move(roll + 1, roll), move(9999, roll + 1));
    await expectFailure(roll, /out of order/);
  });

  it('fails at a changed roll whose later hashes were all recomputed, and tells the true roll only after the end', async () => {
    await rewrite(battle, (events) => (events[roll - 1].data.roll = (events[roll - 1].data.roll % 20) + 1));
    await expectFailure(
      roll,
      stage === 'closed' ? /data\.roll, where the rules and the seed give \d+$/ : /give something else$/,
    );
  });

  it('fails, and does not break, on rows that Skald would never write', async () => {
    tamper(
      server,
      battle,
      `UPDATE events SET metadata = json_set(metadata, '$.origin', json('{"kind":"created"}')) WHERE mine AND metadata LIKE '%origin%'`,
      `UPDATE events SET data = json_set(data, '$.signature', json('{"keyId":9e999}')), type = 'CreationAbandoned' WHERE mine AND version = ${roll}`,
    );
    await expectFailure(roll, /not an envelope/);
  });

  it('fails a rewrite that the rules cannot see', async () => {
    await rewrite(battle, (events) => (events[roll - 1].at = '2001-01-01T00:00:00.000Z'));
    expect(await battle.read('/verification')).toMatchObject({
      ok: false,
      reason: expect.stringContaining("this installation's secret"),
    });
  });
});

describe('a running battle that was rewritten in the store', () => {
  it('is refused when it is loaded, is not signed for, and leaves other battles alone', async () => {
    const [battle, other] = [
      await Battle.create(server, sparring()),
      await Battle.create(server, sparring()),
    ];
    await battle.playTurns(2);
    await rewrite(
      battle,
      (events) => (events.find(({ type }) => type === 'CombatantSpawned').data.combatant.might = 900),
    );
    server = await server.reopen();

    const rewritten = battle.on(server);
    for (const reply of [
      await rewritten.send(endTurn('ayla')),
      await rewritten.get(),
      await rewritten.get('/receipt'),
      await rewritten.get('/export'),
    ]) {
      expect(reply).toMatchObject({
        status: 409,
        body: { code: 'log-tampered', detail: expect.stringContaining('wrong MAC') },
      });
    }
    await ok(other.on(server).send(endTurn('ayla')));

    const { code, stdout } = await skald(['verify', '--all'], server.env);
    expect([code, stdout.includes(`${battle.id}: FAILED at version 2`), stdout.includes(other.id)]).toEqual([
      1,
      true,
      false,
    ]);
    expect(await skald(['export', battle.id], server.env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--evidence'),
    });
    const evidence = JSON.parse((await skald(['export', battle.id, '--evidence'], server.env)).stdout);
    expect(evidence.events[1].data.combatant.might).toBe(900);
    expect((await skald(['projections', 'rebuild'], server.env)).code).toBe(0);
  });

  it('fails verification when its content was changed', async () => {
    const battle = await Battle.create(server, sparring());
    withStoreFile(server, (db) =>
      db.exec(`UPDATE events SET data = replace(data, '1d8', '9d8') WHERE stream LIKE 'content-%'`),
    );
    expect(await battle.read('/verification')).toMatchObject({
      ok: false,
      firstBadVersion: 1,
      reason: expect.stringContaining('was changed in the store'),
    });
  });
});
