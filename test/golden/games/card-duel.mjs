// @ts-check
import { defineRuleset, refuse, shuffle, z } from 'skald/rules';

// Each round both teams choose a card in secret. The higher rank takes the trick, and a suit counts 3 more against the
// one that it beats. Then both draw. The first to take four tricks wins.

/** Each beats the next. */
const SUITS = ['fire', 'wood', 'water'];
const DECK = SUITS.flatMap((suit) => [1, 2, 3, 4, 5, 6, 7, 8].map((rank) => `${suit}-${rank}`));
const HAND = 3;
const TRICKS_TO_WIN = 4;

/** @param {string} card */
const rankOf = (card) => Number(card.split('-')[1]);
/** @param {string} card */
const suitOf = (card) => SUITS.findIndex((suit) => card.startsWith(suit));
/** @param {string} card @param {string} other */
const strength = (card, other) =>
  rankOf(card) + ((suitOf(card) + 1) % SUITS.length === suitOf(other) ? 3 : 0);

export default defineRuleset({
  id: 'card-duel',
  teams: ['red', 'blue'],
  state: ({ teams }) => ({
    /** Empty in every view. */
    deck: /** @type {string[]} */ ([]),
    cardsLeft: DECK.length,
    /** A card that the reader has not seen is null. */
    hands: Object.fromEntries(teams.map(({ id }) => [id, /** @type {(string | null)[]} */ ([])])),
    chosen: /** @type {Record<string, string>} */ ({}),
    tricks: Object.fromEntries(teams.map(({ id }) => [id, 0])),
  }),

  events: {
    DeckShuffled: {
      data: { deck: z.array(z.string()) },
      evolve: (state, { deck }) => (state.deck = deck),
      describe: ({ deck }) => `The deck is shuffled: ${deck.join(', ')}.`,
    },
    CardDrawn: {
      data: { teamId: z.string(), card: z.string().optional() },
      evolve(state, { teamId, card = null }) {
        state.deck.shift();
        state.cardsLeft -= 1;
        state.hands[teamId].push(card);
      },
      describe: ({ teamId, card }) => `${teamId} draws ${card ?? 'a card'}.`,
    },
    CardChosen: {
      data: { teamId: z.string(), card: z.string() },
      evolve: (state, { teamId, card }) => (state.chosen[teamId] = card),
      describe: ({ teamId, card }) => `${teamId} chooses ${card}.`,
    },
    CardsShown: {
      data: { cards: z.record(z.string(), z.string()), winner: z.string().nullable() },
      evolve(state, { cards, winner }) {
        for (const [teamId, card] of Object.entries(cards)) {
          const hand = state.hands[teamId];
          hand.splice(hand.indexOf(hand.includes(card) ? card : null), 1);
        }
        state.chosen = {};
        if (winner !== null) state.tricks[winner] += 1;
      },
      describe: ({ cards, winner }) =>
        `${Object.entries(cards)
          .map(([teamId, card]) => `${teamId} shows ${card}`)
          .join(' and ')}: ${winner ?? 'nobody'} takes the trick.`,
    },
  },

  // All that is secret is decided here. A seat's state is the fold of what this lets through.
  show({ type, data }, audience) {
    if (type === 'DeckShuffled') return 'concealed';
    if (type === 'CardChosen') return data.teamId === audience ? 'whole' : 'concealed';
    if (type === 'CardDrawn') return data.teamId === audience ? 'whole' : { teamId: data.teamId };
    return 'whole';
  },

  start({ state, dice, emit, waitFor }) {
    emit('DeckShuffled', { deck: shuffle(dice, DECK) });
    waitFor(state.teams.map(({ id }) => id));
  },
  startTurn({ state, teamId, emit }) {
    while (state.hands[teamId].length < HAND && state.deck.length > 0) {
      emit('CardDrawn', { teamId, card: state.deck[0] });
    }
  },

  commands: {
    choose: {
      body: { card: z.enum(DECK) },
      check: ({ state, teamId }, { card }) =>
        !state.hands[teamId].includes(card) && refuse('not-in-hand', `${teamId} does not hold ${card}`),
      decide({ teamId, emit, done }, { card }) {
        emit('CardChosen', { teamId, card });
        done();
      },
    },
  },
  actions: ({ hands }, teamId) => hands[teamId].map((card) => ({ type: 'choose', card: card ?? '' })),

  allDecided({ state, emit, end }) {
    const [a, b] = state.teams.map(({ id }) => id);
    const { chosen, tricks } = state;
    /** @param {number} lead */
    const leader = (lead) => (lead === 0 ? null : lead > 0 ? a : b);
    emit('CardsShown', {
      cards: chosen,
      winner: leader(strength(chosen[a], chosen[b]) - strength(chosen[b], chosen[a])),
    });
    if (Math.max(tricks[a], tricks[b]) === TRICKS_TO_WIN || state.hands[a].length + state.deck.length === 0) {
      end({ winner: leader(tricks[a] - tricks[b]) });
    }
  },

  bot: ({ actions }) => actions.reduce((best, one) => (rankOf(one.card) > rankOf(best.card) ? one : best)),
});
