import { eventually } from '@skald/event-store/testing';
import { attack, Battle, endTurn, tacticsBattle } from './support/battles';
import { API_KEY, outcomeOf, SECRET } from './support/cluster';
import { everyReply, gistOf } from './support/every-reply';
import type { Probes } from './support/every-reply';
import { ok, Server } from './support/server';
import { CARD_DUEL, cleanUp, preloading } from './support/skald';
import { withReadModels } from './support/store-file';

// Two battles that differ only in what is unseen must give a seat, and a spectator, the same replies.

const SETTINGS = {
  SKALD_API_KEY: API_KEY,
  SKALD_SECRET: SECRET,
  SKALD_RULESETS: CARD_DUEL,
  ...preloading('plain-dice.cjs'),
};
const at = (x: number, y: number) => ({ x, y });
const move = (actorId: string, x: number, y: number) => ({ type: 'move', actorId, to: at(x, y) });

let server: Server;
beforeAll(async () => {
  server = await Server.hosted(SETTINGS);
});
afterAll(cleanUp);

async function expectTwins(twins: Battle[], probes: Probes): Promise<string> {
  // The operator asks first, so that whatever the server caches of a version holds the truth.
  const truths = await Promise.all(
    twins.map((battle) => everyReply(battle.on(server), API_KEY, { ...probes, commands: [] })),
  );
  expect(truths[1]).not.toEqual(truths[0]);
  const all = [];
  for (const holder of ['red', 'spectators']) {
    const [one, other] = await Promise.all(
      twins.map((battle) =>
        everyReply(battle.on(server), battle.created.seats[holder] ?? battle.created.spectatorToken, probes),
      ),
    );
    expect(other).toEqual(one);
    all.push(one);
  }
  return JSON.stringify(all);
}

