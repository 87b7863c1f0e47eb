import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import { Battle, easyPrey, sparring, tacticsBattle } from './support/battles';
import { API_KEY, outcomeOf, settingsFor } from './support/cluster';
import { GOLDEN, shippedBattles } from './support/golden-battles';
import { ok, Server } from './support/server';
import { cleanUp, skald, tempFolder } from './support/skald';
import { countStored } from './support/store-file';

jest.setTimeout(120_000);
afterAll(cleanUp);

const clientOf = ({ url }: Server) => new SkaldClient({ url, token: API_KEY });

const PATCH = {
  'classes.json': { classes: [{ id: 'reaver', name: 'Reaver', might: 9, finesse: 9, defense: 2 }] },
  'items.json': { items: [{ id: 'bone_axe', name: 'Bone Axe', slot: 'weapon', damageDice: '3d4' }] },
  'monsters.json': {
    monsters: [
      {
        id: 'crate',
        name: 'Crate',
        baseHealth: 1,
        baseAttack: 0,
        baseDefense: 0,
        lootTable: { entries: [{ itemId: 'bone_axe' }] },
      },
    ],
  },
};
const raid = (characterId: string) =>
  tacticsBattle([
    { id: 'heroes', members: [{ characterId }] },
    { id: 'crates', controller: 'bot', members: [{ monsterId: 'crate' }] },
  ]);

describeEachStore('an upload that is made current', (createStore) => {
  it('is the content of battles and characters on another server at once, until the old hash is current again', async () => {
    const settings = settingsFor(await createStore());
    const servers = [await Server.hosted(settings), await Server.hosted(settings)];
    const [one, other] = servers.map(clientOf);
    const reaver = { name: 'Ulf', classId: 'reaver' };
    const { contentHash: old } = await one.content('tactics').current();
    const { contentHash } = await one.content('tactics').upload(PATCH);
    await expect(other.createCharacter(reaver)).rejects.toMatchObject({ code: 'unknown-class' });

    for (const reason of ['Season two', 'Again']) {
      await one.content('tactics').makeCurrent(contentHash, { reason });
    }

    const character = other.character((await other.createCharacter(reaver)).characterId);
    await (await Battle.create(servers[1], raid(character.id))).playToClose();
    await eventually(() => character.send({ type: 'equip', itemId: 'bone_axe' }));
    const running = await Battle.create(servers[1], raid(character.id));
    expect(running.created.state.combatants[0].equipment).toEqual({ weapon: 'bone_axe' });
    expect(await other.content('tactics').get('items', 'bone_axe')).toMatchObject({ name: 'Bone Axe' });
    expect(
      (await (await Battle.create(servers[1], { ...sparring(), rulesVersion: 1 })).read()).contentHash,
    ).toBe(contentHash);

    const { changes } = await other.content('tactics').makeCurrent(old);

    await expect(one.createCharacter(reaver)).rejects.toMatchObject({ code: 'unknown-class' });
    expect((await (await Battle.create(servers[0], sparring())).read()).contentHash).toBe(old);
    await running.on(servers[0]).playToClose();
    expect(await one.character(character.id).get()).toMatchObject({ classId: 'reaver', maxHealth: null });
    expect(changes.map(({ data }) => data)).toEqual([
      { ruleset: 'tactics', contentHash, previousHash: old, isServersOwn: false, reason: 'Season two' },
      { ruleset: 'tactics', contentHash: old, previousHash: contentHash, isServersOwn: true },
    ]);
    await eventually(async () =>
      expect(await one.feed({ type: 'ContentMadeCurrent', context: true }).all()).toMatchObject(
        changes.map((event) => ({ event, ruleset: 'tactics' })),
      ),
    );
    await Promise.all(servers.map((server) => server.stop()));
  });
});

