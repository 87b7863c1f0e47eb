import { z } from 'zod';
import {
  alsoCalled,
  battleStateSchema,
  battleStatisticsSchema,
  compileDice,
  concedeSchema,
  contentIdSchema,
  controllerSchema,
  diceNotationSchema,
  diceRollSchema,
  eventSchema,
  idSchema,
  openingState,
  Refusal,
  rollDice,
  unknownEvent,
  withFallback,
} from '../rules';
import type { DiceExpression, Resolution, Ruleset } from '../rules';

// The smallest game that uses the whole ruleset interface, so that the kernel's tests need no real one.

const weaponSchema = z.strictObject({
  id: contentIdSchema,
  name: z.string().default(''),
  damage: alsoCalled(diceNotationSchema, 'damageDice'),
  weight: z.int().min(0).max(100).default(1),
  twoHanded: z.boolean().default(false),
  grip: withFallback(z.enum(['OverHand', 'UnderHand']), 'OverHand').default('OverHand'),
  pairedWith: contentIdSchema.optional(),
});
const nicknameSchema = z.strictObject({ id: contentIdSchema, weaponId: contentIdSchema });
const setupSchema = z.strictObject({
  teams: z.array(z.strictObject({ id: idSchema, controller: controllerSchema.default('client') })).length(2),
});
const stateSchema = battleStateSchema.extend({
  fighters: z.array(z.object({ id: z.string(), health: z.int() })),
});
const commandSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('strike'), teamId: idSchema, weaponId: contentIdSchema }),
  z.strictObject({ type: z.literal('bow'), teamId: idSchema }),
  concedeSchema,
]);
const duelEventSchema = z.discriminatedUnion('type', [
  eventSchema('TurnStarted', 'A turn starts.', { teamId: z.string() }),
  eventSchema('Struck', 'A blow lands.', { teamId: z.string(), roll: diceRollSchema, health: z.int() }),
]);

export interface Duel {
  id: 'duel';
  setupRequest: z.infer<typeof setupSchema>;
  setup: z.infer<typeof setupSchema>;
  definitions: { weapons: z.infer<typeof weaponSchema>[]; nicknames: z.infer<typeof nicknameSchema>[] };
  content: Map<string, DiceExpression>;
  state: z.infer<typeof stateSchema>;
  command: z.infer<typeof commandSchema>;
  event: z.infer<typeof duelEventSchema>;
}

const foeOf = (state: Duel['state'], teamId: string) => state.fighters.find(({ id }) => id !== teamId)!;

function decide({ state, content, dice, emit }: Resolution<Duel>, command: Duel['command']) {
  const foe = foeOf(state, command.teamId);
  if (command.type === 'bow') {
    if (state.winner !== command.teamId) return new Refusal('not-the-winner', 'only the winner bows');
    emit({ type: 'BattleClosed', data: {} });
  } else if (state.status === 'ended') {
    return new Refusal('battle-ended', 'the duel is over');
  } else if (command.type === 'concede') {
    emit({ type: 'BattleEnded', data: { winner: foe.id, reason: 'conceded' } });
  } else {
    const damage = content.get(command.weaponId);
    if (command.teamId !== state.activeTeamId) {
      return new Refusal('not-your-turn', `it is the turn of ${state.activeTeamId}`);
    }
    if (!damage) return new Refusal('unknown-weapon', `there is no ${command.weaponId}`);
    const roll = rollDice(dice, damage);
    emit({ type: 'Struck', data: { teamId: command.teamId, roll, health: foe.health - roll.total } });
    if (foe.health > 0) emit({ type: 'TurnStarted', data: { teamId: foe.id } });
    else emit({ type: 'BattleEnded', data: { winner: command.teamId, reason: 'slain' } });
  }
  return undefined;
}

export const duel: Ruleset<Duel> = {
  id: 'duel',
  rulesVersion: 1,
  schemas: {
    setupRequest: setupSchema,
    setup: setupSchema,
    command: commandSchema,
    event: duelEventSchema,
    state: stateSchema,
    targets: z.object({}),
    examination: z.object({ id: z.string(), health: z.int() }),
    statistics: battleStatisticsSchema,
  },
  contentFormat: {
    version: 1,
    kinds: {
      weapons: { files: ['weapons.json'], idField: 'id', entry: weaponSchema, inherited: ['weight'] },
      nicknames: { files: ['weapons.json'], idField: 'id', entry: nicknameSchema, mapValueField: 'weaponId' },
    },
    resolve({ weapons, nicknames }, report) {
      const known = weapons.map(({ id }) => id);
      const resolved = weapons.map(({ pairedWith, ...weapon }) => {
        if (pairedWith === undefined) return weapon;
        if (known.includes(pairedWith)) return { ...weapon, pairedWith };
        const place = { kind: 'weapons', id: weapon.id, path: ['pairedWith'] };
        report.warnUndefined(place, { noun: 'weapon', id: pairedWith, known, consequence: 'it is left out' });
        return weapon;
      });
      return { weapons: resolved, nicknames };
    },
    compile: ({ weapons }) => new Map(weapons.map(({ id, damage }) => [id, compileDice(damage)])),
  },
  refusals: { 'not-the-winner': '', 'battle-ended': '', 'not-your-turn': '', 'unknown-weapon': '' },
  prepare: (request) => request,
  initialState: ({ teams }) => ({ ...openingState(), fighters: teams.map(({ id }) => ({ id, health: 20 })) }),
  start: ({ dice, emit }, { teams }) =>
    emit({ type: 'TurnStarted', data: { teamId: teams[dice.roll(2) - 1].id } }),
  decide,
  evolve(state, event) {
    switch (event.type) {
      case 'TurnStarted':
        Object.assign(state, {
          activeTeamId: event.data.teamId,
          turn: state.turn + 1,
          round: (state.turn >> 1) + 1,
        });
        return;
      case 'Struck':
        foeOf(state, event.data.teamId).health = event.data.health;
        return;
      case 'BattleEnded':
      case 'BattleClosed':
        return;
      default:
        unknownEvent(event);
    }
  },
  actions(state, content) {
    if (state.status === 'ended') {
      return { actions: state.closed ? [] : [{ type: 'bow', teamId: state.winner! }] };
    }
    return {
      actions: [...content.keys()].map((weaponId) => ({
        type: 'strike',
        teamId: state.activeTeamId!,
        weaponId,
      })),
    };
  },
  bot: (state, content, random) => ({
    type: 'strike',
    teamId: state.activeTeamId!,
    weaponId: [...content.keys()][random.roll(content.size) - 1],
  }),
  teamOf: (_, { teamId }) => teamId,
  describe: (_, __, { type, data }) => `${type} by ${data.teamId}`,
  actorOf: ({ data }) => data.teamId,
  examine: (state, _, id) => state.fighters.find((fighter) => fighter.id === id),
  statistics: () => ({ record: () => undefined, report: () => ({ combatants: [], totals: {} }) }),
};

export const DUEL_FILE = {
  path: 'weapons.json',
  body: JSON.stringify({
    weapons: [
      { id: 'sword', damage: '1d8' },
      { id: 'axe', damage: '2d4', weight: 7 },
    ],
  }),
};

export const DUEL_SETUP: Duel['setup'] = {
  teams: [
    { id: 'red', controller: 'client' },
    { id: 'blue', controller: 'client' },
  ],
};
