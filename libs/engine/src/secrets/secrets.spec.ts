import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { checkConformance } from '../conformance/check-conformance';
import { given } from '../conformance/given';
import { Seed } from '../dice/seed';
import { replay, verify } from '../local/exports';
import { startBattle } from '../local/local-battle';
import { simulate } from '../local/simulate';
import { hashOfEnvelope } from '../log/chain';
import { SigningKey } from '../log/signature';
import { LIMITS, refuse } from '../rules';
import { cardDuel, CARDS, reseal } from '../testing';

const duel = cardDuel();
const SAME = { seed: 'table', battleId: '00000000-0000-4000-8000-000000000000', now: () => new Date(0) };
const KEY = new SigningKey(new Uint8Array(32));

/** Blue chooses first, and the card at this place of its hand. */
function begun(place = 0, game = duel) {
  const battle = startBattle(game, SAME);
  const [chosen] = battle.send(battle.actions('blue')[place]);
  return { battle, chosen };
}

function finished(battle) {
  while (!battle.state.closed) battle.send({ type: 'auto' });
  return battle;
}

describe('an audience is shown each event', () => {
  const { battle, chosen } = begun();
  const shown = (view: string, { version }) => battle.seenBy(view).events[version - 1];

  it('whole, as it is stored', () => {
    expect(shown('blue', chosen)).toEqual(chosen);
    expect(chosen).toMatchObject({ salt: expect.any(String), command: { body: { type: 'choose' } } });
  });

  it('in part, with no salt', () => {
    const drawn = battle.events.find(({ type, data }) => type === 'CardDrawn' && data.teamId === 'blue');
    const { salt, ...unsalted } = drawn;
    expect(shown('red', drawn)).toEqual({ ...unsalted, redacted: true, data: { teamId: 'blue' } });
  });

  it('or concealed', () => {
    const { battleId, version, at, prevHash, hash } = chosen;
    for (const view of ['red', 'spectators']) {
      expect(shown(view, chosen)).toEqual({
        battleId,
        version,
        type: 'Concealed',
        data: {},
        at,
        prevHash,
        hash,
      });
    }
  });

  it("and another's command never, even with an event that is whole", () => {
    const open = begun(
      0,
      cardDuel(() => ({ show: () => 'whole' })),
    );
    const { command, salt, ...rest } = open.chosen;
    expect(open.battle.seenBy('red').events[rest.version - 1]).toEqual({ ...rest, redacted: true });
  });

  it('the same for ever, though its state is the truth once that is revealed', () => {
    const { battle: played } = begun();
    const before = played.seenBy('red');
    expect(before.state).toMatchObject({ deck: [], chosen: {}, hands: { blue: [null, null, null] } });
    const after = finished(played).seenBy('red');
    expect(after.events.slice(0, before.events.length)).toEqual(before.events);
    expect(after.events.slice(-3).map(({ type }) => type)).toEqual([
      'StateRevealed',
      'BattleEnded',
      'BattleClosed',
    ]);
    expect(after.state).toEqual(played.state);
    expect(replay(duel, played.export(), { version: before.events.length, view: 'red' }).state).toEqual(
      before.state,
    );
  });
});

describe("a concealed envelope's hash", () => {
  const { battle, chosen } = begun();
  const concealed = battle.seenBy('red').events[chosen.version - 1];
  /** All else about the envelope is taken as known. */
  const search = (salts: (string | undefined)[]) =>
    CARDS.filter((card) =>
      salts.some((salt) => {
        const command = { sender: 'operator', body: { type: 'choose', teamId: 'blue', card } };
        const guess = {
          ...concealed,
          type: 'CardChosen',
          data: { teamId: 'blue', card },
          command,
          ...(salt && { salt }),
        };
        return hashOfEnvelope(guess) === concealed.hash;
      }),
    );

  it('fits no card, with no salt or with any that the seat has seen', () => {
    const salts = battle.seenBy('red').events.flatMap(({ salt }) => salt ?? []);
    expect(salts.length).toBeGreaterThan(3);
    expect(search([undefined, ...salts])).toEqual([]);
  });

  it('fits the one that was chosen, given the salt', () => {
    expect(search([chosen.salt])).toEqual([chosen.data.card]);
  });

  it('has the salt that the docs specify', () => {
    const mac = createHmac('sha256', Seed.fromText(SAME.seed).reveal()).update(`salt:${chosen.version}`);
    expect(chosen.salt).toBe(mac.digest('hex').slice(0, 32));
  });
});

