import { loadContent } from '../content/load-content';
import { Seed } from '../dice/seed';
import type { Entry } from '../log/chain';
import { SigningKey } from '../log/signature';
import { openingOf } from '../play/opening';
import { Referee } from '../play/referee';
import { Rulesets } from '../replay/rulesets';
import type { CommandRecord, DomainEvent } from '../rules';
import { reseal } from '../testing';
import { duel, DUEL_FILE } from '../testing/duel';
import { verifyExport } from './battle-export';

const KEY = new SigningKey(Buffer.alloc(32, 1));
const content = loadContent(duel, [[DUEL_FILE]]).content!;
const SEED = Seed.fromText('senders');
const timeOf = (seconds: number) => new Date(Date.UTC(2030, 0, 1) + seconds * 1000).toISOString();

type Label = Partial<CommandRecord> & { waits?: number };
const SEAT: Label = { sender: 'team', teamId: 'red' };
const BOT: Label = { sender: 'bot' };
const TIMER: Label = { sender: 'timer', waits: 60 };

/** A client plays red and the bot blue. Each command is labelled as its team's is, and comes after its wait. */
function duelOf({
  red = SEAT,
  blue = BOT,
  start = {} as Label,
  turnTimeoutSeconds = undefined as number | undefined,
}) {
  const teams = [
    { id: 'red', controller: 'client' as const },
    { id: 'blue', controller: 'bot' as const },
  ];
  const opening = openingOf({
    ruleset: duel,
    content,
    setup: { teams },
    seed: SEED,
    practice: false,
    turnTimeoutSeconds,
  });
  const { referee, events } = Referee.start(
    { ruleset: duel, content: content.compiled, seed: SEED },
    opening,
  );
  const entries: Entry[] = [];
  let seconds = 0;
  const record = (body: object, caused: readonly DomainEvent[], { waits = 1, ...label }: Label) => {
    const [at, command] = [
      timeOf((seconds += waits)),
      { sender: 'operator', body, ...label } as CommandRecord,
    ];
    entries.push(...caused.map((event, i) => ({ ...event, at, ...(i === 0 && { command }) })));
  };
  record({ type: 'start' }, events, start);
  for (const { state } = referee.position; state.status === 'active';) {
    const label = state.activeTeamId === 'red' ? red : blue;
    const { command, events: caused } = referee.playCommand(label.entropy);
    record(command, caused, label);
  }
  return entries;
}

const verify = (entries: Entry[]) =>
  verifyExport(new Rulesets([duel]), { content: content.document, events: reseal('b', entries, KEY) })
    .verification;

function forkOf(inherited: Entry[], sender: CommandRecord['sender'] = 'operator'): Entry[] {
  const parentHash = reseal('parent', inherited).at(-1)!.hash;
  const data = {
    parentId: 'parent',
    parentVersion: inherited.length,
    parentHash,
    seedHash: SEED.hash(),
    diceAlgorithm: 'hmac-sha256-v1',
  };
  return [
    ...inherited,
    { type: 'BattleForked', data, at: timeOf(1000), command: { sender, body: { type: 'fork' } } },
  ];
}

const ABORT: Entry[] = [
  {
    type: 'BattleEnded',
    data: { winner: null, reason: 'aborted', seed: SEED.revealHex() },
    at: timeOf(2000),
    command: { sender: 'operator', body: { type: 'abort' } },
  },
  { type: 'BattleClosed', data: {}, at: timeOf(2000) },
];

/** The opening and two turns of each team. */
const opening = (entries: Entry[]) => entries.slice(0, 10);

