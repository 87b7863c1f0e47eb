import { describePostgres, eventually, Link, queryPostgres } from '@skald/event-store/testing';
import { Battle, easyPrey } from './support/battles';
import {
  caughtUp,
  newCharacter,
  outcomeOf,
  rebuildProjections,
  startServers,
  times,
} from './support/cluster';
import { failWrites, holdAppends, withApplicationName } from './support/postgres-faults';
import type { Fault } from './support/postgres-faults';
import { ok } from './support/server';
import type { Reply, Server } from './support/server';
import { cleanUp } from './support/skald';

/** The bot plays the hero too, so the battle is won and looted by the time that it has been created. */
function walkover(characterId: string) {
  const body = easyPrey({ characterId });
  Object.assign(body.setup.teams[0], { controller: 'bot' });
  return body;
}

const appending = (characterId: string, type: string) =>
  `new.stream = 'character-${characterId}' and new.type = '${type}'`;

/** Each step's write, and how far the reward has got when that fails. The last stops all projections. */
const STEPS = [
  {
    step: "the character's append",
    fault: (id: string) => ['insert on events', appending(id, 'ExperienceGained')],
    reached: { isPending: true, isPaid: false, isReleased: false },
  },
  {
    step: 'the release',
    fault: (id: string) => ['insert on events', appending(id, 'CharacterReleased')],
    reached: { isPending: true, isPaid: true, isReleased: false },
  },
  {
    step: "the pending row's removal",
    fault: (id: string) => [
      'delete on pending_rewards',
      `old.battle_id in (select battle_id from battle_tags where value = '${id}')`,
    ],
    reached: { isPending: true, isPaid: true, isReleased: true },
  },
  {
    step: 'the projection',
    fault: () => ['insert on pending_rewards', 'true'],
    reached: { isPending: false, isPaid: false, isReleased: false },
  },
];

