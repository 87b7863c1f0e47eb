import { openingState, unknownEvent } from '@skald/engine/rules';
import type { EndingEvent } from '@skald/engine/rules';
import { modelIdAt } from '../armies/army';
import type { ArmyUnit } from '../armies/army';
import type { EventData, WargameEvent } from './events';
import type { WargameSetup } from './setup';
import { unitById } from './state';
import type { Unit, WargameState } from './state';

export function initialState({ table: { objectives, ...table }, rounds, teams }: WargameSetup): WargameState {
  return openingState({
    rounds,
    phase: 'deployment',
    table,
    objectives: objectives.map(({ id, x, y }) => ({ id, position: { x, y }, teamId: null })),
    teams: teams.map(({ id, army: { name, factionRules, spells } }) => ({
      id,
      ...(name !== undefined && { armyName: name }),
      ...(factionRules && { factionRules }),
      ...(spells && { spells }),
    })),
    units: teams.flatMap(({ id, army }) => army.units.map((profile) => unmusteredUnit(id, profile))),
    startingTeamId: null,
    firstFinishedId: null,
    activation: null,
  });
}

export function evolve(state: WargameState, event: WargameEvent | EndingEvent): void {
  switch (event.type) {
    case 'ArmyMustered':
      for (const { unitId, wounds } of event.data.units) muster(unitById(state, unitId), wounds);
      return;
    case 'RollOffWon':
      state.startingTeamId = event.data.teamId;
      return;
    case 'TurnStarted':
      state.turn += 1;
      state.activeTeamId = event.data.teamId;
      state.phase = event.data.phase;
      return;
    case 'UnitDeployed': {
      const unit = unitById(state, event.data.unitId);
      unit.status = 'deployed';
      unit.position = event.data.position;
      return;
    }
    case 'UnitReserved': {
      const unit = unitById(state, event.data.unitId);
      unit.status = 'reserve';
      unit.activated = true;
      return;
    }
    case 'RoundStarted':
      startRound(state, event.data.round);
      return;
    case 'ActivationStarted':
      state.activation = { unitId: event.data.unitId, moved: false };
      return;
    case 'UnitMoved':
      unitById(state, event.data.unitId).position = event.data.path.at(-1) ?? event.data.from;
      if (state.activation?.unitId === event.data.unitId) state.activation.moved = true;
      return;
    case 'SpellCast':
      unitById(state, event.data.unitId).spellsCast += 1;
      return;
    case 'RuleGranted':
      unitById(state, event.data.unitId).grantedRules.push(event.data.rule);
      return;
    case 'AttackDeclared':
      unitById(state, event.data.unitId).spentWeapons.push(...event.data.spentWeapons);
      return;
    case 'WoundsAllocated':
      takeWounds(unitById(state, event.data.unitId), event.data);
      return;
    case 'ModelKilled':
      unitById(state, event.data.unitId).modelsLeft -= 1;
      return;
    case 'UnitDestroyed':
      remove(unitById(state, event.data.unitId), 'destroyed');
      return;
    case 'UnitRouted':
      remove(unitById(state, event.data.unitId), 'routed');
      return;
    case 'UnitLost':
      remove(unitById(state, event.data.unitId), 'lost');
      return;
    case 'UnitShaken':
    case 'UnitRallied':
      unitById(state, event.data.unitId).shaken = event.type === 'UnitShaken';
      return;
    case 'ActivationEnded':
      unitById(state, event.data.unitId).activated = true;
      state.activation = null;
      return;
    case 'TeamFinished':
      state.firstFinishedId = event.data.teamId;
      return;
    case 'ObjectiveSeized':
      handOver(state, event.data.objectiveId, event.data.teamId);
      return;
    case 'ObjectiveContested':
      handOver(state, event.data.objectiveId, null);
      return;
    case 'RoundEnded':
      for (const unit of state.units) unit.grantedRules = [];
      return;
    case 'BattleEnded':
      state.activation = null;
      return;
    case 'TerrainTested':
    case 'HitsRolled':
    case 'HitsInflicted':
    case 'DefenseRolled':
    case 'MeleeResolved':
    case 'MoraleTested':
    case 'RallyRolled':
    case 'TeamConceded':
    case 'BattleClosed':
      return;
    default:
      unknownEvent(event);
  }
}

function unmusteredUnit(teamId: string, profile: ArmyUnit): Unit {
  return {
    id: profile.id ?? profile.name,
    teamId,
    name: profile.name,
    status: 'undeployed',
    position: null,
    models: [],
    modelsLeft: 0,
    woundsLeft: 0,
    shaken: false,
    activated: false,
    spellsCast: 0,
    grantedRules: [],
    spentWeapons: [],
    profile,
  };
}

function muster(unit: Unit, wounds: readonly number[]): void {
  unit.models = wounds.map((maxWounds, i) => ({
    id: modelIdAt(unit.profile, i),
    maxWounds,
    woundsLeft: maxWounds,
  }));
  unit.modelsLeft = wounds.length;
  unit.woundsLeft = wounds.reduce((total, each) => total + each, 0);
}

function startRound(state: WargameState, round: number): void {
  state.round = round;
  state.startingTeamId = state.firstFinishedId ?? state.startingTeamId;
  state.firstFinishedId = null;
  for (const unit of state.units) {
    unit.activated = false;
    unit.spellsCast = 0;
  }
}

function takeWounds(unit: Unit, { taken, models }: EventData<'WoundsAllocated'>): void {
  unit.woundsLeft -= taken;
  for (const { modelId, woundsLeft } of models) {
    const model = unit.models.find(({ id }) => id === modelId);
    if (!model) throw new RangeError(`${unit.id} has no model ${modelId}`);
    model.woundsLeft = woundsLeft;
  }
}

function remove(unit: Unit, status: Unit['status']): void {
  unit.status = status;
  unit.position = null;
  unit.shaken = false;
  unit.modelsLeft = 0;
  unit.woundsLeft = 0;
  for (const model of unit.models) model.woundsLeft = 0;
}

function handOver(state: WargameState, objectiveId: string, teamId: string | null): void {
  for (const objective of state.objectives) if (objective.id === objectiveId) objective.teamId = teamId;
}
