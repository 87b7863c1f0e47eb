import type { Sides } from '../attacks/fire-salvo';
import type { Infliction } from '../attacks/infliction';
import { inflictHits, resolveAttack } from '../attacks/resolve-attack';
import { removeModels } from '../attacks/take-wounds';
import type { EventData } from '../battle/events';
import type { Unit } from '../battle/state';
import { testMorale } from '../morale/morale';
import { LOST_MELEE } from '../morale/nerve';
import { totalOf } from '../rules/traits';
import type { Play } from '../types';
import { fighterOf } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import { spendGifts } from '../units/gifts';
import { boutsOf, burnOutOf, reprisalsOf, summedByRule, swayOf } from './exchange';
import type { Melee } from './exchange';

/** Both sides strike, and the loser tests its morale. */
export function fight(play: Play, charge: Sides & Melee): void {
  const { state, content } = play;
  const { attacker: charger, target: defender } = charge;
  const foeOf = (unit: Unit): Unit => (unit === charger ? defender : charger);
  // The copies of a once-a-game weapon that strike first must not use up those that strike later.
  const spent = new Map([charger, defender].map((unit) => [unit, [...unit.spentWeapons]]));
  const armed = (unit: Unit): Fighter => ({
    ...fighterOf(state, content, unit, foeOf(unit)),
    spent: spent.get(unit) ?? [],
  });
  const bothStand = (): boolean => charger.modelsLeft > 0 && defender.modelsLeft > 0;
  const dealt = new Map<Unit, number>();
  const credit = (unit: Unit, wounds: number): unknown => dealt.set(unit, (dealt.get(unit) ?? 0) + wounds);
  const inflict = (attacker: Unit, inflictions: readonly Infliction[]): void => {
    const target = foeOf(attacker);
    for (const infliction of inflictions) {
      if (target.modelsLeft > 0) credit(attacker, inflictHits(play, { attacker, target }, infliction).taken);
    }
    const names = inflictions.map(({ source }) => source.weapon.name);
    spendGifts(play, attacker, () => names.map((rule) => ({ rule })));
  };

  const strikers = new Set<Unit>();
  for (const bout of boutsOf(charge, fighterOf(state, content, charger), armed(defender))) {
    if (!bothStand()) break;
    const attacker = bout.by === 'charger' ? charger : defender;
    const target = foeOf(attacker);
    const attack = bout.plan(armed(attacker), fighterOf(state, content, target));
    if (attack.salvos.length === 0) continue;
    strikers.add(attacker);
    const before = { ...attack.target, models: target.models.map((model) => ({ ...model })) };
    const { taken, killed } = resolveAttack(play, { attacker, target }, attack, bout.kind);
    credit(attacker, taken);
    inflict(target, reprisalsOf(before, target.models, killed, charge));
  }

  // At once: neither side's hits spare the other's models their own.
  const burnOuts = [charger, defender].map((unit) => ({
    unit,
    ...burnOutOf(fighterOf(state, content, unit), charge),
  }));
  for (const { unit, models, hits } of burnOuts) {
    removeModels(play, unit, models, hits[0]?.source.weapon.name ?? '');
  }
  for (const { unit, hits } of burnOuts) inflict(unit, hits);

  for (const { id, modelsLeft, fatigued } of content.rulebook.core.fatigue ? strikers : []) {
    if (modelsLeft > 0 && !fatigued) play.emit({ type: 'UnitFatigued', data: { unitId: id } });
  }
  if (bothStand()) settle(play, charge, dealt);
}

function settle(
  play: Play,
  { attacker: charger, target: defender }: Sides,
  dealt: ReadonlyMap<Unit, number>,
): void {
  const { state, content } = play;
  const sideOf = (unit: Unit, foe: Unit): EventData<'MeleeResolved'>['sides'][number] => {
    const sway = swayOf(fighterOf(state, content, unit));
    spendGifts(play, unit, () => sway);
    const wounds =
      content.rulebook.core.meleeJudgedBy === 'dealt'
        ? dealt.get(unit)
        : state.activation?.wounded.find(({ unitId }) => unitId === foe.id)?.wounds;
    return { unitId: unit.id, wounds: wounds ?? 0, modifiers: summedByRule(sway) };
  };
  const [ours, theirs] = [sideOf(charger, defender), sideOf(defender, charger)];
  const lead = ours.wounds + totalOf(ours.modifiers) - theirs.wounds - totalOf(theirs.modifiers);
  const loser = lead > 0 ? defender : charger;
  play.emit({
    type: 'MeleeResolved',
    data: { sides: [ours, theirs], loserId: lead === 0 ? null : loser.id },
  });
  if (lead !== 0) testMorale(play, loser, LOST_MELEE);
}
