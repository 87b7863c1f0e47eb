import { replay, startBattle, verify } from '../entries/engine';
import { refuse, z } from '../entries/rules';
import { given } from '../entries/testing';
import { cardsThat, cardsWith } from '../testing/cards';

const cards = cardsWith();
const THREE = { teams: ['a', 'b', 'c'].map((id) => ({ id })) };
const LOW = { d2: [1, 1] };

describe('turns', () => {
  it('go round the teams, and a command that starts no other leaves the turn running', () => {
    given(cards, { setup: THREE })
      .when({ type: 'draw' })
      .thenState({ activeTeamId: 'a', turn: 1, round: 1 })
      .when({ type: 'roll' }, LOW)
      .when({ type: 'roll' }, LOW)
      .thenState({ activeTeamId: 'c', turn: 3, round: 1 })
      .when({ type: 'roll' }, LOW)
      .thenState({ activeTeamId: 'a', turn: 4, round: 2 });
  });

  it('start with whoever `start` waits for', () => {
    expect(given(cardsWith({ start: ({ waitFor }) => waitFor('team-2') })).state.activeTeamId).toBe('team-2');
  });

  it('each begin with `startTurn`, the first too', () => {
    given(cardsWith({ startTurn: ({ teamId, emit }) => emit('Scored', { teamId, points: 5 }) }))
      .when({ type: 'roll' }, LOW)
      .thenState({ scores: { 'team-1': 7, 'team-2': 5 } });
  });

  it('may each be passed on by `startTurn`, up to the last round', () => {
    const { state } = given(cardsWith({ startTurn: ({ waitFor }) => waitFor() }), { setup: THREE });
    expect(state).toMatchObject({ status: 'ended', winner: null, turn: 3000 });
  });

  it('end in a draw after the last round', () => {
    given(
      cardsThat(({ waitFor, teamId }) => waitFor(teamId)),
      { state: { round: 1000 } },
    )
      .when({ type: 'play' })
      .then({ type: 'BattleEnded', data: { winner: null, reason: 'round-limit' } }, { type: 'BattleClosed' });
  });
});

describe('what is legal', () => {
  it.each([
    [{ type: 'draw', teamId: 'team-2' }, 'not-your-turn'],
    [{ type: 'draw', teamId: 'team-9' }, 'unknown-team'],
    [{ type: 'draw' }, 'no-cards'],
    [{ type: 'roll', sides: 100 }, 'illegal-command'],
    [{ type: 'roll', side: 2 }, 'invalid-request'],
  ])('is not %j', (command, code) => {
    given(cards, { state: { deck: [] } })
      .when(command)
      .thenRefused(code);
  });

  it('is listed with its defaults and its team, without what its check refuses', () => {
    const { state } = given(cards, { state: { deck: [] } });
    expect(cards.actions(state, {}).actions).toEqual([
      { type: 'roll', sides: 2, teamId: 'team-1' },
      { type: 'concede', teamId: 'team-1' },
      { type: 'concede', teamId: 'team-2' },
    ]);
  });

  it.each([true, 'the deck is empty'])('is not settled by a check that returns %j', (verdict) => {
    const game = cardsWith({
      commands: { draw: { body: {}, check: () => verdict, decide: () => undefined } },
    });
    expect(() => given(game).when({ type: 'draw' })).toThrow(
      'the check of draw threw TypeError: it must return refuse(code, detail) or nothing',
    );
  });

  it.each([
    [{ teams: [{ id: 'a' }] }, /at least 2/],
    [{ teams: [{ id: 'a' }, { id: 'a' }] }, /different ids/],
    [{ teams: [{ id: 'a' }, { id: '__proto__' }] }, /cannot be the id/],
    [{ goal: 0 }, /refused: no goal/],
  ])('is not the set-up %j', (setup, message) => {
    const game = cardsWith({ checkSetup: ({ goal }) => goal === 0 && refuse('no-goal', 'no goal') });
    expect(() => startBattle(game, { setup })).toThrow(message);
  });
});

