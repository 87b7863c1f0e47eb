import { loadContent } from '../content/load-content';
import { Seed } from '../dice/seed';
import { canonicalJson, sha256 } from '../log/canonical-json';
import type { Entry } from '../log/chain';
import { SigningKey } from '../log/signature';
import { openingOf } from '../play/opening';
import { Referee } from '../play/referee';
import type { Step } from '../play/referee';
import { Rulesets } from '../replay/rulesets';
import { Refusal } from '../rules';
import type { DomainEvent, Envelope } from '../rules';
import { ALTERATIONS, altered, pathsIn, reseal } from '../testing';
import { duel, DUEL_FILE, DUEL_SETUP } from '../testing/duel';
import { exportHeading, readExport, verifyExport } from './battle-export';
import type { Trust } from './signature-check';

const KEY = new SigningKey(Buffer.alloc(32, 1));
const FORGER = new SigningKey(Buffer.alloc(32, 2));
const TRUST = { trustedKeys: [KEY.keyId] };
const content = loadContent(duel, [[DUEL_FILE]]).content!;

function playDuel(seedText: string): Entry[] {
  const seed = Seed.fromText(seedText);
  const opening = openingOf({ ruleset: duel, content, setup: DUEL_SETUP, seed, practice: false });
  const { referee, events } = Referee.start({ ruleset: duel, content: content.compiled, seed }, opening);
  const steps: Step[] = [{ command: { type: 'start' }, events }];
  while (referee.position.state.status === 'active') steps.push(referee.playCommand('pepper'));
  const bow = { type: 'bow', teamId: referee.position.state.winner };
  steps.push({ command: bow, events: referee.execute(bow) as DomainEvent[] });
  return steps.flatMap(({ command: body, events }, step) =>
    events.map((event, i) => ({
      ...event,
      at: '2030-01-31T18:00:00.000Z',
      ...(i === 0 && {
        command: { sender: 'operator' as const, body, ...(step === 1 && { entropy: 'pepper' }) },
      }),
    })),
  );
}

const ENTRIES = playDuel('honest');
const EVENTS = reseal('b', ENTRIES, KEY);
const END = EVENTS.find(({ type }) => type === 'BattleEnded')!.version;
const exportOf = (events: unknown[]) => ({ ...exportHeading({}), content: content.document, events });

function verify(file: object, trust?: Trust) {
  const read = readExport(Buffer.from(JSON.stringify(file)));
  return read instanceof Refusal
    ? { ok: false, reason: read.detail }
    : verifyExport(new Rulesets([duel]), read, trust).verification;
}

/** An edited log with every hash and signature made anew, as someone with the real key could. */
const rewritten = (path: (string | number)[], how: 'change' | 'remove' | 'add' = 'change') =>
  exportOf(reseal('b', altered(ENTRIES, path, how), KEY));

const opened = (changes: object) =>
  exportOf(reseal('b', ENTRIES.with(0, { ...ENTRIES[0], data: { ...ENTRIES[0].data, ...changes } }), KEY));

