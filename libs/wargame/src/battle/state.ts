import { battleStateSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { armySpellsSchema, armyUnitSchema, factionRulesSchema, unplayedSpellsSchema } from '../armies/army';
import { WARGAME_LIMITS } from '../limits';
import { CAUSES, MOVES } from '../rules/vocabulary';
import type { Move } from '../rules/vocabulary';
import { pointSchema, tableSchema } from '../table/table';
import type { Point } from '../table/table';

const modelSchema = z
  .object({
    id: z.string().describe("`m1`, `m2`, … for the unit's own models, `h1`, … for joined heroes"),
    maxWounds: z.int(),
    woundsLeft: z.int().describe('0 once it is dead'),
  })
  .meta({ id: 'WargameModel' });
export type Model = z.infer<typeof modelSchema>;

/** What a unit does when the choice is its own and the turn is the enemy's. */
export const ordersShape = {
  strikeBack: z
    .enum(['always', 'once-activated', 'never'])
    .describe('`once-activated` keeps a unit that has yet to act from fatigue'),
  withdraw: z
    .boolean()
    .describe('After it is charged, it takes any extra move that a rule offers, straight back'),
  resist: z
    .int()
    .min(0)
    .max(WARGAME_LIMITS.tokensOnRoll)
    .describe("The most tokens that it spends against an enemy's spell"),
};

export const unitShape = {
  id: z.string(),
  teamId: z.string(),
  name: z.string(),
  status: z.enum(['undeployed', 'reserve', 'deployed', 'destroyed', 'routed', 'lost', 'embarked']),
  position: pointSchema.nullable().describe('Null unless it is on the table'),
  models: z.array(modelSchema),
  modelsLeft: z.int(),
  woundsLeft: z.int(),
  shaken: z.boolean(),
  activated: z.boolean().describe('It has had its activation this round, or has chosen to stay in reserve'),
  spellsCast: z.int().describe('This round'),
  grantedRules: z.array(z.string()).describe('From spells, until the round ends'),
  spentWeapons: z.array(z.string()).describe('The ids of weapons that cannot be used again'),
  pendingRules: z.array(z.string()).describe('Granted until they first apply'),
  marks: z.array(z.string()).describe('Rules that the next attack on it which they can affect has'),
  fatigued: z.boolean(),
  tokens: z.int().describe('For spells'),
  aloft: z.boolean().describe("It is in nobody's way, cannot be charged and holds no objective"),
  transportId: z.string().nullable().describe('The unit that it rides in'),
  fellAt: pointSchema.nullable().describe('Where it was destroyed or routed'),
  arrivesFrom: z.int().describe('The first round in which it may leave reserve'),
  arrivedIn: z.int().nullable().describe('The round in which it left reserve'),
  movedIn: z.int().nullable().describe('The last round in which it moved'),
  extraMoveIn: z.int().nullable().describe('The last round in which it made an extra move'),
  secondActivation: z
    .object({ round: z.int(), isOwed: z.boolean().describe('Its first has not ended yet') })
    .nullable()
    .describe('Set once it has claimed one'),
  orders: z.object({ ...ordersShape, turn: z.int().describe('The turn in which they were given') }),
  profile: armyUnitSchema,
};
const unitSchema = z.object(unitShape).meta({ id: 'WargameUnit' });
export type Unit = z.infer<typeof unitSchema>;
export type DeployedUnit = Unit & { position: Point };

const teamSchema = z
  .object({
    id: z.string(),
    armyName: z.string().optional(),
    factionRules: factionRulesSchema.optional(),
    spells: armySpellsSchema.optional(),
    unplayedSpells: unplayedSpellsSchema.optional(),
  })
  .meta({ id: 'WargameTeam' });
export type Team = z.infer<typeof teamSchema>;

const objectiveSchema = z
  .object({ id: z.string(), position: pointSchema, teamId: z.string().nullable().describe('Who holds it') })
  .meta({ id: 'WargameObjective' });
export type Objective = z.infer<typeof objectiveSchema>;

export const turnPhaseSchema = z
  .enum(['deployment', 'arrival', 'activation'])
  .describe('What a turn is for: placing a unit, bringing one in from reserve, or activating one');
export type TurnPhase = z.infer<typeof turnPhaseSchema>;

const activationSchema = z.object({
  unitId: z.string(),
  moved: z.boolean().describe('It has held, or made its move'),
  mode: z
    .enum(['hold', ...MOVES])
    .nullable()
    .describe('Which of those'),
  moves: z.array(z.enum(MOVES)).nullable().describe('The only moves that go with a power that it has used'),
  from: pointSchema.nullable().describe('Where it was activated'),
  travelled: z.boolean().describe('It has left that place, by a move or by a power'),
  terrainTested: z.boolean(),
  spells: z.array(z.string()).describe('The ids of those that it has tried'),
  powers: z.array(z.string()).describe('The rules that it has used, once for each use'),
  wounded: z.array(z.object({ unitId: z.string(), wounds: z.int(), causes: z.array(z.enum(CAUSES)) })),
});

export const wargameStateSchema = z
  .object({
    ...battleStateSchema.shape,
    rounds: z.int().describe('The last round'),
    phase: turnPhaseSchema,
    table: tableSchema,
    objectives: z.array(objectiveSchema),
    teams: z.array(teamSchema).describe('The first deploys along the low long edge, the second the high'),
    units: z.array(unitSchema),
    startingTeamId: z.string().nullable().describe('Who starts this round'),
    firstFinishedId: z.string().nullable().describe('Who ran out of activations first, and starts the next'),
    activation: activationSchema.nullable().describe('The unit that has begun its activation'),
  })
  .meta({ id: 'WargameState' });
export type WargameState = z.infer<typeof wargameStateSchema>;

export function findUnit(state: WargameState, id: string): Unit | undefined {
  return state.units.find((unit) => unit.id === id);
}

export function unitById(state: WargameState, id: string): Unit {
  return findUnit(state, id) ?? missing('unit', id);
}

export function teamById(state: WargameState, id: string): Team {
  return state.teams.find((team) => team.id === id) ?? missing('team', id);
}

export function teamIndexOf({ teams }: WargameState, { teamId }: Unit): number {
  return teams.findIndex(({ id }) => id === teamId);
}

export function opponentOf(state: WargameState, teamId: string): string {
  return state.teams.find(({ id }) => id !== teamId)?.id ?? missing('opponent of', teamId);
}

export function isDeployed(unit: Unit): unit is DeployedUnit {
  return unit.position !== null;
}

export function isInGame({ status }: Unit): boolean {
  return status === 'deployed' || status === 'reserve' || status === 'undeployed' || status === 'embarked';
}

export function enemiesOf(state: WargameState, { teamId }: Unit): DeployedUnit[] {
  return state.units.filter((other): other is DeployedUnit => isDeployed(other) && other.teamId !== teamId);
}

/** Where a unit stands, or the transport that it rides in does. */
export function standpointOf(state: WargameState, { position, transportId }: Unit): Point | null {
  return transportId === null ? position : unitById(state, transportId).position;
}

/** A unit that is on the table, or a copy of a rider that stands where its transport does. For judging moves by. */
export function atStandpoint(state: WargameState, unit: Unit): DeployedUnit | undefined {
  if (isDeployed(unit)) return unit;
  const position = standpointOf(state, unit);
  return position ? { ...unit, position } : undefined;
}

export function ridersOf({ units }: WargameState, { id }: Unit): Unit[] {
  return units.filter(({ transportId }) => transportId === id);
}

/** Whether the unit has yet to take its turn in a phase. */
export function awaitsTurn(state: WargameState, unit: Unit, phase: TurnPhase): boolean {
  if (phase === 'deployment') return unit.status === 'undeployed';
  if (unit.activated) return false;
  if (phase === 'arrival') return unit.status === 'reserve' && state.round >= unit.arrivesFrom;
  return standpointOf(state, unit) !== null;
}

/** The units that can be given a command now. */
export function unitsToPlay(state: WargameState): Unit[] {
  if (state.activation) return [unitById(state, state.activation.unitId)];
  return state.units.filter(
    (unit) => unit.teamId === state.activeTeamId && awaitsTurn(state, unit, state.phase),
  );
}

function missing(noun: string, id: string): never {
  throw new RangeError(`The battle has no ${noun} ${JSON.stringify(id)}`);
}

/** Whether a move goes with the powers that have been used in this activation. */
export function mayGoWith({ activation }: WargameState, mode: Move | 'hold'): boolean {
  return activation?.moves?.some((move) => move === mode) ?? true;
}