describe('verification', () => {
  const { battle, chosen } = begun();
  const seen = battle.seenBy('red');
  const file = finished(battle).export();
  const verdict = (kept, whole = file) => verify(duel, whole, { seen: kept });
  const withEvent = (version: number, change: object) => ({
    ...seen,
    events: seen.events.map((event) => (event.version === version ? { ...event, ...change } : event)),
  });

  it('passes what each audience was shown, in any order and however often', () => {
    expect(file.formatVersion).toBe(2);
    for (const view of ['red', 'blue', 'spectators']) {
      const { events } = battle.seenBy(view);
      expect(verdict({ view, events: [...events.toReversed(), ...events] }).checks.at(-1)).toMatchObject({
        name: 'seen',
        status: 'passed',
      });
    }
  });

  it('catches a hidden card that was changed after its hash was seen, in a log that is otherwise sound', () => {
    const rigged = finished(begun(1).battle).export();
    expect(verify(duel, rigged).ok).toBe(true);
    expect(verdict(seen, rigged)).toMatchObject({
      ok: false,
      firstBadVersion: chosen.version,
      reason: `event ${chosen.version} was changed after red saw its hash`,
    });
  });

  it.each([
    ['a false card', 4, { data: { teamId: 'red', card: 'no-such' } }, 'data.card'],
    ['a false part', 7, { data: { teamId: 'red' } }, 'data.teamId'],
    ['less than its due', 4, { type: 'Concealed', data: {} }, 'data.card'],
    ['more than its due', 7, { data: file.events[6].data }, 'data.card'],
  ])('catches a seat that was shown %s', (_, version, change, field) => {
    expect(verdict(withEvent(version, change))).toMatchObject({
      ok: false,
      firstBadVersion: version,
      reason: expect.stringContaining(field),
    });
  });

  it('catches a log that is shorter than what was seen', () => {
    const version = file.events.length + 1;
    expect(verdict(withEvent(2, { version }))).toMatchObject({ ok: false, firstBadVersion: version });
  });

  it.each([
    [{ ...seen, view: 'rde' }, 'no team "rde" (did you mean "red"?)'],
    [withEvent(2, { battleId: 'another' }), 'is of battle another'],
    [{ view: 'red', events: [] }, 'nothing to check'],
  ])('blames no version for a slip of its own user: %#', (kept, reason) => {
    expect(verdict(kept)).toEqual(expect.not.objectContaining({ firstBadVersion: expect.anything() }));
    expect(verdict(kept)).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
  });

  it.each([undefined, '0'.repeat(32)])('fails a log whose salt is %s', (salt) => {
    const events = reseal(
      SAME.battleId,
      file.events.map((event) => (event.version === 5 ? { ...event, salt } : event)),
      KEY,
    );
    expect(verify(duel, { ...file, events })).toMatchObject({
      firstBadVersion: 5,
      reason: expect.stringContaining('salt'),
    });
  });

  it('fails a revealed state that is false, and passes one from before the state had a new field', () => {
    const { version, data } = file.events.at(-3);
    const events = reseal(
      SAME.battleId,
      file.events.with(-3, { ...file.events.at(-3), data: { state: { ...data.state, cardsLeft: 99 } } }),
      KEY,
    );
    expect(verify(duel, { ...file, events })).toMatchObject({
      firstBadVersion: version,
      reason: expect.stringContaining('has 99 as its data.state.cardsLeft'),
    });

    for (const empty of [{}, { state: {} }]) {
      const emptied = reseal(
        SAME.battleId,
        file.events.with(-3, { ...file.events.at(-3), data: empty }),
        KEY,
      );
      expect(verify(duel, { ...file, events: emptied }).firstBadVersion).toBe(version);
    }

    const later = cardDuel(({ state }) => ({ state: (setup) => ({ ...state(setup), added: 1 }) }));
    expect(verify(later, file, { seen: battle.seenBy('red') }).ok).toBe(true);
    expect(replay(later, file).state.added).toBe(1);
  });

  describe("of a seat's export", () => {
    const own = { ...file, view: 'red', events: seen.events };

    it('checks the links and the whole envelopes, and replays it', () => {
      expect(verify(duel, own).checks.map(({ status }) => status)).toEqual([
        'passed',
        'passed',
        'skipped',
        'skipped',
        'skipped',
      ]);
      expect(replay(duel, own).state).toEqual(seen.state);
      expect(verify(duel, { ...own, events: withEvent(4, { data: {} }).events }).firstBadVersion).toBe(4);
      expect(
        verify(duel, { ...own, events: withEvent(7, { hash: '0'.repeat(64) }).events }).firstBadVersion,
      ).toBe(8);
    });

    it('takes no ending that is marked as partial, and no key vouches for it', () => {
      const forged = file.events.map((event) => ({ ...event, redacted: true }));
      expect(verify(duel, { ...own, events: forged })).toMatchObject({
        ok: false,
        firstBadVersion: forged.length - 2,
      });
      const vouched = { ...own, receipt: KEY.receipt(seen.events.at(-1)) };
      expect(verify(duel, vouched)).toMatchObject({ ok: true, signerChecked: false });
      expect(verify(duel, vouched, { trustedKeys: [KEY.keyId] }).reason).toContain('no key can vouch');
    });

    it('never passes for the whole log', () => {
      expect(verify(duel, { ...file, events: seen.events }).reason).toContain('event 1 is not whole');
      expect(verify(duel, { ...own, events: battle.seenBy('red').events }).reason).toContain(
        'ask for its whole export',
      );
      expect(verdict(seen, own).reason).toContain('checked against the whole log');
    });
  });
});

