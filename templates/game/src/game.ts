import { defineRuleset, diceNotationSchema, diceRollSchema, refuse, rollDice, z } from 'skald/rules';

/** Two fighters trade blows until one falls. Each has one potion. */
export default defineRuleset({
  id: 'my-game',
  teams: ['red', 'blue'],
  setup: { health: z.int().min(1).max(1000).default(20) },

  // Tables that a designer can change, and simulate, without touching the rules.
  content: {
    weapons: {
      fields: { hitsOn: z.int().min(1).max(20), damage: diceNotationSchema },
      entries: [
        { id: 'sword', hitsOn: 6, damage: '1d8' },
        { id: 'maul', hitsOn: 12, damage: '2d6+1' },
      ],
    },
  },

  state: ({ teams, health }) => ({
    fighters: Object.fromEntries(teams.map(({ id }) => [id, { health, potions: 1 }])),
  }),

  // What can happen. `evolve` is the only place where the state changes.
  events: {
    Missed: {
      data: { teamId: z.string(), weaponId: z.string(), d20: z.int() },
      describe: ({ teamId, weaponId, d20 }) => `${teamId} swings the ${weaponId}, rolls ${d20} and misses.`,
    },
    Struck: {
      data: { teamId: z.string(), targetId: z.string(), d20: z.int(), damage: diceRollSchema },
      evolve(state, { targetId, damage }) {
        state.fighters[targetId].health -= damage.total;
      },
      describe: ({ teamId, targetId, d20, damage }, { fighters }) =>
        `${teamId} rolls ${d20} and hits ${targetId} for ${damage.total}, leaving ${fighters[targetId].health}.`,
    },
    Drank: {
      data: { teamId: z.string(), healing: z.int() },
      evolve(state, { teamId, healing }) {
        state.fighters[teamId].health += healing;
        state.fighters[teamId].potions -= 1;
      },
      describe: ({ teamId, healing }) => `${teamId} drinks a potion, and regains ${healing}.`,
    },
  },

  // What a team can ask for. `check` refuses; `decide` rolls, emits, and says who is next.
  commands: {
    strike: {
      body: { weaponId: z.string() },
      check: ({ content }, { weaponId }) =>
        !content.weapons.has(weaponId) && refuse('unknown-weapon', `there is no weapon "${weaponId}"`),
      decide({ state, content, teamId, dice, emit, end, waitFor }, { weaponId }) {
        const weapon = content.weapons.get(weaponId)!;
        const targetId = state.teams.find(({ id }) => id !== teamId)!.id;
        const d20 = dice.roll(20);
        if (d20 < weapon.hitsOn) emit('Missed', { teamId, weaponId, d20 });
        else emit('Struck', { teamId, targetId, d20, damage: rollDice(dice, weapon.damage) });

        if (state.fighters[targetId].health > 0) waitFor(targetId);
        else end({ winner: teamId, reason: 'knocked-out' });
      },
    },
    drink: {
      body: {},
      check: ({ state, teamId }) =>
        state.fighters[teamId].potions === 0 && refuse('no-potion', `${teamId} has no potion left`),
      decide({ teamId, dice, emit, waitFor }) {
        emit('Drank', { teamId, healing: dice.roll(4) + 2 });
        waitFor();
      },
    },
  },

  // What a team might do in its turn. Whatever its `check` refuses is left out.
  actions: (_state, _teamId, content) => [
    ...[...content.weapons.keys()].map((weaponId) => ({ type: 'strike' as const, weaponId })),
    { type: 'drink' },
  ],

  // The bot searches. More playouts make it stronger, and slower.
  bot: { playouts: 100 },

  scenarios: [
    { id: 'my-game', name: 'Two players', setup: {} },
    {
      id: 'my-game-solo',
      name: 'Against the bot',
      setup: { teams: [{ id: 'you' }, { id: 'bot', controller: 'bot' }] },
    },
  ],
});
