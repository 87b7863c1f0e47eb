import { describeOwnPostgres, queryPostgres } from '@skald/event-store/testing';
import { audit } from './soak/audit';
import { Fleet } from './soak/fleet';
import type { PlayedBattle } from './soak/journal';
import { Soak } from './soak/soak';
import { sparring } from './support/battles';
import { cleanUp } from './support/skald';

// Each step starts several processes, one after another.
jest.setTimeout(240_000);

describeOwnPostgres('a short soak', (postgres) => {
  let fleet: Fleet;
  let soak: Soak;
  beforeAll(async () => {
    fleet = await Fleet.start(postgres());
    soak = new Soak(fleet, { commands: 400, players: 6, faults: 6, longest: 2 });
    await soak.run();
  });
  afterAll(() => cleanUp().then(() => (soak.subscriber.receiver.close(), fleet.close())));

  it('loses and doubles nothing through a fault of each kind', async () => {
    expect(soak.faults).toEqual({
      serverKills: 1,
      serverPauses: 1,
      linkSilences: 1,
      linksLostMidStatement: 1,
      databaseRestarts: 1,
      databaseCrashes: 1,
    });
    expect(fleet.retries).toBeGreaterThan(0);
    expect(await audit(fleet, { ...soak, battles: soak.journal })).toEqual([]);
  });

  it('reports each kind of damage', async () => {
    const { players, subscriber, journal } = soak;
    const battles: PlayedBattle[] = [];
    for await (const battle of journal) battles.push(battle);
    const { battleId: forgetful, acknowledged } = battles.find((battle) => battle.acknowledged.length > 0)!;
    // Without characters, or its rewards could never be settled again and the audit would wait for them.
    const { battleId: tampered } = await fleet.client.createBattle(sparring());
    const { characterId } = players[2];
    const unacknowledged = acknowledged.pop()!;
    acknowledged.push({ ...unacknowledged, key: 'lost' });
    const [{ event: untold }] = subscriber.receiver.delivered;
    for (const attempt of subscriber.receiver.tries) {
      attempt.taken &&= attempt.body.event.battleId !== untold.battleId;
    }
    const grant = { type: 'grant-currency', currencyId: 'gold', amount: 1 } as const;
    await fleet.client.character(characterId).send(grant);
    await queryPostgres(
      fleet.store,
      `update battles set winner = 'nobody';
       update events set data = replace(data, '"at":"2', '"at":"3') where stream = 'battle-${tampered}' and version = 2`,
    );

    const findings = (await audit(fleet, { players, subscriber, battles })).join('\n');

    expect(findings).toContain(`Battle ${forgetful}: command lost is stored 0 times`);
    expect(findings).toContain(`command ${unacknowledged.key} is stored, and was never acknowledged`);
    expect(findings).toContain(`Character ${characterId} has`);
    expect(findings).toContain(`The end of battle ${untold.battleId} was not delivered in its turn`);
    expect(findings).toContain('The table battles differs from a rebuild');
    expect(findings).toContain(`Battle ${tampered} does not verify`);
    expect(findings).toMatch(/\d+ battles were acknowledged, and \d+ are stored/);
  });
});
