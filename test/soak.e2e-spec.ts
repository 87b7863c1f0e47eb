import { describeOwnPostgres, queryPostgres } from '@skald/event-store/testing';
import { audit } from './soak/audit';
import { Fleet } from './soak/fleet';
import type { Player } from './soak/player';
import { soak } from './soak/soak';
import { sparring } from './support/battles';
import { ok } from './support/server';
import { cleanUp } from './support/skald';

// Each step starts several processes, one after another.
jest.setTimeout(240_000);

describeOwnPostgres('a short soak', (postgres) => {
  let fleet: Fleet;
  let players: Player[];
  beforeAll(async () => {
    fleet = await Fleet.start(postgres());
    players = await soak(fleet, { commands: 400, players: 6, faults: 4 });
  });
  afterAll(cleanUp);

  it('loses and doubles nothing through killed servers and a restarted and a crashed database', async () => {
    expect(fleet.faults).toEqual({ serverKills: 2, databaseRestarts: 1, databaseCrashes: 1 });
    expect(fleet.retries).toBeGreaterThan(0);
    expect(await audit(fleet, players)).toEqual([]);
  });

  it('reports each kind of damage', async () => {
    const [[forgetful, acknowledged]] = players[0].battles;
    // Without characters, or its rewards could never be settled again and the audit would wait for them.
    const { battleId: tampered } = await ok(fleet.post('/v1/battles', sparring(), { key: 'unknown' }));
    const { characterId } = players[2];
    const unacknowledged = acknowledged.pop()!;
    acknowledged.push({ ...unacknowledged, key: 'lost' });
    const grant = { type: 'grant-currency', currencyId: 'gold', amount: 1 };
    await ok(fleet.post(`/v1/characters/${characterId}/commands`, grant, { key: 'unearned' }));
    await queryPostgres(
      fleet.store,
      `update battles set winner = 'nobody';
       update events set data = replace(data, '"at":"2', '"at":"3') where stream = 'battle-${tampered}' and version = 2`,
    );

    const findings = (await audit(fleet, players)).join('\n');

    expect(findings).toContain(`Battle ${forgetful}: command lost is stored 0 times`);
    expect(findings).toContain(`command ${unacknowledged.key} is stored, and was never acknowledged`);
    expect(findings).toContain(`Character ${characterId} has`);
    expect(findings).toContain('The table battles differs from a rebuild');
    expect(findings).toContain(`Battle ${tampered} does not verify`);
    expect(findings).toMatch(/\d+ battles were acknowledged, and \d+ are stored/);
  });
});
