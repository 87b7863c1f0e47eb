import { battleStateSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { armySpellsSchema, armyUnitSchema, factionRulesSchema } from '../armies/army';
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

export const unitShape = {
  id: z.string(),
  teamId: z.string(),
  name: z.string(),
  status: z.enum(['undeployed', 'reserve', 'deployed', 'destroyed', 'routed', 'lost']),
  position: pointSchema.nullable().describe('Null unless it is on the table'),
  models: z.array(modelSchema),
  modelsLeft: z.int(),
  woundsLeft: z.int(),
  shaken: z.boolean(),
  activated: z.boolean().describe('It has had its activation this round, or has chosen to stay in reserve'),
  spellsCast: z.int().describe('This round'),
  grantedRules: z.array(z.string()).describe('From spells, until the round ends'),
  spentWeapons: z.array(z.string()).describe('The ids of weapons that cannot be used again'),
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
    activation: z
      .object({ unitId: z.string(), moved: z.boolean() })
      .nullable()
      .describe('The unit that has begun its activation'),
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
  return status === 'deployed' || status === 'reserve' || status === 'undeployed';
}

export function enemiesOf(state: WargameState, { teamId }: Unit): DeployedUnit[] {
  return state.units.filter((other): other is DeployedUnit => isDeployed(other) && other.teamId !== teamId);
}

/** Whether the unit has yet to take its turn in a phase. */
export function awaitsTurn(unit: Unit, phase: TurnPhase): boolean {
  if (phase === 'deployment') return unit.status === 'undeployed';
  return !unit.activated && unit.status === (phase === 'arrival' ? 'reserve' : 'deployed');
}

/** The units that can be given a command now. */
export function unitsToPlay(state: WargameState): Unit[] {
  if (state.activation) return [unitById(state, state.activation.unitId)];
  return state.units.filter((unit) => unit.teamId === state.activeTeamId && awaitsTurn(unit, state.phase));
}

function missing(noun: string, id: string): never {
  throw new RangeError(`The battle has no ${noun} ${JSON.stringify(id)}`);
}
