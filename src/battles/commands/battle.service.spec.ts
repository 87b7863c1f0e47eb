import 'reflect-metadata';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NestFactory } from '@nestjs/core';
import { defineRuleset, z } from '@skald/engine/entries/rules';
import { openStorage, StoreUnavailable, VersionConflict } from '@skald/event-store';
import type { EventStore, NewEvent, StoredEvent } from '@skald/event-store';
import { pino } from 'pino';
import { requireGameContent } from '../../content/game-content';
import { assemble } from '../../embedding/skald.module';
import { SkaldService } from '../../embedding/skald.service';
import { OPERATOR } from '../../requests/caller';
import { readDto } from '../../requests/dto';
import { epochOf, idempotencyOf } from '../../requests/idempotency';
import { loadRulesets } from '../../rulesets/loaded-rulesets';
import { Keyring } from '../../secrets/keyring';
import { Settings } from '../../settings/settings';
import { migrateReadModels } from '../../storage/migrations';
import { ServerTurns } from '../turns/server-turns';
import { BattleCommandDto } from './battle-command.dto';
import { BattleService } from './battle.service';

const counting = defineRuleset({
  id: 'counting',
  state: () => ({ count: 0 }),
  events: { Counted: { data: { to: z.int() }, evolve: (state, { to }) => (state.count = to) } },
  commands: {
    count: {
      body: {},
      decide: ({ state, emit, waitFor }) => (emit('Counted', { to: state.count + 1 }), waitFor()),
    },
  },
  actions: () => [{ type: 'count' }],
  bot: { playouts: 0 },
});

class FakeStore {
  readonly events: StoredEvent[] = [];
  reads = 0;
  /** Each runs in the place of one append, and is given the real one. */
  readonly mishaps: ((append: () => void) => unknown)[] = [];

  async append(stream: string, expected: number, events: readonly NewEvent[]) {
    const append = () => {
      const { length } = this.events.filter((event) => event.stream === stream);
      if (length !== expected) throw new VersionConflict(stream, expected, length);
      this.events.push(
        ...events.map((event, index) => ({ ...event, stream, version: expected + index + 1 })),
      );
    };
    await (this.mishaps.shift() ?? append)(append);
  }

  async read(stream: string, after: number, limit: number) {
    this.reads += 1;
    return this.events.filter((event) => event.stream === stream).slice(after, after + limit);
  }

  async hasEventsAfter(stream: string, version: number) {
    return (await this.read(stream, version, 1)).length > 0;
  }
}