describe("a team's own state", () => {
  it('is all that `check`, `actions` and the bot are given', () => {
    const decks = new Set();
    const noting = (state) => void decks.add(state.deck.length);
    const watched = cardDuel(({ commands: { choose }, actions, bot }) => ({
      commands: {
        choose: {
          ...choose,
          check: (situation, body) => noting(situation.state) ?? choose.check(situation, body),
        },
      },
      actions: (state, teamId) => noting(state) ?? actions(state, teamId),
      bot: (situation) => noting(situation.state) ?? bot(situation),
    }));
    finished(begun(0, watched).battle);
    expect([...decks]).toEqual([0]);
  });

  it('serves the default bot too', () => {
    expect(
      simulate(
        cardDuel(() => ({ bot: undefined })),
        { runs: 20, seed: 'chance' },
      ).teams.map(({ wins }) => wins > 0),
    ).toEqual([true, true]);
  });

  it('can be asked for in a scene', () => {
    const scene = given(duel);
    const [card] = scene.state.hands.red;
    const played = scene.when({ type: 'choose', teamId: 'red', card });
    expect(['red', 'blue'].map((teamId) => played.stateSeenBy(teamId).chosen)).toEqual([{ red: card }, {}]);
  });
});

it('shows a set-up in part', () => {
  const game = cardDuel(({ show }) => ({
    teamSetup: { charm: z.string().optional() },
    show: (event, audience) =>
      event.type === 'BattleStarted'
        ? {
            setup: {
              teams: event.data.setup.teams.map(({ charm, ...team }) =>
                team.id === audience ? { ...team, charm } : team,
              ),
            },
          }
        : show(event, audience),
  }));
  const battle = startBattle(game, {
    setup: {
      teams: [
        { id: 'red', charm: 'clover' },
        { id: 'blue', charm: 'horseshoe' },
      ],
    },
  });
  const [first] = battle.seenBy('red').events;
  expect(first.data).toMatchObject({ ruleset: 'card-duel', setup: { teams: [{ charm: 'clover' }, {}] } });
  expect(JSON.stringify(first)).not.toContain('horseshoe');
});