describe('under fog of war', () => {
  /** Red sees the guard, and nobody else of blue or of the bot's. All that `isOther` changes is out of its sight. */
  const fogged = (isOther: boolean) => {
    const either = (one, other) => (isOther ? other : one);
    const member = (id: string, initiative: number, fields: object, overrides = {}) => ({
      id,
      ...fields,
      overrides: { initiative, maxHealth: 900, ...overrides },
    });
    const blue = [
      member('guard', 80, {
        classId: 'mage',
        position: at(2, 1),
        items: either(['antidote'], ['fire_flask', 'bone_dust']),
      }),
      member('sneak', 70, {
        classId: either('rogue', 'assassin'),
        name: either('Kestrel', 'Vesna'),
        position: either(at(4, 3), at(1, 4)),
        statuses: [{ statusId: 'hidden', duration: 900 }],
      }),
      member(
        'scout',
        60,
        { classId: 'mage', abilityIds: ['web'], position: at(either(20, 24), 20) },
        { health: either(900, 7), sight: either(8, 2) },
      ),
      ...either([], [member('late', 0, { classId: 'cleric', arrivesInRound: 900 })]),
    ];
    const lair = [
      member(
        'master',
        50,
        { monsterId: 'necromancer', traitIds: [], position: at(either(37, 39), 39) },
        { speed: 0 },
      ),
    ];
    const teams = [
      {
        id: 'red',
        members: [
          member('ayla', 100, {
            classId: 'mage',
            abilityIds: ['web', 'fireball', 'blink'],
            position: at(1, 1),
          }),
        ],
      },
      { id: 'blue', side: 'dark', members: blue },
      { id: 'lair', side: 'dark', controller: 'bot', members: lair },
    ];
    const zones = [
      { zoneId: 'web', position: at(9, 9) },
      ...either([], [{ zoneId: 'caltrops', position: at(30, 5) }]),
    ];
    return {
      ...tacticsBattle(teams, { fogOfWar: true, grid: { width: 40, height: 40 }, zones }),
      seed: 'twins',
    };
  };
  const aimed = ['guard', 'sneak', 'scout', 'late', 'summons-1', 'snaek'].flatMap((id) => [
    attack('ayla', id),
    { type: 'use-ability', actorId: 'ayla', abilityId: 'fire-bolt', targetId: id },
  ]);
  const PROBES: Probes = {
    ruleset: 'tactics',
    kind: 'monsters',
    combatantIds: ['ayla', 'guard', 'sneak', 'scout', 'master', 'late', 'summons-1'],
    commands: [
      ...aimed.slice(2),
      ...['sneak', 'late', 'master'].map(endTurn),
      move('ayla', 20, 20),
      move('ayla', 37, 39),
      { type: 'dismiss-zone', actorId: 'ayla', zoneInstanceId: 'zone-0-2' },
      { type: 'dismiss-zone', actorId: 'ayla', zoneInstanceId: 'zone-4-1' },
      { type: 'collect-loot', actorId: 'ayla' },
      { type: 'auto', expectedVersion: 1 },
    ],
    odds: [...aimed, { type: 'use-ability', actorId: 'ayla', abilityId: 'fireball', position: at(3, 3) }],
    query: {
      view: ['all', 'blue', 'red', 'spectators'],
      limit: [7],
      type: ['CombatantMoved', 'CombatantSpawned,ZoneCreated,AbilityUsed', 'BattleStarted'],
      actorId: ['ayla', 'guard', 'sneak', 'scout'],
      round: [0, 1],
      x: [1, 30],
      y: [1],
      casterId: ['scout', 'ayla'],
      tag: ['undead'],
      classId: ['mage'],
    },
  };

  let twins: Battle[];
  const answers: string[][] = [[], []];
  let streams;

  const redSends = (index: number, turn: number) =>
    twins[index]
      .on(server)
      .send(
        turn === 1
          ? { type: 'use-ability', actorId: 'ayla', abilityId: 'web', position: at(6, 0) }
          : endTurn('ayla'),
        {
          token: twins[index].created.seats.red,
          key: `turn-${turn}`,
        },
      );

  async function playRound(index: number, round: number): Promise<void> {
    const battle = twins[index];
    const token = battle.created.seats.blue;
    if (round === 1) answers[index].push((await redSends(index, 1)).text);
    answers[index].push((await redSends(index, round + 1)).text);
    const unseen =
      index === 0
        ? [move('scout', 20, 20 + (round % 2) * 3)]
        : round === 1
          ? [{ type: 'use-ability', actorId: 'scout', abilityId: 'web', position: at(25, 25) }]
          : [];
    for (const command of [endTurn('guard'), endTurn('sneak'), ...unseen, endTurn('scout')]) {
      await ok(battle.send({ ...command, entropy: `secret-${index}` }, { token }));
    }
  }

  beforeAll(async () => {
    twins = await Promise.all([false, true].map((isOther) => Battle.create(server, fogged(isOther))));
    streams = await Promise.all(
      twins.map(({ path, created }) => server.follow(`${path}/stream`, { token: created.seats.red })),
    );
    await Promise.all(twins.map((_, index) => playRound(index, 1)));
  });

  it('no route tells a seat or a spectator of what is unseen, nor does a refusal', async () => {
    const told = await expectTwins(twins, PROBES);
    expect(told).toMatch(/target-unseen.*CombatantSighted|CombatantSighted.*target-unseen/);
    expect(told).not.toMatch(/Kestrel|Vesna/);
  });

  it('nor does an answer, a retried one or a live stream, after snapshots and a restart', async () => {
    for (let round = 2; round <= 45; round++) {
      await Promise.all(twins.map((_, index) => playRound(index, round)));
    }
    expect(gistOf(answers[1].map((text) => JSON.parse(text)))).toEqual(
      gistOf(answers[0].map((text) => JSON.parse(text))),
    );
    for (const [index, { created }] of twins.entries()) {
      const { version } = await twins[index].read();
      await eventually(() => expect(streams[index].events).toHaveLength(version));
      const { events } = await twins[index].read('/export', { token: created.seats.red });
      expect(streams[index].events.map(({ data }) => data)).toEqual(events);
      streams[index].close();
    }
    const snapshots = withReadModels(server, (db) =>
      db.prepare('SELECT DISTINCT battle_id FROM battle_snapshots').all(),
    );
    expect(snapshots).toHaveLength(2);

    server = await server.reopen();
    for (const index of [0, 1]) {
      for (const turn of [46, 1, 2, 30]) {
        expect((await redSends(index, turn)).text).toBe(answers[index][turn - 1]);
      }
    }
    await expectTwins(twins, PROBES);
  }, 180_000);

  it("a move's visible steps do not give away where it ends", async () => {
    const teams = [
      { id: 'red', members: [{ id: 'ayla', classId: 'mage', position: at(0, 0), overrides: { sight: 2 } }] },
      {
        id: 'blue',
        members: [{ id: 'guard', classId: 'rogue', position: at(1, 0), overrides: { initiative: 100 } }],
      },
    ];
    const pair = await Promise.all(
      [4, 6].map(async (x) => {
        const battle = await Battle.create(server, {
          ...tacticsBattle(teams, { fogOfWar: true }),
          seed: 'twins',
        });
        await ok(battle.send(move('guard', x, 0), { token: battle.created.seats.blue }));
        return battle;
      }),
    );
    expect(await expectTwins(pair, { ...PROBES, commands: aimed, odds: aimed })).toContain(
      '"path":[{"x":2,"y":0}]',
    );
  });

  it("a summons' id is told, and not its kind or its place", async () => {
    const summoning = (monsterId: string, x: number) =>
      tacticsBattle(
        [
          { id: 'red', members: [{ id: 'ayla', classId: 'mage', position: at(0, 0) }] },
          {
            id: 'blue',
            members: [
              {
                id: 'master',
                monsterId,
                traitIds: ['summoner'],
                position: at(x, 11),
                overrides: { initiative: 100 },
              },
            ],
          },
        ],
        { fogOfWar: true },
      );
    const pair = await Promise.all(
      [summoning('goblin', 11), summoning('slime', 2)].map((body) =>
        Battle.create(server, { ...body, seed: 'twins' }),
      ),
    );
    expect(await expectTwins(pair, { ...PROBES, commands: aimed, odds: aimed })).toContain(
      '"combatantId":"summons-1"',
    );
  });
});

