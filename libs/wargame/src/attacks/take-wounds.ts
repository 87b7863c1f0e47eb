import type { Dice } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Unit } from '../battle/state';
import { entryAt } from '../entry-at';
import type { RuleNote } from '../rules/rule-notes';
import type { Effect } from '../rules/traits';
import type { Phase } from '../rules/vocabulary';
import type { Play } from '../types';
import type { ModelKind, UnitSheet } from '../units/unit-sheet';
import { dueModel, NO_WARDS, wardsOf } from './allocation';
import type { Aim, Wards } from './allocation';
import type { WoundCause } from './attack-events';
import type { Wounds } from './defense-rolls';
import { noteOnce } from './dice-test';

export interface Blow {
  readonly wounds: Wounds;
  readonly cause: WoundCause;
  readonly source: string;
  readonly attackerId?: string;
  /** The phase whose rules may ignore these wounds. With none, nothing does. */
  readonly phase?: Phase;
  readonly bypasses?: readonly Effect[];
  readonly aim?: (Aim & { readonly by: Effect }) | undefined;
}

export interface Toll {
  readonly taken: number;
  readonly killed: readonly ModelKind[];
}

type Allocation = EventData<'WoundsAllocated'>['models'][number];

export function singleWounds(count: number): Wounds {
  return { bundles: 0, bundleSize: 1, singles: count };
}

/** Steps 7 to 10: each wound goes to the model that is due, which may ignore it, and the dead are removed. */
export function takeWounds(play: Play, unit: Unit, sheet: UnitSheet, blow: Blow): Toll {
  const { wounds, cause, source, attackerId, phase, bypasses = [], aim } = blow;
  const models = [...unit.models];
  const allocations: Allocation[] = [];
  const killed: number[] = [];
  const rules: RuleNote[] = [];
  if (aim) noteOnce(rules, aim.by);
  let [bundles, singles, taken, lost] = [wounds.bundles, wounds.singles, 0, 0];

  // A model that is due stays so until it dies, since wounds only move it up the order.
  for (let due = dueModel(sheet, models, aim); due !== undefined; due = dueModel(sheet, models, aim)) {
    if (bundles + singles === 0) break;
    const model = entryAt(models, due);
    const wards = phase
      ? wardsOf(entryAt(sheet.models, due), phase, bypasses, play.content.rulebook)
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
    taken += allocation.taken;
    models[due] = { ...model, woundsLeft: allocation.woundsLeft };
    if (allocation.woundsLeft === 0) killed.push(due);
  }
  if (allocations.length === 0) return { taken: 0, killed: [] };

  lost += bundles * wounds.bundleSize + singles;
  const unitId = unit.id;
  const by = attackerId === undefined ? {} : { attackerId };
  play.emit({
    type: 'WoundsAllocated',
    data: { unitId, ...by, cause, source, taken, lost, models: allocations, rules },
  });
  for (const index of killed) {
    play.emit({ type: 'ModelKilled', data: { unitId, modelId: entryAt(models, index).id, ...by } });
  }
  if (unit.modelsLeft === 0) play.emit({ type: 'UnitDestroyed', data: { unitId } });
  return { taken, killed: killed.map((index) => entryAt(sheet.models, index)) };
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