/** For the read models. */
const folder = mkdtempSync(join(tmpdir(), 'skald-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

let store: FakeStore;
let battleId: string;
let [here, there]: Awaited<ReturnType<typeof serverOn>>[] = [];

async function serverOn(events: FakeStore) {
  const storage = await openStorage(`sqlite:${join(folder, 'unused.db')}`, { dataFolder: folder });
  const rulesets = await loadRulesets([counting]);
  const installation = {
    purpose: 'tool',
    settings: new Settings(),
    logger: pino({ level: 'silent' }),
    rulesets,
    content: requireGameContent(rulesets, []),
    storage: { events: events as unknown as EventStore, close: () => storage.close() },
    readModels: await migrateReadModels(storage.readModels),
    keyring: new Keyring(['a secret of at least thirty-two characters']),
  };
  const app = await NestFactory.createApplicationContext(assemble({ useFactory: () => installation }, {}), {
    logger: false,
    abortOnError: false,
  });
  const submit = (
    sent: object,
    { caller = OPERATOR, key = undefined, epoch = undefined, id = battleId } = {},
  ) =>
    app.get(BattleService).submit({
      caller,
      battleId: id,
      body: readDto(BattleCommandDto, 'body', sent),
      idempotency: key && { ...idempotencyOf(key, caller, sent), epoch: epochOf(epoch) },
    });
  return { app, submit, skald: app.get(SkaldService) };
}

const COUNT = { type: 'count' };
const counted = () =>
  store.events.filter(({ type }) => type === 'Counted').map(({ data }) => JSON.parse(data).data.to);
const seat = (teamId: string, id = battleId) => ({
  caller: { role: 'seat', battleId: id, teamId, generation: 0 },
});

beforeEach(async () => {
  store = new FakeStore();
  [here, there] = [await serverOn(store), await serverOn(store)];
  ({ battleId } = await here.skald.createBattle({ scenario: 'counting' }));
  store.reads = 0;
});
afterEach(() => Promise.all([here.app.close(), there.app.close()]));

it('answers with the stored events, and reads nothing for a battle that it has to itself', async () => {
  const answer = await here.submit(COUNT);
  expect(answer).toMatchObject({
    version: 4,
    botsPending: false,
    events: store.events.slice(-2).map(({ version, type, data }) => ({ version, type, data })),
  });
  expect(store.reads).toBe(0);
});

it('returns what it turns down, and stores nothing of it', async () => {
  const stored = store.events.length;
  const outcomes = [
    await here.submit({ type: 'cuont' }),
    await here.submit({ ...COUNT, expectedVersion: 1 }),
    await here.submit(COUNT, seat('blue')),
    await here.submit({ type: 'abort' }, seat('red')),
    await here.submit(COUNT, seat('red', 'another battle')),
    await here.submit(COUNT, { caller: { role: 'spectator', battleId, generation: 0 } }),
    await here.submit(COUNT, { id: 'nothing' }),
  ];
  expect(outcomes.map(({ kind, code }) => `${kind} ${code}`)).toEqual([
    'invalid invalid-request',
    'conflict version-conflict',
    'refused not-your-turn',
    ...Array(3).fill('forbidden forbidden'),
    'not-found battle-not-found',
  ]);
  expect(store.events).toHaveLength(stored);
});

it('decides again on what another server stored, after losing a race to it', async () => {
  store.mishaps.push(async (append) => (await there.submit(COUNT), append()));
  expect(await here.submit(COUNT)).toMatchObject({ version: 6 });
  expect(counted()).toEqual([1, 2]);
});

it('does not turn a command down on a cached battle that the store has passed', async () => {
  await there.submit(COUNT);
  expect(await here.submit(COUNT, seat('blue'))).toMatchObject({ version: 6 });
});

it('gives up on a race that it never wins', async () => {
  const lose = () => Promise.reject(new VersionConflict('battle', 2, 3));
  store.mishaps.push(...Array(100).fill(lose));
  expect(await here.submit(COUNT)).toMatchObject({ code: 'version-conflict' });
  expect(store.mishaps).toHaveLength(70);
});

it.each([
  ['before', () => undefined],
  ['after', (append: () => void) => append()],
])('plays a keyed command once when the store failed %s committing it', async (_, commit) => {
  store.mishaps.push((append) => (commit(append), Promise.reject(new StoreUnavailable('the link dropped'))));
  await expect(here.submit(COUNT, { key: 'k' })).rejects.toThrow(StoreUnavailable);

  const answer = await here.submit(COUNT, { key: 'k' });

  expect(await there.submit(COUNT, { key: 'k' })).toEqual(answer);
  expect(await here.submit({ type: 'auto' }, { key: 'k' })).toMatchObject({ code: 'idempotency-key-reused' });
  expect(counted()).toEqual([1]);
});

describe('a try that was decided, and is held up before its append,', () => {
  /** Returns what lets it go on, and gives its outcome. */
  async function holdFirstTry(sent: object, sender = {}) {
    let release: () => void;
    let first: Promise<unknown>;
    await new Promise<void>((isHeld) => {
      store.mishaps.push((append) => new Promise<void>((go) => ((release = go), isHeld())).then(append));
      first = here.submit(sent, { ...sender, key: 'k', epoch: '0' });
    });
    return () => (release(), first);
  }

  it('does not land after its retry was refused, though its turn has come again', async () => {
    const goOn = await holdFirstTry(COUNT, seat('red'));
    await there.submit(COUNT);
    expect(await there.submit(COUNT, { ...seat('red'), key: 'k', epoch: '0; retry' })).toMatchObject({
      code: 'not-your-turn',
    });
    await there.submit(COUNT);

    expect(await goOn()).toMatchObject({ code: 'epoch-closed' });
    expect(counted()).toEqual([1, 2]);
  });

  it('does not land after its retry was too late for the turn', async () => {
    ({ battleId } = await here.skald.createBattle({ scenario: 'counting', turnTimeoutSeconds: 60 }));
    const goOn = await holdFirstTry(COUNT, seat('red'));
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000);
    // Without the timer's own server, which would hide the race.
    const wake = jest.spyOn(there.app.get(ServerTurns), 'wake').mockReturnValue();

    const outcomes = [
      await there.submit(COUNT, { ...seat('red'), key: 'k', epoch: '0; retry' }),
      await goOn(),
    ];

    for (const spy of [clock, wake]) spy.mockRestore();
    expect(outcomes).toMatchObject([{ code: 'turn-expired' }, { code: 'epoch-closed' }]);
    expect(counted()).toEqual([1]);
  });
});

it("does not take a late retry for its player's next turn", async () => {
  const teams = [{ id: 'a' }, { id: 'b', controller: 'bot' }];
  ({ battleId } = await here.skald.createBattle({
    ruleset: 'counting',
    setup: { teams },
    turnTimeoutSeconds: 60,
  }));
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000);

  const outcome = await here.submit(COUNT, { ...seat('a'), key: 'k', epoch: '0; retry' });

  clock.mockRestore();
  expect(outcome).toMatchObject({ code: 'turn-expired' });
  expect(store.events.filter(({ data }) => data.includes('"sender":"team"'))).toEqual([]);
});

it('stores nothing to refuse a retry once the battle is closed', async () => {
  await here.submit({ type: 'abort' });
  const stored = store.events.length;
  expect(await here.submit(COUNT, { ...seat('red'), key: 'k', epoch: '0; retry' })).toMatchObject({
    kind: 'refused',
  });
  expect(store.events).toHaveLength(stored);
});

it("adds the bots' turns to its answer", async () => {
  const teams = [{ id: 'a' }, { id: 'b', controller: 'bot' }];
  ({ battleId } = await here.skald.createBattle({ ruleset: 'counting', setup: { teams } }));
  expect(await here.submit(COUNT)).toMatchObject({ version: 6, botsPending: false });
  expect(counted()).toEqual([1, 2]);
});
