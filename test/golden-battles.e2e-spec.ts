import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LiveVerifier, readExport, SigningKey, verifyExport } from '@skald/engine';
import type { BattleExport } from '@skald/engine';
import { reseal } from '@skald/engine/testing';
import { SHIPPED } from './support/shipped';
import { Battle } from './support/battles';
import { DRAFT_BATTLES, DRAFT_RULES, GOLDEN, shippedBattles } from './support/golden-battles';
import { Server } from './support/server';
import { cleanUp, preloading, skald } from './support/skald';

// Whole battles, recorded once. Re-executing them fails on any change to the dice, the rules or the formats that
// would make a stored battle come out differently. Such a change needs a new `rulesVersion`, not a new recording.

const SECRET = 'the secret of the golden battles protects nothing';
const PUBLIC_KEY = '1a29f463d08455dd48282c8abab0e4765dd27629e96a2e747569b149029afa58';

const SCENARIOS: Record<string, string[]> = {
  tactics: ['drakes-lair', 'pilgrims-road'],
  wargame: ['border-clash'],
};

const WANTED = SHIPPED.current.flatMap(({ id, rulesVersion }) =>
  SCENARIOS[id].map((scenario) => ({ scenario, file: `${id}-${rulesVersion}-${scenario}.json` })),
);

/** `npm run generate` records what a new rules version lacks. It never replaces a recording. */
beforeAll(async () => {
  const missing = WANTED.filter(({ file }) => !existsSync(join(GOLDEN, file)));
  if (!process.env.UPDATE_GENERATED || missing.length === 0) return;
  mkdirSync(GOLDEN, { recursive: true });
  const server = await Server.start({ SKALD_SECRET: SECRET });
  for (const { scenario, file } of missing) {
    const battle = await Battle.create(server, { scenario, seed: 'golden' });
    await battle.send({ type: 'auto', entropy: 'a pinch of salt' });
    await battle.playToClose();
    writeFileSync(join(GOLDEN, file), (await battle.get('/export')).text);
  }
});
afterAll(cleanUp);

const rulesOf = (file: string) => (DRAFT_BATTLES.includes(file) ? DRAFT_RULES : SHIPPED);

describe('the golden battles', () => {
  it('cover the current version of each ruleset', () => {
    expect(readdirSync(GOLDEN)).toEqual(expect.arrayContaining(WANTED.map(({ file }) => file)));
  });

  it('each still verify, roll for roll', () => {
    for (const file of readdirSync(GOLDEN)) {
      const exported = readExport(readFileSync(join(GOLDEN, file))) as BattleExport;
      const { ok, reason, checks } = verifyExport(rulesOf(file), exported, {
        trustedKeys: [PUBLIC_KEY],
      }).verification;
      expect({ file, ok, reason }).toEqual({ file, ok: true });
      expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);
    }
  });

  it('are each shown whole by the viewer, which draws only what it has checked', () => {
    for (const file of readdirSync(GOLDEN)) {
      const { content, events } = readExport(readFileSync(join(GOLDEN, file))) as BattleExport;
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
      for (const file of readdirSync(GOLDEN)) {
        const exported = JSON.parse(readFileSync(join(GOLDEN, file), 'utf8'));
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

  it('verify too once the content has a new field and a new kind, and the state a new field', async () => {
    for (const file of shippedBattles()) {
      const args = ['verify', join(GOLDEN, file), '--key', PUBLIC_KEY];
      const { stdout } = await skald(args, preloading('grown-formats.cjs'));
      expect(stdout).toMatch(/^Verified\. The signer was checked\.$/m);
    }
  });
});