describe('a team that is out', () => {
  const concede = (teamId: string) => ({ type: 'concede', teamId });
  const ended = (winner: string | null, reason: string) => ({
    type: 'BattleEnded',
    data: { winner, reason },
  });

  it('has no more turns once it concedes, and the last that is left wins', () => {
    const withoutA = given(cards, { setup: THREE }).when(concede('a')).thenState({ activeTeamId: 'b' });
    withoutA.when(concede('a')).thenRefused('illegal-command');
    withoutA
      .when({ type: 'roll' }, LOW)
      .when({ type: 'roll' }, LOW)
      .thenState({ activeTeamId: 'b', round: 2 })
      .when(concede('c'))
      .then(ended('b', 'conceded'));
  });

  it.each([
    [['b'], { activeTeamId: 'c', status: 'active' }],
    [['b', 'c', 'b'], { winner: 'a' }],
    [['a', 'b', 'c'], { winner: null }],
  ])('may be eliminated by a rule: %j', (teamIds, state) => {
    const game = cardsThat(({ eliminate, waitFor }) => (teamIds.forEach(eliminate), waitFor('b')));
    given(game, { setup: THREE }).when({ type: 'play' }).thenState(state);
  });

  it('passes the turn on, though it went out as the turn started', () => {
    const startTurn = ({ teamId, eliminate }) => teamId === 'b' && eliminate(teamId);
    given(cardsWith({ startTurn }), { setup: THREE })
      .when({ type: 'roll' }, LOW)
      .thenState({ activeTeamId: 'c' });
  });

  it('cannot have conceded where that is forbidden, and meets what the game says where it is not', () => {
    given(cardsWith({ concede: false }), { setup: THREE })
      .when(concede('b'))
      .thenRefused('illegal-command');
    given(cardsWith({ concede: ({ teamId, emit }) => emit('Scored', { teamId, points: -1 }) }), {
      setup: THREE,
    })
      .when(concede('b'))
      .thenState({ activeTeamId: 'a', scores: { b: -1 } });
  });
});

describe('events', () => {
  it('share nothing with the state, in either direction', () => {
    const game = cardsThat(
      ({ state, emit }) => (emit('Shuffled', { deck: ['a', 'b'] }), emit('Drew', { left: state.deck })),
    );
    given(game)
      .when({ type: 'play' })
      .then({ type: 'Shuffled', data: { deck: ['a', 'b'] } }, { type: 'Drew', data: { left: ['a', 'b'] } })
      .thenState({ deck: ['a'] });
  });

  it('reach `evolve` the same when they are new as when they come from the log', () => {
    const Told = { data: { note: z.any() }, evolve: (state, { note }) => (state.deck = Object.keys(note)) };
    const game = cardsThat(({ emit }) => emit('Told', { note: { b: 1, gone: undefined, a: 2 } }), {
      events: { Told },
      start: undefined,
    });
    given(game)
      .when({ type: 'play' })
      .thenState({ deck: ['a', 'b'] });
  });

  it('have plain prose, and statistics, by default', () => {
    const battle = startBattle(
      cardsThat(({ emit, teamId }) => emit('Scored', { teamId, points: 2, note: [1] })),
    );
    battle.send({ type: 'play' });
    expect(battle.log.slice(-2)).toEqual([
      'It is the turn of team-1, in round 1.',
      'Scored: note [1], points 2, teamId team-1.',
    ]);
  });

  it('start from a state of their own in each battle, though `state` returns a constant', () => {
    const constant = { deck: [], scores: { 'team-1': 0 } };
    const game = cardsThat(({ emit, teamId }) => emit('Scored', { teamId, points: 1 }), {
      state: () => constant,
    });
    startBattle(game).send({ type: 'play' });
    expect(startBattle(game).state.scores).toEqual({ 'team-1': 0 });
  });
});

