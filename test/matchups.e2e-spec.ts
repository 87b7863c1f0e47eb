import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { API_KEY } from './support/cluster';
import { Server } from './support/server';
import { cleanUp, skald, tempFolder } from './support/skald';

jest.setTimeout(120_000);
afterAll(cleanUp);

const RIDERS =
  '=Riders; "Swift" [3] Q4+ D4+ | 120pts | Impact(1), Bounding, Gloom\n3x Carbine (18", A1), 3x Sabre (A2)';
const FOOT =
  'Pikes [10] Q5+ D5+ | 100pts\n10x Pike (A1, Counter)\nSeer [1] Q4+ D5+ | 80pts | Tough(3), Caster(2)';
const QUESTION = { attackers: RIDERS, defenders: FOOT, rulebook: 'opr-3.5', distance: 12 };
const folder = tempFolder({ 'riders.txt': RIDERS, 'foot.txt': FOOT, 'broken.txt': `${FOOT}\nnonsense` });
const matchups = (defenders: string, ...flags: string[]) =>
  skald(['matchups', join(folder, 'riders.txt'), join(folder, defenders), '--rulebook', 'opr-3.5', ...flags]);

let server: Server;
let client: SkaldClient;
beforeAll(async () => {
  server = await Server.start({ SKALD_API_KEY: API_KEY });
  client = new SkaldClient({ url: server.url, token: API_KEY });
});

describe('POST /v1/matchups', () => {
  it('answers by the rulebook that it is given, as the command does', async () => {
    const reply = await client.matchups(QUESTION);
    const { rulebook, ...byDefault } = QUESTION;
    expect(reply.matchups.map(({ defenderId }) => defenderId)).toEqual(['pikes', 'seer']);
    expect(reply.matchups[0].shooting.wounds.mean).toBeCloseTo(1, 12);
    expect([reply.unknownRules, (await client.matchups(byDefault)).unknownRules]).toEqual([
      ['Gloom'],
      ['Bounding', 'Gloom'],
    ]);
    expect(JSON.parse((await matchups('foot.txt', '--distance', '12', '--json')).stdout)).toEqual(reply);
  });

  it.each([
    [{ defenders: 'nonsense' }, 400, /defenders is not a valid list: line 1/],
    [{ distance: -1 }, 400, /distance/],
    [{ contentHash: '0'.repeat(64) }, 400, /contentHash/],
    [{ rulebook: 'opr' }, 404, /opr-3\.5/],
    [{ attackers: `65x ${RIDERS}`, defenders: `64x ${RIDERS}` }, 422, /4160 pairs/],
  ])('refuses %j', async (change, status, detail) => {
    await expect(client.matchups({ ...QUESTION, ...change })).rejects.toMatchObject({
      status,
      message: expect.stringMatching(detail),
    });
  });

  it('names the list that the rules refuse in `errors`', async () => {
    const unit = { id: 'twin', name: 'Twin', size: 1, quality: 4, defense: 4 };
    const unjoinable = 'Seer [1] Q4+ D5+ | 80pts\n| Joined to:\nPikes [10] Q5+ D5+ | 100pts';
    for (const [path, list, code, message] of [
      ['defenders', unjoinable, 'invalid-army', /^is not a valid list: line 1: /],
      ['attackers', { units: [unit, unit] }, 'duplicate-id', /^has two units with the id "twin"$/],
    ] as const) {
      expect(await server.post('/v1/matchups', { ...QUESTION, [path]: list })).toMatchObject({
        status: 422,
        body: { code, errors: [{ path, message: expect.stringMatching(message) }] },
      });
    }
  });
});

it.each([
  ['/v1/matchups?rulebook=opr-3.5', { attackers: RIDERS, defenders: FOOT }],
  ['/v1/battles?rulebook=opr-3.5', { scenario: 'ford-patrol' }],
  [
    '/v1/armies/import',
    {
      rulebook: 'opr-3.5',
      units: [{ name: 'Reeve', size: 1, quality: 4, defense: 4, cost: 5, loadout: [] }],
    },
  ],
])('%s refuses a rulebook in the wrong place, and does not play the default', async (path, body) => {
  expect(await server.post(path, body)).toMatchObject({
    status: 400,
    body: { errors: [{ path: 'rulebook' }] },
  });
});

describe('skald matchups', () => {
  it("prints each attacker's tables, and every gap", async () => {
    const { stdout } = await matchups('foot.txt', '--distance', '14');
    expect(stdout).toMatch(/Shoots at.*\n +Pikes +1\.00 +1\.00 +0\.0% +0\.08\n/);
    expect(stdout).toMatch(/\n +Pikes \* [^]*\* Out of reach/);
    expect(stdout).toMatch(
      /Not played:\n {2}Gloom[^]*Approximated:\n {2}Bounding[^]*Stand-ins:\n {2}.* \(Seer\)/,
    );
  });

  it('writes CSV in which a name stays text', async () => {
    const [header, ...rows] = (await matchups('foot.txt', '--csv')).stdout.trimEnd().split('\n');
    expect(header).toContain('attack,possible,wounds,kills,destroyChance');
    expect(rows.map((row) => /,(shooting|charge),true,/.exec(row)?.[1])).toEqual([
      'shooting',
      'charge',
      'shooting',
      'charge',
    ]);
    expect(rows[0]).toContain(`,"'=Riders; ""Swift""",120,pikes,Pikes,100,`);
  });

  it('names the file and the line of a fault', async () => {
    expect(await matchups('broken.txt')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/broken\.txt: line 4: expected a unit/),
    });
  });
});

it('a battle under opr-3.5 is played over HTTP to its end, and verifies', async () => {
  const teams = [RIDERS, FOOT].map((army, side) => ({ id: 'ab'[side], army }));
  const created = await client.createBattle({
    ruleset: 'wargame',
    rulebook: 'opr-3.5',
    setup: { teams, ignoreUnknownRules: true },
    seed: 'opr',
  });
  const battle = client.battle(created.battleId);
  const { state } = await battle.get();
  // The seat that is waiting gives its orders in the other's turn.
  const waiting = state.units.find(({ teamId }) => teamId !== state.activeTeamId)!;
  const seat = client.withToken(created.seats[waiting.teamId]).battle(created.battleId);
  await seat.send({ type: 'set-orders', unitId: waiting.id, strikeBack: 'never' });
  await battle.playOut();
  expect((await battle.get()).state).toMatchObject({ round: 4, closed: true });
  expect(await battle.verify()).toMatchObject({ ok: true });
});