it('ends a battle whose state is too large to reveal', () => {
  const heavy = cardDuel(({ state }) => ({
    state: (setup) => ({ ...state(setup), load: 'x'.repeat(LIMITS.revealedState) }),
  }));
  const battle = startBattle(heavy);
  expect(battle.send({ type: 'abort' })[0]).toMatchObject({
    type: 'StateRevealed',
    data: expect.not.objectContaining({ state: expect.anything() }),
  });
  expect(verify(heavy, battle.export()).ok).toBe(true);
});

it.each([undefined, true, 'hidden', []])(
  'takes a `show` that gives %j for a fault, and does not guess',
  (answer) => {
    const game = cardDuel(({ show }) => ({
      show: (event, audience) => (event.type === 'CardDrawn' ? answer : show(event, audience)),
    }));
    expect(() => startBattle(game)).toThrow(
      "show must give 'whole', 'concealed' or a part of the data, and for CardDrawn",
    );
  },
);

it.each([
  ['changes the state', (_, state) => (state.deck.reverse(), 'whole'), 'show changed state.deck'],
  ['gives a part that is not of the event', () => ({ teamId: 5 }), 'in CardDrawn, teamId'],
])('holds a `show` that %s to the laws', (_, drawn, message) => {
  const game = cardDuel(({ show }) => ({
    show: (event, audience, state) =>
      event.type === 'CardDrawn' ? drawn(event, state) : show(event, audience),
  }));
  expect(() => startBattle(game)).toThrow(message);
});

it.each(['all', 'spectators'])('refuses a team called %s', (id) => {
  expect(() => startBattle(duel, { setup: { teams: [{ id }, { id: 'blue' }] } })).toThrow(
    `no team can be called "${id}"`,
  );
});

describe('conformance', () => {
  const showing = (type: string, shown) =>
    cardDuel(({ show }) => ({
      show: (event, audience) => (event.type === type ? shown(event, audience) : show(event, audience)),
    }));
  const deciding = (decide) => ({
    ...duel,
    decide: (resolution, command) => decide(resolution, command) ?? duel.decide(resolution, command),
  });

  it('passes the example', () => {
    expect(() => checkConformance(duel)).not.toThrow();
  });

  it.each([
    [
      'events that do not fold',
      showing('CardDrawn', () => ({ teamId: 'nobody' })),
      /the evolve of CardDrawn threw/,
    ],
    [
      'a part that its schema does not allow',
      {
        ...duel,
        show: (event, audience, state) =>
          event.type === 'CardChosen' ? { teamId: event.data.teamId } : duel.show(event, audience, state),
      },
      /CardChosen, as shown to red: .*card/,
    ],
    [
      'a listed action that the truth refuses',
      deciding(({ state }) =>
        state.deck.length > 0 && state.round > 1
          ? refuse('unlucky', 'the next card is against you')
          : undefined,
      ),
      /was refused: the next card/,
    ],
    [
      'a refusal that tells a secret',
      deciding(({ state }, { card, teamId }) =>
        card && !state.hands[teamId].includes(card)
          ? refuse('not-in-hand', `${state.deck.length} are left`)
          : undefined,
      ),
      /refused for what its sender cannot know/,
    ],
    [
      'a turn that is kept secret',
      {
        ...duel,
        show: (event, audience, state) =>
          event.type === 'TeamDecided' ? 'concealed' : duel.show(event, audience, state),
      },
      /whose turn it is must be no secret/,
    ],
  ])('fails %s', (_, game, message) => {
    expect(() => checkConformance(game)).toThrow(message);
  });
});