describe('what `evolve` leaves in the state', () => {
  const gameWith = (Reset: (state) => unknown, decide) =>
    cardsThat(decide, {
      start: undefined,
      events: {
        Reset: { data: {}, evolve: Reset },
        Counted: { data: {}, evolve: (state) => state.piles[0].cards.push(Object.keys(state.scores).length) },
      },
      state: () => ({ piles: [{ cards: [] }], scores: { a: 1, b: 2 } }),
    });
  const resetThenCount = ({ emit }) => (emit('Reset', {}), emit('Counted', {}));
  const pilesAfterPlay = (game) => given(game).when({ type: 'play' }).state.piles;

  it('is its own, though it was a constant', () => {
    const empty = { cards: [] };
    const game = gameWith((state) => (state.piles = [empty, empty]), resetThenCount);
    expect(pilesAfterPlay(game)).toEqual([{ cards: [2] }, { cards: [] }]);
    expect(empty).toEqual({ cards: [] });
  });

  it('has no field that is undefined, as after a restart', () => {
    const game = gameWith((state) => (state.scores.a = undefined), resetThenCount);
    expect(pilesAfterPlay(game)).toEqual([{ cards: [1] }]);
  });

  it('is still what a rule was holding, though it has moved', () => {
    let held;
    const game = gameWith(
      (state) => (state.piles = [...state.piles]),
      (play) => (([held] = play.state.piles), resetThenCount(play)),
    );
    pilesAfterPlay(game);
    expect(held).toEqual({ cards: [2] });
  });
});

it('statistics that are not JSON break the law', () => {
  const game = cardsWith({ statistics: () => ({ mean: { red: 0 / 0 } }) });
  expect(() => game.statistics().report(given(game).state)).toThrow('statistics put NaN at totals.mean.red');
});

it('a ruleset may be the instance of a class', () => {
  class Base {
    readonly #rules = cards;
    decide(...given) {
      return this.#rules.decide(...given);
    }
  }
  const { decide, ...others } = cards;
  const battle = startBattle(Object.assign(new (class extends Base {})(), others));
  expect(battle.send({ type: 'draw' })).toHaveLength(2);
});

