import { defineRuleset, refuse, shuffle, z } from '../entries/rules';

/** A small game for the tests of `defineRuleset`. `changes` replace parts of its definition. */
export function cardsWith(changes: object = {}) {
  return defineRuleset({
    id: 'cards',
    teams: { min: 2, max: 3 },
    setup: { goal: z.int().default(10) },
    content: {
      cards: {
        fields: { worth: z.int() },
        entries: [1, 2, 3].map((worth) => ({ id: `card-${worth}`, worth })),
      },
    },
    state: ({ teams, goal }) => ({
      goal,
      deck: [],
      scores: Object.fromEntries(teams.map(({ id }) => [id, 0])),
    }),
    events: {
      Shuffled: { data: { deck: z.array(z.string()) }, evolve: (state, { deck }) => (state.deck = deck) },
      Drew: { data: { left: z.array(z.string()) }, evolve: (state) => state.deck.pop() },
      Scored: {
        data: { teamId: z.string(), points: z.number(), note: z.any().optional() },
        evolve: (state, { teamId, points }) => (state.scores[teamId] += points),
      },
    },
    start: ({ content, dice, emit }) => emit('Shuffled', { deck: shuffle(dice, [...content.cards.keys()]) }),
    commands: {
      draw: {
        body: {},
        check: ({ state }) => state.deck.length === 0 && refuse('no-cards', 'the deck is empty'),
        decide({ state, content, teamId, emit }) {
          emit('Scored', { teamId, points: content.cards.get(state.deck.at(-1)).worth });
          emit('Drew', { left: state.deck });
        },
      },
      roll: {
        body: { sides: z.int().default(2) },
        decide({ state, teamId, dice, emit, end, waitFor }, { sides }) {
          emit('Scored', { teamId, points: dice.roll(sides) + dice.roll(sides) });
          if (state.scores[teamId] >= state.goal) end({ winner: teamId });
          else waitFor();
        },
      },
    },
    actions: () => [{ type: 'draw' }, { type: 'roll' }],
    bot: { playouts: 5 },
    ...changes,
  });
}

/** The same game with one command, `play`, which does this. */
export function cardsThat(decide: (play: ReturnType<typeof JSON.parse>) => unknown, changes: object = {}) {
  return cardsWith({
    commands: { play: { body: {}, decide } },
    actions: () => [{ type: 'play' }],
    ...changes,
  });
}
