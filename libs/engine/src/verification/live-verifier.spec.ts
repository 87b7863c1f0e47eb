import { replay } from '../local/exports';
import { startBattle } from '../local/local-battle';
import { SigningKey } from '../log/signature';
import { Rulesets } from '../replay/rulesets';
import { LIMITS } from '../rules';
import { altered, cardDuel, pathsIn, reseal } from '../testing';
import { verifyExport } from './battle-export';
import { LiveVerifier } from './live-verifier';

const ID = '00000000-0000-4000-8000-000000000000';
const KEY = new SigningKey(new Uint8Array(32));
const duel = cardDuel();
const RULESETS = new Rulesets([duel]);

function played(game = duel, commands = 4) {
  const battle = startBattle(game, { seed: 'table', battleId: ID, now: () => new Date(0) });
  for (let sent = 0; sent < commands; sent++) battle.send({ type: 'auto' });
  battle.send({ type: 'abort' });
  return battle;
}

const BATTLE = played();
const { content } = BATTLE.export();
const EVENTS = reseal(ID, BATTLE.events, KEY);
const REVEALED = EVENTS.find(({ type }) => type === 'StateRevealed').version;
const DRAWN = EVENTS.findLast(({ type }) => type === 'CardDrawn').version;

function fed(events: unknown[], { size = 3, rulesets = RULESETS, ...subject } = {}) {
  const verifier = new LiveVerifier(rulesets, { content, ...subject });
  const lines = [];
  for (let from = 0; from < events.length; from += size) {
    lines.push(...verifier.push(events.slice(from, from + size)));
  }
  return { verifier, lines };
}

it.each([1, 7, Infinity])(
  'gives the verdict and the prose of the whole export, taking %d at a time',
  (size) => {
    const trust = { trustedKeys: [KEY.keyId], receipts: [KEY.receipt(EVENTS[4])] };
    const { verifier, lines } = fed(EVENTS, { size });
    expect(verifier.verdict(trust)).toEqual(
      verifyExport(RULESETS, { content, events: EVENTS }, trust).verification,
    );
    expect(verifier.verdict(trust)).toMatchObject({ ok: true, signerChecked: true });
    expect(lines.map(({ prose }) => prose)).toEqual(replay(duel, BATTLE.export()).log);
  },
);

it('fails at any event that was changed, in a running battle or an ended one, and gives no line from there on', () => {
  for (const log of [EVENTS, EVENTS.slice(0, REVEALED - 1)]) {
    for (const [index, event] of log.entries()) {
      const paths = pathsIn(event).filter(([field]) => field !== 'signature');
      const forged = altered(event, paths[index % paths.length], 'change');
      const { verifier, lines } = fed(log.with(index, forged), { battleId: ID });
      expect(verifier.rejected).toEqual({ version: index + 1, event: forged });
      expect([lines.length, verifier.verdict().firstBadVersion]).toEqual([index, index + 1]);
    }
  }
});

it('finds a forgery that was chained anew by a receipt at once, and by the rules at the end', () => {
  const forged = reseal(ID, altered(BATTLE.events, [DRAWN - 1, 'data', 'card'], 'change'), KEY);
  const { verifier } = fed(forged.slice(0, DRAWN));
  expect(verifier.verdict().ok).toBe(true);
  expect(verifier.verdict({ receipts: [KEY.receipt(EVENTS[DRAWN - 1])] }).firstBadVersion).toBe(DRAWN);
  verifier.push(forged.slice(DRAWN));
  expect(verifier.verdict()).toMatchObject({
    firstBadVersion: DRAWN,
    reason: expect.stringContaining('the seed give'),
  });
});

it('gives no line for an event that is chained but that the rules cannot fold', () => {
  const forged = reseal(
    ID,
    BATTLE.events.slice(0, DRAWN).with(DRAWN - 1, { ...EVENTS[DRAWN - 1], type: 'Cheated' }),
  );
  const { verifier, lines } = fed(forged);
  expect(lines).toHaveLength(DRAWN - 1);
  expect(verifier.verdict()).toMatchObject({
    firstBadVersion: DRAWN,
    reason: expect.stringContaining('cannot be replayed'),
  });
});