describe('the laws', () => {
  const scored =
    (more: object) =>
    ({ emit }) =>
      emit('Scored', { teamId: 'team-1', points: 1, ...more });
  const circle: Record<string, unknown> = {};
  circle.self = circle;

  it.each<[string, string, Parameters<typeof cardsThat>[0]]>([
    ['plain JSON only', 'Scored put NaN at data.points', scored({ points: NaN })],
    ['plain JSON only', 'a Date at data.note[0]', scored({ note: [new Date()] })],
    ['plain JSON only', 'undefined at data.note[0]', scored({ note: [undefined] })],
    ['plain JSON only', 'a function at data.note', scored({ note: () => 1 })],
    ['plain JSON only', 'holds itself', scored({ note: circle })],
    ['plain JSON only', 'NaN at state.scores.nobody', scored({ teamId: 'nobody' })],
    ['no event but those declared', 'in Scored, point is not a known field', scored({ point: 1 })],
    ['no event but those declared', 'did you mean "Scored"', ({ emit }) => emit('Scord', {})],
    [
      'only evolve changes the state',
      'play changed state.goal',
      ({ state, waitFor }) => (state.goal++, waitFor()),
    ],
    ['only evolve changes the state', 'state.deck', ({ state, waitFor }) => (waitFor(), state.deck.pop())],
    ['rules do not throw', 'read only', ({ content }) => (content.cards.get('card-1').worth = 9)],
    ['no command without an event', 'play', () => undefined],
    ['no refusal after a roll or an event', 'late', ({ dice }) => (dice.roll(6), refuse('late', ''))],
    ['no roll after the end', 'play', ({ end, dice }) => (end(), dice.roll(6))],
    ['no event after the close', 'emitted TurnStarted', ({ end, waitFor }) => (end(), waitFor())],
    ['rules do not throw', '"nobody", which is not a team', ({ end }) => end({ winner: 'nobody' })],
    ['rules do not throw', 'end takes { winner, reason }', ({ end, teamId }) => end(teamId)],
    ['rules do not throw', 'winnerId is not a known field', ({ end, teamId }) => end({ winnerId: teamId })],
    ['rules do not throw', 'reason must be a string', ({ end }) => end({ reason: null })],
    [
      'rules do not throw',
      'the refusal early, which it should return',
      () => {
        throw refuse('early', '');
      },
    ],
    ['rules do not wait', 'returned a promise', () => Promise.reject(new Error('unheard'))],
    [
      'the budget of rolls',
      '1000000',
      ({ dice }) => {
        for (;;) dice.roll(6);
      },
    ],
    [
      'no roll after the end',
      'play',
      ({ end, dice }) => {
        try {
          end();
          dice.roll(6);
        } catch {
          // A rule cannot get round a law this way.
        }
      },
    ],
  ])('hold %s: %s', (law, particulars, decide) => {
    const battle = startBattle(cardsThat(decide));
    const [{ state }, events] = [battle, battle.events.length];

    expect(() => battle.send({ type: 'play' })).toThrow(
      expect.objectContaining({
        name: 'BrokenLaw',
        rulesetId: 'cards',
        law,
        message: expect.stringContaining(particulars),
      }),
    );
    expect([battle.state, battle.events.length]).toEqual([state, events]);
  });

  it.each([
    ['state', { state: () => ({ seen: new Set() }) }, 'a Set at state.seen'],
    ['state', { state: () => ({ turn: 'x' }) }, 'Skald keeps state.turn itself'],
    ['actions', { actions: () => [{ type: 'roll', sides: 'six' }] }, 'whose sides must be a number'],
    ['actions', { actions: () => undefined }, 'must return a list'],
    ['actions', { actions: (state) => (state.goal++, [{ type: 'roll' }]) }, 'changed state.goal'],
    [
      'evolve',
      { events: { Shuffled: { data: { deck: z.any() }, evolve: (state) => ({ ...state }) } } },
      'in place',
    ],
    [
      'evolve that keeps one object twice',
      {
        events: {
          Shuffled: { data: { deck: z.any() }, evolve: (state) => (state.deck = [state.scores]) },
        },
      },
      'the evolve of Shuffled put one object in two places, such as state.scores',
    ],
    ...[
      (state) => (state.activeTeamId = 'team-2'),
      (state) => (state.teams[0].isOut = true),
      (state) => (state.winner = 'team-1'),
    ].map((evolve) => [
      "evolve that writes to Skald's fields",
      { events: { Shuffled: { data: { deck: z.any() }, evolve } } },
      'itself; decide has waitFor',
    ]),
    [
      'evolve that keeps a Set',
      { events: { Shuffled: { data: { deck: z.any() }, evolve: (state) => (state.deck = [new Set()]) } } },
      'a Set at state.deck[0]',
    ],
    [
      'event with an inner field that is not declared',
      {
        events: { Told: { data: { at: z.object({ x: z.int() }) } } },
        start: ({ emit }) => emit('Told', { at: { x: 1, y: 2 } }),
      },
      'in Told, at.y is not a known field',
    ],
    ['actions', { actions: () => [] }, 'actions lists nothing that team-1 can do'],
    ['bot', { bot: () => ({ type: 'roll', sides: 9 }) }, 'no illegal command from the bot'],
  ])('reach a faulty %s', (_, changes, message) => {
    expect(() => startBattle(cardsWith(changes)).send({ type: 'auto' })).toThrow(
      expect.objectContaining({ name: 'BrokenLaw', message: expect.stringContaining(message) }),
    );
  });
});

it.each([
  [{ id: 'My Game' }, 'id must be up to 64 lower-case letters'],
  [{ content: { cards: { fields: {}, entries: [{ id: 'fireBall' }] } } }, 'must be in lower case'],
  [{ action: () => [] }, 'action is not a known field'],
  [{ events: { scored: { data: {} } } }, 'events.scored must be letters in PascalCase'],
  [{ events: { BattleEnded: { data: {} } } }, 'is a name that Skald uses itself'],
  [{ events: { Scored: { data: z.object({}) } } }, 'without z.object() around them'],
  [{ events: { Scored: { data: { points: Number } } } }, 'must be a zod schema'],
  [
    { commands: { hit: { body: { teamId: z.string() }, decide: () => 0 } } },
    'commands.hit.body.teamId is a name',
  ],
])('a definition with %p is refused as it is made', (changes, message) => {
  expect(() => cardsWith(changes)).toThrow(message);
});