describePostgres('rewards and reservations across two servers', (createStore) => {
  let store: string;
  let link: Link;
  let a: Server;
  let b: Server;
  const start = async () => ([a, b] = await startServers(link.url, link.url.replace('=a', '=b')));
  const sheetOf = (characterId: string) => ok(b.get(`/v1/characters/${characterId}`));
  /** A failing write takes the others of its group with it, so this retries as a client would. */
  const fight = (characterId: string) =>
    eventually(() => Battle.create(a, walkover(characterId), { key: characterId }));

  async function expectPaidOnce(characterId: string, battle: Battle) {
    const log = await battle.on(b).events();
    const [experience] = log.filter(({ type }) => type === 'ExperienceAwarded');
    const [loot] = log.filter(({ type }) => type === 'LootCollected');
    const { events } = await ok(b.get(`/v1/characters/${characterId}/events`));
    const kept = events.filter(({ type }: Reply['body']) => /^(Character|Currency|Experience)/.test(type));
    const sourceOf = ({ version }: Reply['body']) => ({ battleId: battle.id, version });

    expect(kept).toMatchObject([
      { type: 'CharacterCreated' },
      { type: 'CharacterReserved' },
      { type: 'ExperienceGained', data: { amount: experience.data.amount, source: sourceOf(experience) } },
      { type: 'CurrencyGranted', data: { amount: loot.data.currency.gold, source: sourceOf(loot) } },
      { type: 'CharacterReleased' },
    ]);
    expect(await sheetOf(characterId)).toMatchObject({ currency: loot.data.currency, battleId: null });
  }

  beforeAll(async () => {
    store = await createStore();
    link = await Link.to(withApplicationName(store, 'a'));
    await start();
  });
  afterAll(async () => {
    await cleanUp();
    await link.close();
  });

  describe('when both are killed', () => {
    const staged: { characterId: string; battle: Battle }[] = [];
    let stranded: string[];

    // All the steps share one crash, because starting servers is what takes the time.
    beforeAll(async () => {
      const characterIds = await times(STEPS.length, () => newCharacter(a));
      stranded = await times(2, () => newCharacter(a));
      const noBattles = await failWrites(store, 'insert on events', `new.type = 'BattleStarted'`);
      for (const characterId of stranded) {
        expect((await a.post('/v1/battles', walkover(characterId), { key: characterId })).status).toBe(503);
        expect((await sheetOf(characterId)).battleId).not.toBeNull();
      }
      expect(outcomeOf(await b.post('/v1/battles', walkover(stranded[1])))).toBe('422 character-in-battle');
      await noBattles.mend();

      const faults: Fault[] = [];
      for (const [index, { fault: faultFor, reached }] of STEPS.entries()) {
        const characterId = characterIds[index];
        const [write, condition] = faultFor(characterId);
        const fault = await failWrites(store, write, condition);
        const battle = await fight(characterId);
        await fault.met();
        const { experience, battleId } = await sheetOf(characterId);
        const pending = await queryPostgres(
          store,
          `select from pending_rewards where battle_id = '${battle.id}'`,
        );
        expect({ isPending: pending.length > 0, isPaid: experience > 0, isReleased: !battleId }).toEqual(
          reached,
        );
        faults.push(fault);
        staged.push({ characterId, battle });
      }

      await Promise.all([a.stop('SIGKILL'), b.stop('SIGKILL')]);
      for (const fault of faults) await fault.mend();
      await start();
      await caughtUp(store);
    }, 120_000);

    it.each(STEPS.map(({ step }, index) => [step, index]))('pays once after a crash before %s', (_, index) =>
      expectPaidOnce(staged[index].characterId, staged[index].battle),
    );

    it('pays nothing more when a rebuild delivers every reward again', async () => {
      const redelivery = await failWrites(store, 'delete on pending_rewards', `nextval('deliveries') < 0`);
      await queryPostgres(store, 'create sequence deliveries');

      await rebuildProjections(store);
      await caughtUp(store);

      await redelivery.mend();
      expect(await queryPostgres(store, 'select last_value::int from deliveries')).toEqual([
        { last_value: STEPS.length },
      ]);
      for (const { characterId, battle } of staged) await expectPaidOnce(characterId, battle);
    });

    it('lets a retry on the other server take up a reservation whose battle was never stored', async () => {
      const [characterId] = stranded;
      const { battleId } = await sheetOf(characterId);

      const battle = await Battle.create(b, walkover(characterId), { key: characterId });

      expect(battle.id).toBe(battleId);
      await caughtUp(store);
      await expectPaidOnce(characterId, battle);
    });

    it('frees a character from such a reservation, and never lets its battle come to exist', async () => {
      const characterId = stranded[1];
      const { battleId } = await sheetOf(characterId);

      const other = await eventually(() => Battle.create(b, easyPrey({ characterId })));

      expect(await sheetOf(characterId)).toMatchObject({ battleId: other.id });
      const late = await a.post('/v1/battles', walkover(characterId), { key: characterId });
      expect(outcomeOf(late)).toBe('422 character-in-battle');
      expect(outcomeOf(await a.get(`/v1/battles/${battleId}`))).toBe('404 battle-not-found');
    });
  });

  it("pays once when the reply to the character's append is lost", async () => {
    const characterId = await newCharacter(a);
    const fault = await failWrites(store, 'insert on pending_rewards');
    const battle = await fight(characterId);
    const cut = link.cutAfterNextCommit();

    await fault.mend();
    await cut;

    expect((await eventually(() => sheetOf(characterId))).experience).toBeGreaterThan(0);
    await caughtUp(store);
    await expectPaidOnce(characterId, battle);
  });

  it('pays once when a slow try at creating the battle goes on after its retry was played and paid', async () => {
    const characterId = await newCharacter(a);
    const hold = await holdAppends(store, 'a');
    const slow = fight(characterId);
    await hold.met();
    const battle = await Battle.create(b, walkover(characterId), { key: characterId });
    // A command makes this server settle the battle, which the held one might otherwise be left to do.
    const unequip = { type: 'unequip', itemId: 'iron_sword' };
    expect(outcomeOf(await b.post(`/v1/characters/${characterId}/commands`, unequip))).toBe(
      '422 not-equipped',
    );
    await eventually(async () => expect((await sheetOf(characterId)).battleId).toBeNull());

    await hold.mend();

    expect((await slow).id).toBe(battle.id);
    await caughtUp(store);
    await expectPaidOnce(characterId, battle);
  });
});
