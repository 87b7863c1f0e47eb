import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { Battle, easyPrey, sparring } from './support/battles';
import { expectGenerated } from './support/generated';
import { RequestMaker } from './support/requests';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

const REQUESTS_PER_ROUTE = Number(process.env.SKALD_TEST_REQUESTS ?? 60);
const UNIT = 'Pikes [5] Q4+ D4+ | 90pts | Fearless\n5x Sling (18", A1, AP(1)), 5x Pike (A1)';

let server: Server;
let document: ReturnType<typeof JSON.parse>;

beforeAll(async () => {
  server = await Server.start();
  document = await ok(server.get('/openapi.json'));
});
afterAll(cleanUp);

describe('the OpenAPI document', () => {
  it('is the committed one', () => {
    expectGenerated('docs/openapi.json', document);
  });

  it('holds for generated requests, valid and not, to every route: none fails the server, and each reply fits its schema', async () => {
    const ajv = new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } }).addSchema(
      { components: document.components },
      'skald',
    );
    addFormats(ajv);
    const { scenarios } = await ok(server.get('/v1/scenarios'));
    const battles = [];
    for (const body of [
      sparring(),
      easyPrey(),
      { scenario: 'warlords-hall' },
      { scenario: 'border-clash' },
    ]) {
      battles.push(await Battle.create(server, { ...body, seed: 'generated' }));
    }
    await battles[3].playTurns(14);
    const { characterId } = await ok(server.post('/v1/characters', { name: 'Sigrun', classId: 'mage' }));
    const { simulationId } = await ok(server.post('/v1/simulations', { scenario: 'goblin-raid', runs: 2 }));

    const actors = battles.flatMap(({ created: { state } }) =>
      (state.combatants ?? state.units).slice(0, 2).map(({ id }) => id),
    );
    const maker = new RequestMaker(process.env.SKALD_TEST_SEED ?? 'requests', document.components.schemas, {
      ...Object.fromEntries(
        ['actorId', 'targetId', 'unitId', 'combatantId', 'casterId'].map((name) => [name, actors]),
      ),
      battleId: battles.map(({ id }) => id),
      characterId: [characterId],
      scenario: scenarios.map(({ id }) => id),
      teamId: ['red', 'heroes'],
      classId: ['mage', 'warrior'],
      monsterId: ['goblin', 'orc'],
      itemId: ['health_potion', 'iron_sword'],
      currencyId: ['gold'],
      abilityId: ['fire-bolt', 'charge', 'web'],
      type: ['DamageDealt', 'TurnStarted,UnitMoved'],
      from: ['2020-01-01'],
      to: ['2999-01-01T00:00:00+01:00'],
      runs: [1, 2],
    });
    const ids = {
      battles: maker.known.battleId,
      characters: [characterId],
      simulations: [simulationId],
      content: ['goblin', 'fire', 'ap'],
    };
    // Chance alone would seldom get past the rules, so these start from something that does.
    const goodBodies = {
      createBattle: async () =>
        maker.pick([easyPrey(), ...scenarios.slice(1).map(({ ruleset, setup }) => ({ ruleset, setup }))]),
      startSimulation: async () => ({ ...easyPrey(), runs: 1 }),
      importArmy: async () => (await ok(server.post('/v1/armies/import', JSON.stringify(UNIT)))).army,
      uploadContent: async () => ({
        files: { 'monsters.json': { monsters: [await ok(server.get('/v1/content/tactics/monsters/orc'))] } },
      }),
      computeOdds: async () => ({
        ruleset: 'wargame',
        attacker: UNIT,
        defender: UNIT,
        situation: { kind: 'melee', charging: true },
      }),
      sendCommand: async (path: string) =>
        maker.pick([
          ...((await server.get(path.replace('commands', 'actions'))).body.actions ?? []),
          { type: 'auto' },
        ]),
    };

    const operations = Object.entries<object>(document.paths).flatMap(([template, item]) =>
      Object.entries(item).map(([method, operation]) => ({
        template,
        method: method.toUpperCase(),
        ...operation,
      })),
    );
    const succeeded = new Set<string>();
    // Commands last, since they may end the battles that the other routes read.
    for (const operation of operations.sort(
      (a, b) => Number(a.operationId === 'sendCommand') - Number(b.operationId === 'sendCommand'),
    )) {
      const { template, method, operationId, parameters = [], requestBody, responses } = operation;
      for (let count = 0; count < REQUESTS_PER_ROUTE; count++) {
        maker.next();
        const valueOf = ({ name, schema }) =>
          name === 'id' ? maker.spoil(maker.pick(ids[template.split('/')[2]])) : maker.make(schema, name);
        const text = (parameter) => encodeURIComponent(String(valueOf(parameter)));
        const query = parameters
          .filter((one) => one.in === 'query' && maker.oneIn(4))
          .map((one) => `${one.name}=${text(one)}`);
        let path = template.replace(
          /\{(\w+)\}/g,
          (_, name) => text(parameters.find((one) => one.in === 'path' && one.name === name)) || '-',
        );
        if (operationId === 'getDefinition' && count === 0) path = '/v1/content/tactics/monsters/orc';
        const bodySchema = requestBody?.content['application/json'].schema;
        const body =
          goodBodies[operationId] && maker.oneIn(2)
            ? maker.spoil(await goodBodies[operationId](path))
            : bodySchema && maker.make(bodySchema);
        const request = { method, path: `${path}?${query.join('&')}`, body: JSON.stringify(body) };

        const reply =
          operationId === 'followBattle'
            ? await server
                .open(method, request.path, undefined)
                .then(
                  (response) => (
                    response.destroy(),
                    { status: response.statusCode!, headers: response.headers, body: undefined }
                  ),
                )
            : await server.send(
                method,
                request.path,
                request.body,
                maker.oneIn(3) ? { key: `key-${operationId}-${count}` } : {},
              );
        const documented =
          responses[reply.status] ??
          (reply.status < 500 ? responses[`${String(reply.status)[0]}XX`] : undefined);
        const mediaType = reply.headers['content-type']?.split(';')[0];
        const schema = mediaType ? documented?.content?.[mediaType]?.schema : documented;
        const validate =
          schema?.$ref && reply.body !== undefined ? ajv.getSchema(`skald${schema.$ref}`)! : undefined;
        const fits = schema !== undefined && (validate?.(reply.body) ?? true);
        expect({
          request,
          fits,
          reply: fits || [reply.status, reply.body, validate?.errors?.slice(0, 3)],
        }).toEqual({ request, fits: true, reply: true });
        if (reply.status < 300) succeeded.add(operationId);
      }
    }
    expect(operations.map(({ operationId }) => operationId).filter((id) => !succeeded.has(id))).toEqual([]);
    expect(server.log).not.toMatch(/"level":"(error|fatal)"/);
  }, 600_000);
});