describe('odds', () => {
  it('are exact, with the ways that cause the same events gathered', () => {
    const { state } = given(cards);
    const { outcomes } = cards.odds(state, {}, { type: 'roll', sides: 2 });
    expect(outcomes.map(({ chance, events }) => [events[0].data.points, chance])).toEqual([
      [2, 0.25],
      [3, 0.5],
      [4, 0.25],
    ]);
    expect(state).toEqual(given(cards).state);
  });

  it('are refused for an illegal command, and for dice that have no end', () => {
    const exploding = cardsThat(({ dice, waitFor }) => {
      while (dice.roll(6) === 1);
      waitFor();
    });
    const { state } = given(cards);
    expect(cards.odds(state, {}, { type: 'roll', sides: 9 })).toMatchObject({ code: 'illegal-command' });
    expect(exploding.odds(state, {}, { type: 'play' })).toMatchObject({ code: 'odds-too-large' });
  });
});

describe('the default bot', () => {
  /** Each bet wins on so many faces of a d10, and otherwise loses. */
  const betting = cardsWith({
    bot: undefined,
    commands: {
      bet: {
        body: { faces: z.int() },
        decide: ({ dice, end }, { faces }) => end({ winner: dice.roll(10) <= faces ? 'team-1' : 'team-2' }),
      },
    },
    actions: () => [2, 8, 5].map((faces) => ({ type: 'bet', faces })),
  });

  it("takes the best chance, and cannot see the battle's dice", () => {
    const played = Array.from({ length: 20 }, (_, seed) =>
      startBattle(betting, { seed: String(seed) }).send({ type: 'auto' }),
    );
    expect(new Set(played.map(([first]) => first.command.body.faces))).toEqual(new Set([8]));
    expect(new Set(played.map(([first]) => first.data.winner))).toEqual(new Set(['team-1', 'team-2']));
  });

  it('ends a turn that loses, though a free move would put that off for ever', () => {
    const doomed = cardsWith({
      bot: { playouts: 20 },
      commands: {
        dawdle: { body: {}, decide: ({ emit, teamId }) => emit('Scored', { teamId, points: 1 }) },
        lose: { body: {}, decide: ({ end }) => end({ winner: 'team-2' }) },
      },
      actions: () => [{ type: 'dawdle' }, { type: 'lose' }],
    });
    const battle = startBattle(doomed);
    battle.send({ type: 'auto' });
    expect(battle.state).toMatchObject({ winner: 'team-2', scores: { 'team-1': 30 } });
  });

  it('wins now, though it could put winning off for ever', () => {
    const dawdling = cardsWith({
      bot: undefined,
      commands: {
        dawdle: { body: {}, decide: ({ emit, teamId }) => emit('Scored', { teamId, points: 0 }) },
        win: { body: {}, decide: ({ end, teamId }) => end({ winner: teamId }) },
      },
      actions: () => [{ type: 'dawdle' }, { type: 'win' }],
    });
    expect(startBattle(dawdling).send({ type: 'auto' })[0].command.body.type).toBe('win');
  });
});

it('a battle with changed content and a bot verifies, and replays at any version', () => {
  const content = { 'cards.json': { cards: [{ id: 'card-1', worth: 4 }] } };
  const battle = startBattle(cards, {
    content,
    seed: 'a',
    setup: { teams: [{ id: 'a' }, { id: 'b', controller: 'bot' }] },
  });
  for (let drawn = 0; drawn < 3; drawn++) battle.send({ type: 'draw' });
  const [{ state }, version] = [battle, battle.events.length];
  expect(verify(cards, battle.export())).toMatchObject({ ok: true });
  while (battle.state.status === 'active') battle.send({ type: 'roll' });

  expect(state.scores).toEqual({ a: 9, b: 0 });
  expect(verify(cards, JSON.stringify(battle.export())).checks.map(({ status }) => status)).toEqual(
    Array(5).fill('passed'),
  );
  expect(replay(cards, battle.export(), { version })).toEqual({
    version,
    state,
    log: battle.log.slice(0, version),
  });
  expect(verify(cardsWith({ start: undefined }), battle.export())).toMatchObject({
    ok: false,
    firstBadVersion: 2,
  });
  expect(() => verify(cards, '{}')).toThrow('not a Skald export');
  expect(() =>
    startBattle(cards, { content: { 'cards.json': { cards: [{ id: 'x', worth: 1, wroth: 2 }] } } }),
  ).toThrow('wroth');
});