describe.each<[string, (entries: Entry[]) => Entry[]]>([
  ['that has ended', (entries) => entries],
  ['whose seed is still secret', opening],
  ['that a fork inherits', (entries) => [...forkOf(opening(entries)), ...ABORT]],
])('the senders of a battle %s', (_, cut) => {
  it.each([
    ['a seat and the bot', {}],
    ['a seat that asks for auto', { red: { ...SEAT, auto: true as const, entropy: 'salt' } }],
    ['the operator', { red: {}, blue: { auto: true as const } }],
    ['the timer, at the deadline of each turn', { red: TIMER, turnTimeoutSeconds: 60 }],
  ])('may be %s', (_, labels) => {
    expect(verify(cut(duelOf(labels)))).toMatchObject({ ok: true });
  });

  it.each([
    ['a timer that the battle lacks', 'red', { red: TIMER }, 'the battle has no turn timer'],
    [
      'a timer before the deadline',
      'red',
      { red: TIMER, turnTimeoutSeconds: 60.001 },
      'the turn had until 2030',
    ],
    ["a timer for the bot's team", 'blue', { blue: TIMER, turnTimeoutSeconds: 60 }, 'has no deadline'],
    ["the bot for a client's team", 'red', { red: BOT }, 'a client controls red'],
    ["a seat for the bot's team", 'blue', { blue: { ...SEAT, teamId: 'blue' } }, 'no client controls blue'],
    [
      'a bot that steers the dice',
      'blue',
      { blue: { ...BOT, entropy: 'lucky' } },
      'the bot sends no entropy',
    ],
    ['an operator that names a seat', 'red', { red: { teamId: 'red' } }, 'the operator sends no teamId'],
    ['the bot that starts the battle', undefined, { start: BOT }, 'only the operator may start'],
    [
      'the timer throughout',
      undefined,
      { start: TIMER, red: TIMER, blue: TIMER },
      'only the operator may start',
    ],
  ])('fail at the first command of %s', (_, teamId, labels, cause) => {
    const entries = cut(duelOf(labels));
    const first = entries.findIndex(
      ({ command }) => (command?.body as { teamId?: string })?.teamId === teamId,
    );
    expect(verify(entries)).toMatchObject({
      ok: false,
      firstBadVersion: first + 1,
      reason: expect.stringContaining(cause),
    });
  });
});

describe('only the operator', () => {
  const played = opening(duelOf({}));

  it('forks', () => {
    expect(verify([...forkOf(played, 'bot'), ...ABORT])).toMatchObject({
      firstBadVersion: 11,
      reason: expect.stringContaining('may fork'),
    });
  });

  it('aborts', () => {
    const abort = ABORT.with(0, { ...ABORT[0], command: { sender: 'timer', body: { type: 'abort' } } });
    expect(verify([...played, ...abort])).toMatchObject({
      firstBadVersion: 11,
      reason: expect.stringContaining('may abort'),
    });
  });
});

describe('a command that the ruleset keeps for the operator', () => {
  const verifyWith = (operatorCommands: string[], entries: Entry[]) =>
    verifyExport(new Rulesets([{ ...duel, operatorCommands }]), {
      content: content.document,
      events: reseal('b', entries, KEY),
    }).verification;

  it.each([
    ['a team', { blue: {} }],
    ['the bot', { red: {} }],
    ['the timer', { red: TIMER, blue: {}, turnTimeoutSeconds: 60 }],
  ])('fails when %s sent it', (_, labels) => {
    const entries = duelOf(labels);
    const at = entries.findIndex(({ command }) => command && command.sender !== 'operator');
    const { type } = entries[at].command!.body;

    expect(verifyWith([], entries)).toMatchObject({ ok: true });
    expect(verifyWith([type], duelOf({ red: {}, blue: {} }))).toMatchObject({ ok: true });
    expect(verifyWith([type], entries)).toMatchObject({
      ok: false,
      firstBadVersion: at + 1,
      reason: expect.stringContaining(`only the operator may send ${type}`),
    });
  });
});

it('has no timer in a fork, though its parent had', () => {
  const entries = duelOf({ red: TIMER, turnTimeoutSeconds: 60 });
  const at = entries.findIndex(({ command }) => command?.sender === 'timer');
  const timed = entries.slice(at, at + 2).map((entry) => ({ ...entry, at: timeOf(5000) }));
  expect(verify([...forkOf(entries.slice(0, at)), ...timed]).reason).toContain(
    'the battle has no turn timer',
  );
});

it('fails the bot for a team whose turn it is not', () => {
  const entries = duelOf({});
  const at = entries.findIndex(({ command }) => command?.sender === 'bot');
  const body = { type: 'concede', teamId: 'red' };
  const data = { ...ABORT[0].data, winner: 'blue', reason: 'conceded' };
  const conceded = { ...ABORT[0], data, command: { sender: 'bot' as const, body } };
  expect(verify([...entries.slice(0, at), conceded]).reason).toContain('it is not the turn of red');
});