describe('verifying an export', () => {
  it('passes an honest battle, and says whether the signer was checked', () => {
    expect(verify(exportOf(EVENTS))).toMatchObject({ ok: true, signerChecked: false });
    const checks = ['chain', 'content', 'seed', 're-execution', 'signatures'].map((name) => ({
      name,
      status: 'passed',
    }));
    expect(verify(exportOf(EVENTS), TRUST)).toMatchObject({ ok: true, signerChecked: true, checks });
  });

  it('fails on any single alteration, naming the version of an altered event', () => {
    const file = exportOf(EVENTS);
    for (const path of pathsIn(file)) {
      for (const how of ALTERATIONS) {
        const [part, index] = path;
        const isWholeEvent = part === 'events' && path.length === 2;
        // Only a receipt can show that a last command was dropped.
        if (isWholeEvent && how === 'remove' && index === EVENTS.length - 1) continue;
        const version = Number(index) + (isWholeEvent && how === 'add' ? 2 : 1);
        const expected =
          part === 'events' && path.length > 1 ? { ok: false, firstBadVersion: version } : { ok: false };
        expect({ path, how, ...verify(altered(file, path, how)) }).toMatchObject({ path, how, ...expected });
      }
    }
  });

  it('fails at the first of two events that changed places', () => {
    const events = EVENTS.toSpliced(4, 2, EVENTS[5], EVENTS[4]);
    expect(verify(exportOf(events))).toMatchObject({
      ok: false,
      firstBadVersion: 5,
      reason: expect.stringContaining('out of order'),
    });
  });

  it('fails at a changed roll whose later hashes were all recomputed', () => {
    expect(verify(rewritten([4, 'data', 'roll', 'rolls', 0]), TRUST)).toMatchObject({
      firstBadVersion: 5,
      reason: expect.stringMatching(
        /has \d+ as its data\.roll\.rolls\[0\], where the rules and the seed give \d+/,
      ),
    });
  });

  it.each([
    ['an event that no command caused', rewritten([3], 'add'), 5, 'not caused by any command'],
    [
      'a command with an event left out',
      rewritten([3], 'remove'),
      4,
      'before the last one has all its events',
    ],
    ['an illegal command', rewritten([2, 'command', 'body', 'weaponId']), 3, 'the rules refuse'],
    [
      'a malformed command',
      rewritten([2, 'command', 'body', 'weaponId'], 'remove'),
      3,
      'weaponId is required',
    ],
    [
      'another seed than the committed one',
      rewritten([END - 1, 'data', 'seed']),
      END,
      'does not have the hash',
    ],
    ['unknown rules', rewritten([0, 'data', 'rulesVersion']), 1, 'does not have rules version 2'],
    [
      'an end that keeps the seed back',
      rewritten([END - 1, 'data', 'seed'], 'remove'),
      END,
      'without revealing its seed',
    ],
    [
      'a close with no end',
      exportOf(reseal('b', [...ENTRIES.slice(0, 4), ENTRIES.at(-1)!], KEY)),
      5,
      'without revealing its seed',
    ],
    [
      'a time that is none',
      exportOf(reseal('b', ENTRIES.with(2, { ...ENTRIES[2], at: 'noon' }), KEY)),
      3,
      'at must be an ISO 8601 time',
    ],
    ['metadata past its limit', opened({ metadata: { note: 'x'.repeat(257) } }), 1, 'valid BattleStarted'],
    ['a timeout past its limit', opened({ turnTimeoutSeconds: 1e300 }), 1, 'valid BattleStarted'],
    ['unknown dice', rewritten([0, 'data', 'diceAlgorithm']), 1, 'is not known'],
  ])('fails a rewritten log with %s', (_, file, firstBadVersion, cause) => {
    expect(verify(file, TRUST)).toMatchObject({ firstBadVersion, reason: expect.stringContaining(cause) });
  });

  it.each([
    [{ pairedWith: 'shield' }, 'is not resolved: reading it changes weapons[0].pairedWith'],
    [{ damage: '2D4' }, 'is not resolved: reading it changes weapons[0].damage'],
    [{ weight: 101 }, 'is not valid: weapons[0].weight must be at most 100'],
    [{ edge: 1 }, 'is not valid: weapons[0].edge is not a known field'],
  ])(
    'fails content that has the pinned hash, but that no loader would have produced: %j',
    (fields, cause) => {
      const document = structuredClone(content.document);
      Object.assign(document.definitions.weapons[0], fields);
      const file = { ...opened({ contentHash: sha256(canonicalJson(document)) }), content: document };
      expect(verify(file)).toMatchObject({ firstBadVersion: 1, reason: expect.stringContaining(cause) });
    },
  );

  it('passes content from before a field with a default and a kind were added, and plays it with them', () => {
    const weapons = content.definitions.weapons.map(
      ({ twoHanded, ...older }: { twoHanded?: boolean }) => older,
    );
    const document = { ...content.document, definitions: { weapons } };
    const file = { ...opened({ contentHash: sha256(canonicalJson(document)) }), content: document };
    expect(verifyExport(new Rulesets([duel]), file)).toMatchObject({
      verification: { ok: true },
      content: { document, definitions: content.definitions },
    });
  });

  it('fails a command that a seat sent for another team', () => {
    const entries = ENTRIES.with(2, {
      ...ENTRIES[2],
      command: { ...ENTRIES[2].command!, sender: 'team', teamId: 'nobody' },
    });
    expect(verify(exportOf(reseal('b', entries, KEY)))).toMatchObject({
      firstBadVersion: 3,
      reason: expect.stringContaining('another team'),
    });
  });

  it('fails a battle rewritten from scratch against the real key, whether the forger signs it or stops short', () => {
    const forged = reseal('b', playDuel('loaded'), FORGER);
    expect(verify(exportOf(forged)).ok).toBe(true);
    expect(verify(exportOf(forged), TRUST).reason).toContain('untrusted key');
    expect(verify(exportOf(forged.slice(0, 4)), TRUST).reason).toContain('no signature or receipt');
  });

  it('checks only the chain of a battle that has not ended, and says so', () => {
    const file = { ...exportOf(EVENTS.slice(0, 4)), receipt: KEY.receipt(EVENTS[3]) };
    const { checks, ...verdict } = verify(file, TRUST) as { checks: { name: string; status: string }[] };
    expect(verdict).toEqual({ ok: true, signerChecked: true });
    expect(checks.filter(({ status }) => status === 'skipped').map(({ name }) => name)).toEqual([
      'seed',
      're-execution',
      'signatures',
    ]);
  });
});