it('passes over events that come twice, but not over another in their place', () => {
  const { verifier } = fed(EVENTS.slice(0, 5));
  expect(verifier.push(EVENTS.slice(3, 6)).map(({ envelope }) => envelope.version)).toEqual([6]);
  expect(verifier.push([{ ...EVENTS[6], version: 2 }])).toEqual([]);
  expect(verifier.verdict().firstBadVersion).toBe(7);
});

it('gives no line with content that is not the pinned one, or with no events', () => {
  const { verifier, lines } = fed(EVENTS, { content: { ...content, formatVersion: 0 } });
  expect([lines, verifier.definitions, verifier.verdict().firstBadVersion]).toEqual([[], undefined, 1]);
  expect(fed([]).verifier.verdict().reason).toBe('the log has no events');
});

it('stops a view at the end, for the whole log to be held to it', () => {
  const { verifier, lines } = fed(BATTLE.seenBy('red').events, { view: 'red' });
  expect([verifier.needsWhole, lines.length, verifier.verdict().ok]).toEqual([true, REVEALED - 1, true]);
  expect(lines.map(({ prose }) => prose)).toEqual(
    replay(duel, BATTLE.export(), { version: REVEALED - 1, view: 'red' }).log,
  );

  const shown = lines.map(({ envelope }) => envelope);
  const verdictOn = (events) => fed(EVENTS, { seen: { view: 'red', events } }).verifier.verdict();
  expect(verdictOn(shown).checks.at(-1)).toMatchObject({ name: 'seen', status: 'passed' });
  expect(verdictOn(altered(shown, [DRAWN - 1, 'data', 'teamId'], 'change')).firstBadVersion).toBe(DRAWN);
});

it('gives the state that was too large for its event to reveal', () => {
  const heavy = cardDuel(({ state }) => ({
    state: (setup) => ({ ...state(setup), load: 'x'.repeat(LIMITS.revealedState) }),
  }));
  const { lines } = fed(played(heavy, 0).events, { rulesets: new Rulesets([heavy]) });
  const { envelope, revealed } = lines.find((line) => line.revealed);
  expect([envelope.data.state, revealed.load.length]).toEqual([undefined, LIMITS.revealedState]);
});

it('checks all that needs no rules, when it lacks them', () => {
  const rulesets = new Rulesets([]);
  const { verifier, lines } = fed(EVENTS, { rulesets });
  expect(lines).toEqual(EVENTS.map((envelope) => ({ envelope })));
  expect(verifier.verdict().checks.map(({ name, status }) => `${name} ${status}`)).toEqual([
    'chain passed',
    'content passed',
    'seed passed',
    're-execution skipped',
    'signatures passed',
  ]);
  expect(fed(EVENTS, { rulesets, content: { ...content, formatVersion: 0 } }).verifier.verdict().ok).toBe(
    false,
  );
  expect(fed(altered(EVENTS, [8, 'at'], 'change'), { rulesets }).verifier.verdict().firstBadVersion).toBe(9);
});

it('does not let a whole log escape what was seen, by naming rules that are not loaded', () => {
  const shown = BATTLE.seenBy('red').events.slice(0, REVEALED - 1);
  const seenIn = (events, kept, rulesets) =>
    fed(events, { seen: { view: 'red', events: kept }, rulesets })
      .verifier.verdict()
      .checks.at(-1);
  expect(seenIn(EVENTS, shown, new Rulesets([]))).toMatchObject({ name: 'seen', status: 'skipped' });

  const whole = reseal(ID, altered(BATTLE.events, [0, 'data', 'rulesVersion'], 'change'), KEY);
  const kept = shown.map((event, index) => ({ ...event, hash: whole[index].hash }));
  expect(seenIn(whole, kept, RULESETS)).toMatchObject({ name: 'seen', status: 'failed', version: 1 });
});

it('takes no log for a view if its battle has no secrets', () => {
  const open = new Rulesets([cardDuel(() => ({ show: undefined }))]);
  const { verifier, lines } = fed(BATTLE.seenBy('red').events.slice(0, 5), { view: 'red', rulesets: open });
  expect([lines, verifier.verdict().reason]).toEqual([[], expect.stringContaining('has no secrets')]);
});
