import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { eventually } from '@skald/event-store/testing';
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { Battle, easyPrey, sparring } from './support/battles';
import { expectGenerated } from './support/generated';
import { Receiver } from './support/receiver';
import { RequestMaker } from './support/requests';
import { ok, Server } from './support/server';
import { cleanUp, ROOT, tempFolder } from './support/skald';
import { RawSocket } from './support/socket';
import type { Frame } from './support/socket';

const OF_CLOSED_BATTLES = ['rerunBattle', 'eraseBattle'];
const REQUESTS_PER_ROUTE = Number(process.env.SKALD_TEST_REQUESTS ?? 60);
const UNIT = 'Pikes [5] Q4+ D4+ | 90pts | Fearless\n5x Sling (18", A1, AP(1)), 5x Pike (A1)';

let server: Server;
let receiver: Receiver;
let document: ReturnType<typeof JSON.parse>;

beforeAll(async () => {
  [server, receiver] = await Promise.all([Server.start(), Receiver.start()]);
  document = await ok(server.get('/openapi.json'));
});
afterAll(() => cleanUp().then(() => receiver.close()));

const currentHash = async () => (await ok(server.get('/v1/content/tactics/current'))).contentHash;

const operationsOf = () =>
  Object.entries<object>(document.paths).flatMap(([template, item]) =>
    Object.entries(item).map(([method, operation]) => ({
      template,
      method: method.toUpperCase(),
      ...operation,
    })),
  );

/** Each gets a reply that fits the document, and none a 5xx. Every type of frame has to come up, both ways. */
async function sendGeneratedFrames(
  maker: RequestMaker,
  ajv: Ajv,
  goodCommand: (battleId) => Promise<unknown>,
) {
  const { ClientFrame, ServerFrame } = document.components.schemas;
  const fits = ajv.getSchema('skald#/components/schemas/ServerFrame')!;
  const replied = new Set<string>();
  for (const $ref of Object.values(ClientFrame.discriminator.mapping)) {
    for (let count = 0; count < REQUESTS_PER_ROUTE; count++) {
      maker.next();
      const frame = maker.make({ $ref }) as Frame;
      if (frame?.type === 'command' && maker.oneIn(2)) {
        frame.command = maker.spoil(await goodCommand(encodeURIComponent(frame.battleId)));
      }
      const socket = await RawSocket.connect(server);
      if (frame?.type !== 'authenticate') socket.send({ type: 'authenticate' });
      const expected = frame?.type === 'authenticate' ? 1 : 2;
      socket.send(JSON.stringify(frame));
      await eventually(() => {
        expect(socket.frames.length).toBeGreaterThanOrEqual(expected);
      });
      await socket.close();
      const faults = socket.frames.filter((reply) => !fits(reply) || reply.problem?.status >= 500);
      expect({ frame, faults }).toEqual({ frame, faults: [] });
      for (const { type } of socket.frames) replied.add(type);
    }
  }
  expect([...replied, 'heartbeat'].sort()).toEqual(Object.keys(ServerFrame.discriminator.mapping).sort());
}

