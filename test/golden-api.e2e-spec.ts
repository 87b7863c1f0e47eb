import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Option } from 'commander';
import { createProgram } from '../apps/cli/src/program';
import { CLIENT_PROGRAM } from './release/client-program';
import { ENTRY_POINTS_PROGRAM } from './release/entry-points-program';
import { Frozen } from './release/frozen';
import { commandLinesOf, parserOf, readingOf, settingReadings } from './release/inputs';
import { publicNames } from './release/names';
import { routeBreaches } from './release/route-breaches';
import { SchemaComparison } from './release/schema-breaches';
import { ok, Server } from './support/server';
import { cleanUp, ROOT, typeErrors } from './support/skald';

// A program that was written against a release must keep working. Add to the API; never take from it.

async function describeApi() {
  const server = await Server.start();
  const folder = join(ROOT, 'config/schemas');
  return {
    openapi: await ok(server.get('/openapi.json')),
    names: publicNames((await server.get('/metrics')).text),
    fileSchemas: Object.fromEntries(
      readdirSync(folder).map((name) => [name, JSON.parse(readFileSync(join(folder, name), 'utf8'))]),
    ),
  };
}

type Api = Awaited<ReturnType<typeof describeApi>>;
const APIS = new Frozen<Api & { commandLines: string[][]; settings: string[][] }>('api');

let today: Api;
beforeAll(async () => {
  today = await describeApi();
});
afterAll(cleanUp);

it("has this version's API on record", () =>
  APIS.expectRecorded(() => ({
    ...today,
    commandLines: commandLinesOf(createProgram()),
    settings: settingReadings(),
  })));

describe.each(APIS.releases)('the API of %s', (release) => {
  const then = APIS.read(release);

  it('has lost no route, field or value', () => {
    expect(routeBreaches(then.openapi, today.openapi)).toEqual([]);
  });

  it('has lost nothing that a content file could say', () => {
    const breaches = Object.entries(then.fileSchemas).flatMap(([name, old]) => {
      const now = today.fileSchemas[name] ?? false;
      return new SchemaComparison({ then: old, now }, 'request').breaches(old, now, name);
    });
    expect([...new Set(breaches)]).toEqual([]);
  });

  it('has lost no command, flag or value of one', () => {
    const isTaken = parserOf(createProgram());
    expect(then.commandLines.filter((line) => !isTaken(line)).map((line) => line.join(' '))).toEqual([]);
  });

  it('has lost no setting, default or value of one', () => {
    expect(then.settings.filter(([name, text, reading]) => readingOf(name, text) !== reading)).toEqual([]);
  });

  it('has lost no export, error code, scenario or metric', () => {
    expect(then.names.filter((name) => !today.names.includes(name))).toEqual([]);
  });
});

it('still compiles a program that was written for the client of 0.1.0', async () => {
  expect(await typeErrors({ 'a.mts': CLIENT_PROGRAM }, { skipLibCheck: true })).toBe('');
});

it('still compiles a program that was written for the entry points of 0.2.0', async () => {
  const options = { skipLibCheck: true, experimentalDecorators: true };
  expect(await typeErrors({ 'a.mts': ENTRY_POINTS_PROGRAM }, options)).toBe('');
});

