import type { Dice } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Unit } from '../battle/state';
import { entryAt } from '../entry-at';
import type { RuleNote } from '../rules/rule-notes';
import type { Effect } from '../rules/traits';
import type { Cause, Phase } from '../rules/vocabulary';
import type { Play } from '../types';
import type { UnitSheet } from '../units/unit-sheet';
import { dueModel, guardOf, NO_WARDS, wardsOf } from './allocation';
import type { Aim, Wards } from './allocation';
import type { Wounds } from './defense-rolls';
import { noteOnce } from './dice-test';

export interface Blow {
  readonly wounds: Wounds;
  readonly cause: Cause;
  readonly source: string;
  readonly attackerId?: string;
  /** The phase whose rules may ignore these wounds. With none, nothing does. */
  readonly phase?: Phase;
  readonly bypasses?: readonly Effect[];
  readonly aim?: (Aim & { readonly by: Effect }) | undefined;
}

export interface Toll {
  readonly taken: number;
  /** The indexes of the models, in the order in which they died. */
  readonly killed: readonly number[];
}

export const NO_TOLL: Toll = { taken: 0, killed: [] };

type Allocation = EventData<'WoundsAllocated'>['models'][number];

export function singleWounds(count: number): Wounds {
  return { bundles: 0, bundleSize: 1, singles: count };
}

/** Steps 7 to 10: each wound goes to the model that is due, which may ignore it, and the dead are removed. */
export function takeWounds(play: Play, unit: Unit, sheet: UnitSheet, blow: Blow): Toll {
  const { wounds, phase, bypasses = [], aim } = blow;
  const guard = guardOf(sheet, unit.models, aim);
  const models = [...unit.models];
  const allocations: Allocation[] = [];
  const killed: number[] = [];
  const rules: RuleNote[] = [];
  if (aim) noteOnce(rules, aim.by);
  let [bundles, singles, lost] = [wounds.bundles, wounds.singles, 0];

  // A model that is due stays so until it dies, since wounds only move it up the order.
  for (let due = dueModel(sheet, models, aim); due !== undefined; due = dueModel(sheet, models, aim)) {
    if (bundles + singles === 0) break;
    const model = entryAt(models, due);
    const wards = phase
      ? wardsOf(entryAt(sheet.models, due), guard, phase, bypasses, play.content.rulebook)
      : NO_WARDS;
    for (const bypass of wards.bypassedBy) noteOnce(rules, bypass);
    const allocation: Allocation = {
      modelId: model.id,
      ignoreRolls: [],
      taken: 0,
      woundsLeft: model.woundsLeft,
    };
    while (allocation.woundsLeft > 0 && bundles + singles > 0) {
      lost += landBundle(play.dice, allocation, wards, bundles > 0 ? wounds.bundleSize : 1);
      if (bundles > 0) bundles -= 1;
      else singles -= 1;
    }
    allocations.push(allocation);
    models[due] = { ...model, woundsLeft: allocation.woundsLeft };
    if (allocation.woundsLeft === 0) killed.push(due);
  }
  if (allocations.length === 0) return NO_TOLL;
  lost += bundles * wounds.bundleSize + singles;
  return { taken: record(play, unit, blow, { lost, models: allocations, rules }), killed };
}

/** Takes these models off, whatever wounds they have left. */
export function removeModels(play: Play, unit: Unit, indexes: readonly number[], source: string): void {
  const models = indexes
    .map((index) => entryAt(unit.models, index))
    .map(({ id, woundsLeft }) => ({ modelId: id, ignoreRolls: [], taken: woundsLeft, woundsLeft: 0 }));
  if (models.length > 0) record(play, unit, { cause: 'rule', source }, { lost: 0, models, rules: [] });
}

/** Returns the wounds taken. */
function record(
  play: Play,
  unit: Unit,
  { cause, source, attackerId }: Pick<Blow, 'cause' | 'source' | 'attackerId'>,
  { lost, models, rules }: Pick<EventData<'WoundsAllocated'>, 'lost' | 'models' | 'rules'>,
): number {
  const unitId = unit.id;
  const by = attackerId === undefined ? {} : { attackerId };
  const taken = models.reduce((total, allocation) => total + allocation.taken, 0);
  play.emit({ type: 'WoundsAllocated', data: { unitId, ...by, cause, source, taken, lost, models, rules } });
  for (const { modelId, woundsLeft } of models) {
    if (woundsLeft === 0) play.emit({ type: 'ModelKilled', data: { unitId, modelId, ...by } });
  }
  if (unit.modelsLeft === 0) play.emit({ type: 'UnitDestroyed', data: { unitId } });
  return taken;
}

/** Returns the wounds of the bundle that were left when the model died. */
function landBundle(dice: Dice, allocation: Allocation, wards: Wards, size: number): number {
  let left = 0;
  for (let wound = 0; wound < size; wound++) if (!ignores(dice, allocation, wards.resistance)) left += 1;
  for (; left > 0 && allocation.woundsLeft > 0; left--) {
    if (ignores(dice, allocation, wards.regeneration)) continue;
    allocation.taken += 1;
    allocation.woundsLeft -= 1;
  }
  return left;
}

function ignores(dice: Dice, { ignoreRolls }: Allocation, wards: readonly Effect[]): boolean {
  return wards.some(({ rule, needs }) => {
    const roll = dice.roll(6);
    const record = ignoreRolls.find((earlier) => earlier.rule === rule && earlier.needed === needs);
    if (record) record.rolls.push(roll);
    else ignoreRolls.push({ rule, needed: needs, rolls: [roll] });
    return roll >= needs;
  });
}