describe('a log that says it is a fork', () => {
  function forkOf(inherited: Entry[], parentId = 'parent') {
    const seed = Seed.fromText('fork');
    const { at } = ENTRIES[0];
    const parentHash = reseal(parentId, inherited).at(-1)!.hash;
    const data = {
      parentId,
      parentVersion: inherited.length,
      parentHash,
      seedHash: seed.hash(),
      diceAlgorithm: 'hmac-sha256-v1',
    };
    const sent = (body: { type: string }) => ({ sender: 'operator' as const, body });
    const ending = { winner: null, reason: 'aborted', seed: seed.revealHex() };
    const own = [
      { type: 'BattleForked', data, at, command: sent({ type: 'fork' }) },
      { type: 'BattleEnded', data: ending, at, command: sent({ type: 'abort' }) },
      { type: 'BattleClosed', data: {}, at },
    ];
    return exportOf(reseal('b', [...inherited, ...own], KEY));
  }
  const rigged = altered(ENTRIES.slice(0, 4), [2, 'data', 'roll', 'total'], 'change');

  it('says how many of its events were not re-executed', () => {
    expect(verify(forkOf(rigged), TRUST)).toMatchObject({ ok: true, inheritedEvents: 4 });
  });

  it('fails against a receipt that was given while those events were played', () => {
    const file = forkOf(rigged);
    const receipts = [KEY.receipt(file.events[3] as Envelope)];
    expect(verify(file, { ...TRUST, receipts })).toMatchObject({
      ok: false,
      firstBadVersion: 5,
      reason: expect.stringContaining('claims to be a fork'),
    });
  });

  it('fails when it is its own parent', () => {
    expect(verify(forkOf(rigged, 'b'))).toMatchObject({ ok: false, firstBadVersion: 5 });
  });

  it('fails at an inherited event that the rules never write', () => {
    expect(verify(forkOf(altered(rigged, [2, 'data', 'roll'], 'remove')))).toMatchObject({
      firstBadVersion: 3,
      reason: expect.stringContaining('data.roll is required'),
    });
  });
});

describe('a receipt', () => {
  const against = (events: Envelope[], receipt = KEY.receipt(EVENTS[7])) =>
    verify(exportOf(events), { receipts: [receipt] });

  it('agrees with the log that it was given for', () => {
    expect(against(EVENTS).ok).toBe(true);
  });

  it('fails a truncated log at the first missing version', () => {
    expect(against(EVENTS.slice(0, 4))).toMatchObject({ ok: false, firstBadVersion: 5 });
  });

  it('fails another history of the battle, even one that the real key signed', () => {
    expect(against(reseal('b', playDuel('second try'), KEY))).toMatchObject({
      ok: false,
      firstBadVersion: 8,
    });
  });

  it('cannot be edited into an accusation', () => {
    expect(against(EVENTS, { ...KEY.receipt(EVENTS[7]), version: 900 }).reason).toBe(
      'the signature of the receipt is not valid',
    );
    expect(against(EVENTS, KEY.receipt({ ...EVENTS[7], battleId: 'c' })).reason).toBe(
      'the receipt is for battle c',
    );
  });
});

describe('reading an export', () => {
  const text = JSON.stringify(exportOf(EVENTS));

  it('says that a file is truncated, wherever it was cut', () => {
    for (let length = 30; length < text.length; length += 37) {
      expect({ length, ...readExport(Buffer.from(text.slice(0, length))) }).toMatchObject({
        length,
        code: 'truncated-file',
      });
    }
  });

  it.each([
    ['', 'truncated-file'],
    ['<html>', 'foreign-file'],
    ['null', 'foreign-file'],
    ['{"format": "pgn"}', 'foreign-file'],
    ['{"format": "skald-battle", "formatVersion": 3, "chunks": []}', 'newer-format'],
    ['{"format": "skald-battle", "formatVersion": 1}', 'damaged-file'],
    [text.replace('"events":[', '"events":[?'), 'damaged-file'],
  ])('refuses file %# with the cause', (body, code) => {
    expect(readExport(Buffer.from(body))).toMatchObject({ code });
  });

  it('takes one that was saved again as indented UTF-16', () => {
    const saved = Buffer.from(`\ufeff${JSON.stringify(exportOf(EVENTS), null, 2)}`, 'utf16le');
    expect(readExport(saved)).toEqual(exportOf(EVENTS));
  });
});