describe('the guard', () => {
  const released = APIS.read('0.1.0');
  const afterEditing = (edit: (schemas, paths) => unknown) => {
    const edited = structuredClone(released.openapi);
    edit(edited.components.schemas, edited.paths);
    return routeBreaches(released.openapi, edited);
  };

  it.each<[string, Parameters<typeof afterEditing>[0]]>([
    ['GET /v1/keys is gone', (_, paths) => delete paths['/v1/keys']],
    ['GET /v1/keys is closed to anyone', (_, paths) => delete paths['/v1/keys'].get['x-least-role']],
    ['no longer called listKeys', (_, paths) => (paths['/v1/keys'].get.operationId = 'keys')],
    ['GET /v1/keys 200 is gone', (_, paths) => delete paths['/v1/keys'].get.responses[200]],
    ['GET /v1/events limit is gone', (_, paths) => paths['/v1/events'].get.parameters.pop()],
    ['type is now required', (_, paths) => (paths['/v1/events'].get.parameters[0].required = true)],
    [
      'text/plain is gone',
      (_, paths) => delete paths['/v1/armies/import'].post.requestBody.content['text/plain'],
    ],
    ['body.seed is gone', ({ ForkBattleDto }) => delete ForkBattleDto.properties.seed],
    ['body.seed is now required', ({ ForkBattleDto }) => ForkBattleDto.required.push('seed')],
    ['maxLength 9, not 1024', ({ ForkBattleDto }) => (ForkBattleDto.properties.seed.maxLength = 9)],
    ['minimum 2, not 1', ({ ForkBattleDto }) => (ForkBattleDto.properties.version.minimum = 2)],
    ['seed has the pattern', ({ ForkBattleDto }) => (ForkBattleDto.properties.seed.pattern = '^a')],
    ['seed is now limited', ({ ForkBattleDto }) => (ForkBattleDto.properties.seed.enum = ['a'])],
    ['was string, and is integer', ({ ForkBattleDto }) => (ForkBattleDto.properties.seed.type = 'integer')],
    ['(use-ability).direction lost the value "nw"', ({ Direction }) => Direction.enum.pop()],
    ['body(auto) is gone', ({ CommandRequest }) => CommandRequest.anyOf.shift()],
    [
      'events[](TeamConceded).data',
      ({ TacticsTeamConcededEvent: event, WargameTeamConcededEvent: twin }) =>
        (event.properties.data = twin.properties.data = { type: 'object' }),
    ],
    ['events[](BattleStarted) is gone', ({ BattleEvent }) => BattleEvent.anyOf.shift()],
    ['201.token may now be absent', ({ NewToken }) => NewToken.required.shift()],
    ['201.token may now be null', ({ NewToken }) => (NewToken.properties.token.type = ['string', 'null'])],
    ['200.keys[] may now be anything', ({ Keys }) => delete Keys.properties.keys.items],
    ['200.state.units is gone', ({ WargameState }) => delete WargameState.properties.units],
  ])('says "%s"', (breach, edit) => {
    expect(afterEditing(edit)).toContainEqual(expect.stringContaining(breach));
  });

  it.each<[string, (schemas) => unknown]>([
    ['ClientFrame(unfollow) is gone', ({ ClientFrame }) => ClientFrame.oneOf.pop()],
    ['ClientFrame(command).key is now required', ({ CommandFrame }) => CommandFrame.required.push('key')],
    ['ServerFrame(heartbeat) is gone', ({ ServerFrame }) => ServerFrame.oneOf.pop()],
    ['ServerFrame(answer).answer may now be absent', ({ AnswerFrame }) => AnswerFrame.required.pop()],
  ])('says "%s" of the socket', (breach, edit) => {
    const edited = structuredClone(today.openapi);
    edit(edited.components.schemas);
    expect(routeBreaches(today.openapi, edited)).toEqual([breach]);
  });

  it('knows the exports of every entry point, and their members', () => {
    expect(today.names).toEqual(
      expect.arrayContaining([
        'export . value defineRuleset',
        'export ./rules type Play',
        'export ./engine LocalBattle.seenBy',
        'export ./testing value given',
        'export ./nest SkaldService.sendCommand',
        'export ./nest SkaldModule.forRoot',
        'export ./tactics value tactics',
        'export ./wargame value wargame',
        'export ./client BattleClient.checkSeen',
      ]),
    );
  });

  it('lets routes, optional fields, values and events be added, and limits be raised', () => {
    const breaches = afterEditing(({ ForkBattleDto, NewToken, Direction, BattleEvent }, paths) => {
      paths['/v1/more'] = paths['/v1/keys'];
      ForkBattleDto.properties.note = NewToken.properties.note = { type: 'string' };
      NewToken.required.push('note');
      ForkBattleDto.properties.seed.maxLength *= 2;
      Direction.enum.push('up');
      BattleEvent.anyOf.push({ type: 'object', properties: { type: { const: 'Cheered' } } });
    });
    expect(breaches).toEqual([]);
  });

  it('notices a flag that is gone, narrowed or newly required', () => {
    const refusedAfter = (edit: (simulate) => unknown) => {
      const program = createProgram();
      edit(program.commands.find((command) => command.name() === 'simulate'));
      const isTaken = parserOf(program);
      const lines = released.commandLines.filter(([name]) => name === 'simulate');
      return lines.filter((line) => !isTaken(line)).map((line) => line.join(' '));
    };
    const runs = ({ options }) => options.find(({ long }) => long === '--runs');
    expect(refusedAfter((simulate) => (runs(simulate).long = '--times'))).toContain(
      'simulate encounter --runs 1',
    );
    expect(refusedAfter((simulate) => runs(simulate).choices(['1', '1000']))).toContain(
      'simulate encounter --runs 1000000',
    );
    expect(
      refusedAfter((simulate) => simulate.addOption(new Option('--new').makeOptionMandatory())),
    ).toContain('simulate encounter');
  });
});