describe('in a card game', () => {
  it("no route tells of an opponent's hand, its choice or the deck", async () => {
    const twins = await Promise.all(
      [0, 1].map(() => Battle.create(server, { scenario: 'card-duel', seed: 'twins' })),
    );
    const { hands, deck } = twins[0].created.state;
    for (const [index, battle] of twins.entries()) {
      await ok(
        battle.send(
          { type: 'choose', card: hands.blue[index], entropy: `secret-${index}` },
          { token: battle.created.seats.blue },
        ),
      );
    }
    const choosing = (cards: string[]) => cards.map((card) => ({ type: 'choose', card }));
    const told = await expectTwins(twins, {
      ruleset: 'card-duel',
      kind: 'cards',
      combatantIds: ['red', 'blue'],
      commands: [
        { type: 'auto', teamId: 'blue' },
        { type: 'choose', teamId: 'blue', card: hands.red[0] },
      ],
      odds: choosing(hands.red),
      query: {
        view: ['all', 'blue'],
        limit: [2],
        type: ['CardChosen', 'CardDrawn'],
        actorId: ['blue'],
        round: [1],
        ...Object.fromEntries(['x', 'y', 'casterId', 'tag', 'classId'].map((name) => [name, []])),
      },
    });
    expect([...hands.blue, ...deck].filter((card) => told.includes(card))).toEqual([]);
    expect(hands.red.filter((card) => told.includes(card))).toEqual(hands.red);

    const { seats } = twins[0].created;
    const refusals = await Promise.all(
      choosing([hands.blue[0], hands.blue[1], deck[0]]).map((command) =>
        twins[0].send(command, { token: seats.red }),
      ),
    );
    expect(refusals.map(outcomeOf)).toEqual(Array(3).fill('422 not-in-hand'));
  });
});