describe('the current content', () => {
  it("is not touched by a command that has other files than the server's", async () => {
    const folder = tempFolder({ 'items.json': PATCH['items.json'] });
    let server = await Server.hosted();
    const { SKALD_DATA } = server.env;
    const outcomes = async (...flags: string[]) => [
      await skald(['content', 'upload', tempFolder(PATCH), ...flags], { SKALD_DATA }),
      await skald(['content', 'current', 'tactics', ...flags], { SKALD_DATA }),
    ];
    const refused = Array(2).fill({
      code: 1,
      stderr: expect.stringContaining('--content has to be the same'),
    });

    expect(await outcomes('--content', folder)).toMatchObject(refused);
    server = await server.reopen({ SKALD_CONTENT: folder });
    await eventually(async () => expect(await outcomes()).toMatchObject(refused));
    expect(await outcomes('--content', folder)).toMatchObject([{ code: 0 }, { code: 0 }]);
    await server.reopen({ SKALD_CONTENT: '' });
    await eventually(async () => expect(await outcomes()).toMatchObject([{ code: 0 }, { code: 0 }]));
  });

  it('can be a folder that the command uploads, which gets the hash that the route gives', async () => {
    const server = await Server.hosted({ SKALD_API_KEY: API_KEY });
    const content = clientOf(server).content('tactics');
    const upload = (files: Record<string, object>) =>
      skald(['content', 'upload', tempFolder(files)], server.env);

    const [ruleset, contentHash] = (await upload(PATCH)).stdout.trim().split(' ');
    await skald(['content', 'current', ruleset, contentHash], server.env);

    expect(await content.get('items', 'bone_axe')).toMatchObject({ name: 'Bone Axe' });
    expect(await content.upload(PATCH)).toMatchObject({ contentHash });
    expect(await upload({})).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('has no content files'),
    });
    expect(await upload({ 'monsters.json': { monsters: [{ id: 'crate' }] } })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/monsters\.json:\d+.*baseHealth/),
    });
  });

  it("outlasts a restart with other files, which count again once the server's own is made current", async () => {
    let server = await Server.hosted({ SKALD_API_KEY: API_KEY });
    const content = () => clientOf(server).content('tactics');
    const { contentHash: first } = await content().current();
    const { contentHash } = await content().upload(PATCH);
    expect((await skald(['content', 'current', 'tactics', contentHash], server.env)).stdout).toContain(
      `${contentHash} is current`,
    );

    server = await server.reopen({ SKALD_CONTENT: tempFolder({ 'items.json': PATCH['items.json'] }) });
    const { serversOwnHash, ...current } = await content().current();
    expect([current.contentHash, server.log]).toEqual([
      contentHash,
      expect.stringContaining('Other content than'),
    ]);
    expect((await content().makeCurrent(first)).contentHash).toBe(first);
    await content().makeCurrent(serversOwnHash);

    server = await server.reopen({ SKALD_CONTENT: tempFolder({ 'classes.json': PATCH['classes.json'] }) });
    expect(await content().get('classes', 'reaver')).toMatchObject({ name: 'Reaver' });
  });

  it("is never a hash that the store lacks, or another ruleset's", async () => {
    const server = await Server.hosted();
    const { contentHash } = await ok(server.post('/v1/content/wargame', { files: {} }));
    const put = async (ruleset: string, body: unknown) =>
      outcomeOf(await server.send('PUT', `/v1/content/${ruleset}/current`, body));
    expect([
      await put('tactics', { contentHash }),
      await put('tactics', { contentHash: 'a'.repeat(64) }),
      await put('chess', { contentHash }),
      await put('tactics', {}),
      await put('tactics', '{'),
    ]).toEqual([
      '404 content-not-found',
      '404 content-not-found',
      '404 ruleset-not-found',
      '400 invalid-request',
      '400 malformed-json',
    ]);
    expect((await ok(server.get('/v1/content/tactics/current'))).changes).toEqual([]);
  });
});

