import { defineRuleset, diceNotationSchema, diceRollSchema, pick, refuse, rollDice, shuffle, z } from 'skald/rules';

// A game that uses all that `defineRuleset` adds. A team throws dice at another's purse, and the others may hedge in
// secret before the throw is paid. Or it calls a raffle, in which all decide at once. The last with coins wins.

const NOTATIONS = [
  ...['d6', '2d4+1', '1d8 + 1d4 - 1', 'D% − 95', '3', '1d4*2', '1d3×2', '1d2x3'],
  ...['2d6kh1', '3d4kl2', '2d8k', '4d4dl1', '3d6dh1', '1d2!', '3d2!-2'],
];

const inPlay = ({ teams }) => teams.filter(({ isOut }) => !isOut).map(({ id }) => id);

export default defineRuleset({
  id: 'wager',
  teams: { min: 2, max: 4 },
  setup: { coins: z.int().min(1).default(12) },
  teamSetup: { savings: z.int().min(0).optional() },
  content: {
    throws: {
      fields: { dice: diceNotationSchema },
      entries: NOTATIONS.map((dice, i) => ({ id: `throw-${i}`, dice })),
    },
  },
  scenarios: [
    {
      id: 'wager',
      name: 'Wager',
      setup: { teams: [{ id: 'ann', savings: 9 }, { id: 'bo', savings: 4 }, { id: 'cy', controller: 'bot' }] },
    },
  ],
  state: ({ teams, coins }) => ({
    purses: Object.fromEntries(teams.map(({ id }) => [id, coins])),
    savings: Object.fromEntries(teams.map(({ id, savings = 0 }) => [id, savings])),
    owed: null,
    hedgers: [],
  }),

  events: {
    Seated: { data: { order: z.array(z.string()) } },
    Thrown: {
      data: { teamId: z.string(), targetId: z.string(), roll: diceRollSchema },
      evolve: (state, { targetId, roll }) => (state.owed = { targetId, coins: Math.max(0, roll.total) }),
    },
    Answered: {
      data: { teamId: z.string(), hedges: z.boolean().optional() },
      evolve: (state, { teamId, hedges }) => hedges && state.hedgers.push(teamId),
    },
    Paid: {
      data: { teamId: z.string(), coins: z.int() },
      evolve(state, { teamId, coins }) {
        state.purses[teamId] -= coins;
        state.owed = null;
        state.hedgers = [];
      },
    },
    Tipped: { data: { teamId: z.string(), omen: z.int() } },
  },

  show({ type, data }, audience) {
    if (type === 'BattleStarted') {
      const teams = data.setup.teams.map((team) => (team.id === audience ? team : { ...team, savings: undefined }));
      return { setup: { ...data.setup, teams } };
    }
    if (type === 'Tipped') return data.teamId === audience ? 'whole' : 'concealed';
    if (type === 'Answered') return data.teamId === audience ? 'whole' : { teamId: data.teamId };
    return 'whole';
  },

  start({ state, dice, emit, waitFor }) {
    const order = shuffle(dice, inPlay(state));
    emit('Seated', { order });
    waitFor(order[0]);
  },
  startTurn: ({ teamId, dice, emit }) => emit('Tipped', { teamId, omen: dice.roll(1000) }),
  concede: ({ state, teamId, emit }) => emit('Paid', { teamId, coins: state.purses[teamId] }),

  commands: {
    throw: {
      body: { throwId: z.string(), targetId: z.string() },
      decide({ state, content, teamId, dice, emit, ask }, { throwId, targetId }) {
        emit('Thrown', { teamId, targetId, roll: rollDice(dice, content.throws.get(throwId).dice) });
        ask(inPlay(state).filter((id) => id !== teamId));
      },
    },
    answer: {
      body: { hedges: z.boolean().default(false) },
      check: ({ state }) => !state.waitingFor && refuse('unasked', 'there is nothing to answer'),
      decide: ({ teamId, emit, done }, { hedges }) => (emit('Answered', { teamId, hedges }), done()),
    },
    raffle: { body: {}, decide: ({ state, waitFor }) => waitFor(inPlay(state)) },
    pass: { body: {}, decide: ({ waitFor }) => waitFor() },
  },
  actions: (state, teamId, content) =>
    state.waitingFor
      ? [true, false].map((hedges) => ({ type: 'answer', hedges }))
      : [
          { type: 'pass' },
          { type: 'raffle' },
          ...inPlay(state)
            .filter((id) => id !== teamId)
            .flatMap((targetId) => [...content.throws.keys()].map((throwId) => ({ type: 'throw', throwId, targetId }))),
        ],

  allDecided({ state, dice, emit, eliminate, waitFor }) {
    const isRaffle = state.activeTeamId === null;
    const { targetId, coins } = state.owed ?? { targetId: pick(dice, inPlay(state)), coins: 2 };
    emit('Paid', { teamId: targetId, coins: Math.max(0, coins - state.hedgers.length) });
    if (state.purses[targetId] + state.savings[targetId] <= 0) eliminate(targetId);
    if (isRaffle) waitFor(pick(dice, state.teams).id);
  },
});
