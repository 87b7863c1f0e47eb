import { openingState, unknownEvent } from '@skald/engine/rules';
import type { EndingEvent } from '@skald/engine/rules';
import { modelIdAt } from '../armies/army';
import type { ArmyUnit } from '../armies/army';
import { sum } from '../numbers';
import type { Point } from '../table/table';
import {
  recordActivationEnd,
  recordActivationStart,
  recordMove,
  recordPower,
  recordWounds,
} from './evolve-activation';
import type { EventData, WargameEvent } from './events';
import type { WargameSetup } from './setup';
import { ridersOf, unitById } from './state';
import type { Model, Unit, WargameState } from './state';

/** Reserves may arrive from this round on, unless a rule lets them sooner. */
export const FIRST_ARRIVAL_ROUND = 2;

export function initialState({ table: { objectives, ...table }, rounds, teams }: WargameSetup): WargameState {
  return openingState({
    rounds,
    phase: 'deployment',
    table,
    objectives: objectives.map(({ id, x, y }) => ({ id, position: { x, y }, teamId: null })),
    teams: teams.map(({ id, army: { name, factionRules, spells, unplayedSpells } }) => ({
      id,
      ...(name !== undefined && { armyName: name }),
      ...(factionRules && { factionRules }),
      ...(spells && { spells }),
      ...(unplayedSpells && { unplayedSpells }),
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
      for (const mustered of event.data.units) muster(unitById(state, mustered.unitId), mustered);
      return;
    case 'RollOffWon':
      state.startingTeamId = event.data.teamId;
      return;
    case 'TurnStarted':
      state.turn += 1;
      state.activeTeamId = event.data.teamId;
      state.phase = event.data.phase;
      return;
    case 'UnitDeployed':
    case 'UnitDisembarked':
      putDown(state, unitById(state, event.data.unitId), event.data.position);
      return;
    case 'UnitEmbarked': {
      const unit = unitById(state, event.data.unitId);
      unit.status = 'embarked';
      unit.position = null;
      unit.transportId = event.data.transportId;
      return;
    }
    case 'UnitReserved': {
      const unit = unitById(state, event.data.unitId);
      unit.status = 'reserve';
      unit.activated = true;
      unit.arrivesFrom = event.data.arrivesFrom ?? FIRST_ARRIVAL_ROUND;
      return;
    }
    case 'RoundStarted':
      startRound(state, event.data.round);
      return;
    case 'TokensGained':
      unitById(state, event.data.unitId).tokens = event.data.tokens;
      return;
    case 'TokensSpent':
      unitById(state, event.data.unitId).tokens -= event.data.tokens;
      return;
    case 'OrdersGiven': {
      const { unitId, strikeBack, withdraw, resist } = event.data;
      unitById(state, unitId).orders = { strikeBack, withdraw, resist, turn: state.turn };
      return;
    }
    case 'ActivationStarted':
      recordActivationStart(state, unitById(state, event.data.unitId));
      return;
    case 'UnitMoved':
      recordMove(state, unitById(state, event.data.unitId), event.data);
      return;
    case 'TerrainTested':
      if (state.activation?.unitId === event.data.unitId) state.activation.terrainTested = true;
      return;
    case 'PowerUsed':
      recordPower(state, unitById(state, event.data.unitId), event.data);
      return;
    case 'SpellCast':
      unitById(state, event.data.unitId).spellsCast += 1;
      state.activation?.spells.push(event.data.spellId);
      return;
    case 'RuleGranted':
      unitById(state, event.data.unitId)[event.data.until ? 'pendingRules' : 'grantedRules'].push(
        event.data.rule,
      );
      return;
    case 'UnitMarked':
      unitById(state, event.data.unitId).marks.push(event.data.rule);
      return;
    case 'GiftSpent': {
      const [unit, list] = [
        unitById(state, event.data.unitId),
        event.data.isMark ? 'marks' : 'pendingRules',
      ] as const;
      unit[list] = unit[list].filter((rule) => rule !== event.data.rule);
      return;
    }
    case 'UnitFatigued':
      unitById(state, event.data.unitId).fatigued = true;
      return;
    case 'WoundsHealed': {
      const unit = unitById(state, event.data.unitId);
      unit.woundsLeft += event.data.healed;
      modelById(unit, event.data.modelId).woundsLeft += event.data.healed;
      return;
    }
    case 'AttackDeclared':
      unitById(state, event.data.unitId).spentWeapons.push(...event.data.spentWeapons);
      return;
    case 'WoundsAllocated':
      setWounds(unitById(state, event.data.unitId), event.data);
      recordWounds(state, event.data);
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
      recordActivationEnd(state, unitById(state, event.data.unitId));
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
    case 'HitsRolled':
    case 'HitsInflicted':
    case 'DefenseRolled':
    case 'MeleeResolved':
    case 'MoraleTested':
    case 'MoraleFailed':
    case 'NerveRolled':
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
    pendingRules: [],
    marks: [],
    fatigued: false,
    tokens: 0,
    aloft: false,
    transportId: null,
    fellAt: null,
    arrivesFrom: FIRST_ARRIVAL_ROUND,
    arrivedIn: null,
    movedIn: null,
    extraMoveIn: null,
    secondActivation: null,
    orders: { strikeBack: 'always', withdraw: false, resist: 0, turn: 0 },
    profile,
  };
}

function muster(unit: Unit, { wounds, aloft }: EventData<'ArmyMustered'>['units'][number]): void {
  unit.aloft = aloft === true;
  unit.models = wounds.map((maxWounds, i) => ({
    id: modelIdAt(unit.profile, i),
    maxWounds,
    woundsLeft: maxWounds,
  }));
  unit.modelsLeft = wounds.length;
  unit.woundsLeft = sum(wounds);
}

function putDown(state: WargameState, unit: Unit, position: Point): void {
  if (unit.status === 'reserve') {
    for (const each of [unit, ...ridersOf(state, unit)]) each.arrivedIn = state.round;
  }
  unit.status = 'deployed';
  unit.position = position;
  unit.transportId = null;
}

function startRound(state: WargameState, round: number): void {
  state.round = round;
  state.startingTeamId = state.firstFinishedId ?? state.startingTeamId;
  state.firstFinishedId = null;
  for (const unit of state.units) {
    unit.activated = false;
    unit.fatigued = false;
    unit.spellsCast = 0;
  }
}

function setWounds(unit: Unit, { taken, models }: EventData<'WoundsAllocated'>): void {
  unit.woundsLeft -= taken;
  for (const { modelId, woundsLeft } of models) modelById(unit, modelId).woundsLeft = woundsLeft;
}

function modelById(unit: Unit, modelId: string): Model {
  const model = unit.models.find(({ id }) => id === modelId);
  if (!model) throw new RangeError(`${unit.id} has no model ${modelId}`);
  return model;
}

function remove(unit: Unit, status: Unit['status']): void {
  unit.status = status;
  unit.fellAt = unit.position;
  unit.position = null;
  unit.transportId = null;
  unit.tokens = 0;
  unit.shaken = false;
  unit.modelsLeft = 0;
  unit.woundsLeft = 0;
  for (const model of unit.models) model.woundsLeft = 0;
}

function handOver(state: WargameState, objectiveId: string, teamId: string | null): void {
  for (const objective of state.objectives) if (objective.id === objectiveId) objective.teamId = teamId;
}