describe('a rerun', () => {
  let server: Server;
  let client: SkaldClient;
  let [raided, overridden, fork, running]: Battle[] = [];
  let patch: Record<string, object>;
  beforeAll(async () => {
    server = await Server.hosted({ SKALD_API_KEY: API_KEY });
    client = clientOf(server);
    const goblin = await client.content('tactics').get('monsters', 'goblin');
    patch = { 'monsters.json': { monsters: [{ ...goblin, baseHealth: 500 }] } };
    raided = await Battle.create(server, { scenario: 'goblin-raid' });
    // With entropy in each command.
    await client.battle(raided.id).playOut();
    await (overridden = await Battle.create(server, easyPrey())).playToEnd();
    await (fork = await raided.fork({ version: 30 })).playToEnd();
    running = await Battle.create(server, sparring());
  });

  it('says what an upload would have changed, and stores nothing', async () => {
    const [{ contentHash }, { contentHash: own }] = [
      await client.content('tactics').upload(patch),
      await raided.read(),
    ];
    const stored = countStored(server);
    const rerun = (battle: Battle, hash: string) => client.battle(battle.id).rerun({ contentHash: hash });
    const { version } = (await raided.events()).find(({ data }) => data.combatant?.monsterId === 'goblin');

    for (const battle of [raided, overridden, fork]) {
      expect(await rerun(battle, own)).toMatchObject({ differs: false });
    }
    expect(await rerun(raided, contentHash)).toMatchObject({
      differs: true,
      firstDifferentVersion: version,
      recorded: { winner: (await raided.read()).state.winner },
      // A named goblin, with half as much again.
      rerun: { winner: 'raiders', event: expect.stringContaining('750 health') },
    });
    // Its goblins were made before it was forked.
    for (const battle of [overridden, fork]) expect((await rerun(battle, contentHash)).differs).toBe(false);
    await expect(rerun(running, own)).rejects.toMatchObject({ status: 422, code: 'battle-not-ended' });
    await expect(rerun(raided, 'b'.repeat(64))).rejects.toMatchObject({ code: 'content-not-found' });
    expect(countStored(server)).toBe(stored);
  });

  it('is the same from the command, for a stored battle, a file or all of them', async () => {
    const folder = tempFolder(patch);
    const run = (...args: string[]) => skald(['rerun', ...args, '--content', folder], server.env);
    const expected = await client.battle(raided.id).rerun(
      await client
        .content('tactics')
        .upload(patch)
        .then(({ contentHash }) => ({ contentHash })),
    );
    const file = join(tempFolder({ 'raid.json': (await raided.get('/export')).text }), 'raid.json');

    for (const args of [[raided.id], [file], [file, '--over', 'games']]) {
      expect(JSON.parse((await run(...args, '--json')).stdout)).toEqual(expected);
    }
    expect(JSON.parse((await run('--all', '--json')).stdout)).toMatchObject({
      battles: 3,
      differ: 1,
      reruns: [expected],
      failures: [],
    });
    expect((await run('--all')).stdout).toMatch(
      new RegExp(`^${raided.id}: differs from version \\d+.*\\n3 battles: 1 would differ`),
    );
    expect((await run()).code).toBe(2);
  });

  it('lays a patch over the content that an old battle had, and names the faults in one', async () => {
    const unrelated = tempFolder({ 'items.json': PATCH['items.json'] });
    for (const name of shippedBattles()) {
      expect(await skald(['rerun', join(GOLDEN, name), '--content', unrelated])).toEqual({
        code: 0,
        stdout: 'Nothing differs.\n',
        stderr: '',
      });
    }
    const faulty = tempFolder({
      'monsters.json': { monsters: [{ id: 'orc', name: 'Orc', baseHealth: 'lots' }] },
    });
    expect(await skald(['rerun', raided.id, '--content', faulty], server.env)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/monsters.json:\d+.*baseHealth/),
    });
    expect((await skald(['rerun', '--all', '--content', join(faulty, 'nowhere')], server.env)).code).toBe(1);
  });
});