describe('the OpenAPI document', () => {
  it('is the committed one', () => {
    expectGenerated('docs/openapi.json', document);
  });

  it('names each status in full, or as the default', () => {
    const statuses = operationsOf().flatMap(({ responses }) => Object.keys(responses));
    expect(statuses.filter((status) => !/^(\d{3}|default)$/.test(status))).toEqual([]);
  });

  it('gives every union of types a discriminator, and each type in it one schema', () => {
    const { schemas } = document.components;
    const follow = (schema) => schemas[schema.$ref?.split('/').pop()] ?? schema;
    const typeOf = (schema) => follow(schema).properties?.type?.const;
    const discriminated = [];
    JSON.stringify(schemas, (name, schema) => {
      const members = schema?.oneOf ?? schema?.anyOf ?? [];
      if (
        new Set(members.map(typeOf)).size > 1 ||
        members.filter((member) => follow(member).discriminator).length > 1
      ) {
        const mapping = Object.fromEntries(members.map((member) => [typeOf(member), member.$ref]));
        expect([name, schema.discriminator]).toEqual([name, { propertyName: 'type', mapping }]);
        expect(Object.keys(mapping)).toHaveLength(members.length);
        discriminated.push(name);
      }
      return schema;
    });
    expect(discriminated).toEqual(expect.arrayContaining(['BattleEvent', 'CommandRequest', 'FeedEvent']));
  });

  it('gives TypeScript that narrows events and commands of each ruleset by type', async () => {
    const project = tempFolder({
      'openapi.json': document,
      'use.ts': `import type { components, operations } from './skald';
        type Schemas = components['schemas'];
        export function describe(event: Schemas['CommandAnswer']['events'][number]): string {
          switch (event.type) {
            case 'DamageDealt': return event.data.amount.toFixed();
            case 'HitsRolled': return event.data.unitId + event.data.hits.toFixed();
            case 'RoundStarted': return event.data.round.toFixed();
            case 'TeamConceded': return event.data.teamId;
            case 'TurnStarted': return event.data.actorId ?? event.data.teamId ?? '';
            case 'BattleEnded': return event.data.seed;
            // @ts-expect-error Another event has this field.
            case 'UnitMoved': return event.data.amount;
            default: return event.hash;
          }
        }
        export const actorOf = (event: Schemas['TacticsEvent']): string => event.type === 'TurnStarted' ? event.data.actorId : '';
        export const teamOf = (event: Schemas['WargameEvent']): string => event.type === 'TurnStarted' ? event.data.teamId : '';
        export const goldOf = (event: Schemas['FeedEvent']): number => event.type === 'CurrencyGranted' ? event.data.amount : 0;
        export const postBack = ({ actions }: Schemas['Actions']): Schemas['CommandRequest'][] => actions;
        export const commands: Schemas['CommandRequest'][] = [
          { type: 'move', actorId: 'ayla', to: { x: 1, y: 1 } },
          { type: 'move', unitId: 'pikes', mode: 'hold', expectedVersion: 7 },
          // @ts-expect-error Neither ruleset moves nobody.
          { type: 'move' },
        ];
        export const filter: operations['listBattles']['parameters']['query'] = { metadata: { 'metadata.match': '42' } };`,
    });
    const run = (script: string, args: string) =>
      promisify(execFile)(process.execPath, [join(ROOT, 'node_modules', script), ...args.split(' ')], {
        cwd: project,
      }).catch((failure) => failure);

    const generated = await run('openapi-typescript/bin/cli.js', 'openapi.json --output skald.ts');
    expect(generated.stderr).toBe('');
    expect(await run('typescript/bin/tsc', '--strict --noEmit --lib es2023 use.ts')).toEqual({
      stdout: '',
      stderr: '',
    });
  });

  it('has examples for every request, and each of them works', async () => {
    const operations = operationsOf();
    // Nor can one hold a hash, or the address of this test's receiver.
    const OWN = { __proto__: null, url: receiver.url, contentHash: await currentHash() };
    const examplesOf = ({ requestBody }) =>
      Object.entries<{ examples: object }>(requestBody.content).flatMap(([mediaType, { examples }]) =>
        Object.values(examples).map(({ value }) => ({
          body:
            mediaType === 'text/plain' ? value : JSON.stringify(value, (name, field) => OWN[name] ?? field),
          headers: { 'content-type': mediaType },
        })),
      );
    // No example can hold an id that the server gives out, so that is of what its own route's first example made.
    const newId = async (template: string, operationId: string) => {
      const path = template.split('/{')[0];
      const [{ body }] = examplesOf(operations.find((one) => one.template === path && one.method === 'POST'));
      const { battleId, characterId, simulationId, webhookId } = await ok(server.post(path, body));
      if (OF_CLOSED_BATTLES.includes(operationId)) {
        await ok(server.post(`${path}/${battleId}/commands`, { type: 'abort' }));
      }
      return battleId ?? characterId ?? simulationId ?? webhookId;
    };

    // The socket's is a handshake, which the next test makes.
    for (const operation of operations.filter(({ responses }) => !responses[101])) {
      const { template, method, operationId, parameters = [], requestBody } = operation;
      const examples = requestBody ? examplesOf(operation) : [{ body: undefined, headers: {} }];
      expect([operationId, examples.length > 0]).toEqual([operationId, true]);
      for (const { body, headers } of examples) {
        let path = template;
        const query = new URLSearchParams();
        for (const { name, in: place, schema, explode, examples = {} } of parameters) {
          const example = Object.values<{ value: object }>(examples).at(-1)?.value ?? schema.example;
          if (place === 'path') {
            path = path.replace(`{${name}}`, example ?? (await newId(template, operationId)));
          } else if (example) {
            for (const entry of explode ? Object.entries(example) : [[name, example]]) query.append(...entry);
          }
        }
        const response = await server.open(method, `${path}?${query}`, body, { headers });
        const problem = response.statusCode! >= 300 && String(await response.toArray());
        response.destroy();
        expect({ operationId, body, problem }).toEqual({ operationId, body, problem: false });
      }
    }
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
      url: [receiver.url],
      types: [['BattleClosed']],
      contentHash: [await currentHash()],
    });
    const ids = {
      battles: maker.known.battleId,
      characters: [characterId],
      simulations: [simulationId],
      webhooks: [
        (await ok(server.post('/v1/webhooks', { url: receiver.url, types: ['BattleClosed'] }))).webhookId,
      ],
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
      computeMatchups: async () => ({ attackers: UNIT, defenders: UNIT, rulebook: 'opr-3.5', distance: 12 }),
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

    await sendGeneratedFrames(maker, ajv, (battleId) =>
      goodBodies.sendCommand(`/v1/battles/${battleId}/commands`),
    );

    const operations = operationsOf();
    const succeeded = new Set<string>();
    // These last, since they end or remove what the other routes read.
    const rankOf = ({ operationId }) =>
      ['sendCommand', ...OF_CLOSED_BATTLES, 'eraseCharacter'].indexOf(operationId);
    for (const operation of operations.sort((a, b) => rankOf(a) - rankOf(b))) {
      if (operation.operationId === OF_CLOSED_BATTLES[0]) {
        for (const battle of battles.slice(0, 2)) await battle.send({ type: 'abort' });
      }
      const { template, method, operationId, parameters = [], requestBody, responses } = operation;
      for (let count = 0; count < REQUESTS_PER_ROUTE; count++) {
        maker.next();
        const valueOf = ({ name, schema }) =>
          name === 'id' ? maker.spoil(maker.pick(ids[template.split('/')[2]])) : maker.make(schema, name);
        const text = (parameter) => encodeURIComponent(String(valueOf(parameter)));
        const query = parameters
          .filter((one) => one.in === 'query' && maker.oneIn(4))
          .map((one) =>
            one.explode ? `${one.name}.match=${text({ schema: {} })}` : `${one.name}=${text(one)}`,
          );
        let path = template.replace(
          /\{(\w+)\}/g,
          (_, name) => text(parameters.find((one) => one.in === 'path' && one.name === name)) || '-',
        );
        if (operationId === 'getDefinition' && count === 0) {
          [path, query.length] = ['/v1/content/tactics/monsters/orc', 0];
        }
        const bodySchema = requestBody?.content['application/json'].schema;
        const body =
          goodBodies[operationId] && maker.oneIn(2)
            ? maker.spoil(await goodBodies[operationId](path))
            : bodySchema && maker.make(bodySchema);
        const request = { method, path: `${path}?${query.join('&')}`, body: JSON.stringify(body) };

        const reply = operationId.startsWith('follow')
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
          (reply.status >= 400 && reply.status < 500 ? responses.default : undefined);
        const mediaType = reply.headers['content-type']?.split(';')[0];
        const isInContext =
          operationId === 'listFeed' && reply.status === 200 && query.includes('context=true');
        const content = isInContext
          ? { $ref: '#/components/schemas/FeedPageInContext' }
          : documented?.content?.[mediaType!]?.schema;
        const schema = mediaType ? content : documented;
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
    expect(operations.map(({ operationId }) => operationId).filter((id) => !succeeded.has(id))).toEqual([
      'openSocket',
    ]);
    expect(server.log).not.toMatch(/"level":"(error|fatal)"/);
  }, 600_000);
});
