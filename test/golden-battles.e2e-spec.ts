import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LiveVerifier, readExport, SigningKey, verifyExport } from '@skald/engine';
import type { BattleExport, Seen } from '@skald/engine';
import { reseal } from '@skald/engine/testing';
import { RECORDED_GAMES, WITH_OWN_GAMES } from './release/own-games';
import { SHIPPED } from './support/shipped';
import { Battle } from './support/battles';
import {
  DRAFT_BATTLES,
  DRAFT_RULES,
  GOLDEN,
  GOLDEN_SEEN,
  OWN_GOLDEN,
  shippedBattles,
} from './support/golden-battles';
import { ok, Server } from './support/server';
import { cleanUp, preloading, skald } from './support/skald';

// Whole battles, recorded once. Re-executing them fails on any change to the dice, the rules or the formats that
// would make a stored battle come out differently. Such a change needs a new `rulesVersion`, not a new recording.

const SECRET = 'the secret of the golden battles protects nothing';
const PUBLIC_KEY = '1a29f463d08455dd48282c8abab0e4765dd27629e96a2e747569b149029afa58';

const ENCOUNTERS: Record<string, { scenario: string; rulebook?: string; seat?: string }[]> = {
  tactics: [
    { scenario: 'drakes-lair' },
    { scenario: 'pilgrims-road' },
    { scenario: 'misty-ruins', seat: 'heroes' },
  ],
  wargame: [{ scenario: 'border-clash' }, { scenario: 'ford-patrol', rulebook: 'opr-3.5' }],
  'card-duel': [{ scenario: 'card-duel', seat: 'red' }],
  wager: [{ scenario: 'wager', seat: 'ann' }],
};

const WANTED = RECORDED_GAMES.current.flatMap(({ id, rulesVersion }) =>
  (ENCOUNTERS[id] ?? []).map(({ seat, ...encounter }) => {
    const name = [id, rulesVersion, encounter.rulebook ?? [], encounter.scenario].flat().join('-');
    return { encounter, seat, file: join(SHIPPED.ids.includes(id) ? GOLDEN : OWN_GOLDEN, `${name}.json`) };
  }),
);

function keep(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { flag: 'wx' });
}

/** `npm run generate` records what a new rules version lacks. It never replaces a recording. */
beforeAll(async () => {
  const missing = WANTED.filter(({ file }) => !existsSync(file));
  if (!process.env.UPDATE_GENERATED || missing.length === 0) return;
  const server = await Server.start({ ...WITH_OWN_GAMES, SKALD_SECRET: SECRET });
  for (const { encounter, seat, file } of missing) {
    const battle = await Battle.create(server, { ...encounter, seed: 'golden' });
    await ok(battle.send({ type: 'auto', entropy: 'a pinch of salt' }));
    if (seat) {
      const sending = { token: battle.created.seats[seat] };
      while (!(await battle.read()).waitingFor.includes(seat)) await battle.playTurns(1);
      await ok(battle.send((await battle.read('/actions', sending)).actions[0], sending));
      // Teams reply within a bot's turn, which `playToClose` would wait out.
      while ((await battle.read()).state.status === 'active') await battle.send({ type: 'auto' });
    }
    await battle.playToClose();
    keep(file, (await battle.get('/export')).text);
    if (!seat) continue;
    const events = await battle.events(`view=${seat}`);
    keep(join(GOLDEN_SEEN, basename(file)), JSON.stringify({ view: seat, events }));
  }
});
afterAll(cleanUp);

const filesIn = (...folders: string[]) =>
  folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
const allBattles = () => filesIn(GOLDEN, OWN_GOLDEN);
const rulesOf = (file: string) => (DRAFT_BATTLES.includes(basename(file)) ? DRAFT_RULES : RECORDED_GAMES);

describe('the golden battles', () => {
  it('cover the current version of each ruleset, a rulebook, and both formats of export', () => {
    expect(allBattles()).toEqual(expect.arrayContaining(WANTED.map(({ file }) => file)));
    const formats = allBattles().map((file) => JSON.parse(readFileSync(file, 'utf8')).formatVersion);
    expect(new Set(formats)).toEqual(new Set([1, 2]));
  });

  it('each still verify, roll for roll', () => {
    for (const file of allBattles()) {
      const exported = readExport(readFileSync(file)) as BattleExport;
      const { ok, reason, checks } = verifyExport(rulesOf(file), exported, {
        trustedKeys: [PUBLIC_KEY],
      }).verification;
      expect({ file, ok, reason }).toEqual({ file, ok: true });
      expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);
    }
  });

  it('are each shown whole by the viewer, which draws only what it has checked', () => {
    for (const file of allBattles()) {
      const { content, events } = readExport(readFileSync(file)) as BattleExport;
      const verifier = new LiveVerifier(rulesOf(file), { content });
      expect([file, verifier.push(events).length, verifier.verdict().ok]).toEqual([
        file,
        events.length,
        true,
      ]);
    }
  });

  it.each(['timer', 'bot'] as const)(
    "fail at a client's first command, relabelled %s and signed again",
    (sender) => {
      for (const file of allBattles()) {
        const exported = JSON.parse(readFileSync(file, 'utf8'));
        const isClients = ({ version, command }) => version > 1 && command?.sender === 'operator';
        const entries = exported.events.map((event) =>
          isClients(event) ? { ...event, command: { ...event.command, sender } } : event,
        );
        const events = reseal(entries[0].battleId, entries, new SigningKey(Buffer.alloc(32, 7)));
        expect(verifyExport(rulesOf(file), { ...exported, events }).verification).toMatchObject({
          firstBadVersion: exported.events.find(isClients).version,
          reason: expect.stringMatching(sender === 'timer' ? /has no turn timer/ : /a client controls/),
        });
      }
    },
  );

  it.each(WANTED.filter(({ seat }) => seat))(
    'hold $encounter.scenario to what a seat kept, in Node and by the command, and notice a leak',
    async ({ file }) => {
      const kept = join(GOLDEN_SEEN, basename(file));
      const { view, events } = JSON.parse(readFileSync(kept, 'utf8'));
      const exported = readExport(readFileSync(file)) as BattleExport;
      const verdictOn = (events: Seen['events']) =>
        verifyExport(RECORDED_GAMES, exported, { trustedKeys: [PUBLIC_KEY], seen: { view, events } })
          .verification;
      expect(events).toHaveLength(exported.events.length);
      expect(verdictOn(events)).toMatchObject({ ok: true });

      const { version } = events.find(({ type }) => type === 'Concealed');
      const leaked = events.with(version - 1, exported.events[version - 1]);
      expect(verdictOn(leaked)).toMatchObject({ ok: false, firstBadVersion: version });

      expect(
        await skald(['verify', file, '--seen', kept, '--key', PUBLIC_KEY], WITH_OWN_GAMES),
      ).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/^Verified\. The signer was checked\.$/m),
      });
    },
  );

  it('verify too once the content has a new field and a new kind, and the state a new field', async () => {
    for (const file of shippedBattles()) {
      const args = ['verify', join(GOLDEN, file), '--key', PUBLIC_KEY];
      const { stdout } = await skald(args, preloading('grown-formats.cjs'));
      expect(stdout).toMatch(/^Verified\. The signer was checked\.$/m);
    }
  });
});
