import type { Attack } from '../attacks/attack';
import { declareAttack } from '../attacks/declare';
import { hitSource, inflictHits, resolveAttack } from '../attacks/resolve-attack';
import type { Sides } from '../attacks/resolve-attack';
import type { Situation } from '../attacks/volley';
import { isSpentByUse, usableWeapons } from '../attacks/weapon-choice';
import type { EventData } from '../battle/events';
import type { DeployedUnit, Unit } from '../battle/state';
import { testMorale } from '../morale/morale';
import type { Route } from '../movement/route';
import type { Modifier } from '../rules/rule-notes';
import { totalOf, Traits } from '../rules/traits';
import type { Effect } from '../rules/traits';
import type { Choice } from '../rules/vocabulary';
import type { Battle, Play } from '../types';
import { fighterOf, isAlive, livingKinds } from '../units/fighter';
import type { Armament } from '../units/unit-sheet';

/** A charge that the rules allow. */
export interface Charge {
  readonly attacker: DeployedUnit;
  readonly target: DeployedUnit;
  readonly route: Route;
  readonly distance: number;
  /** The weapons that the command chose, if it chose. */
  readonly weaponIds: readonly (string | undefined)[] | undefined;
  readonly model: number | undefined;
  readonly choice: Choice | undefined;
}

const NO_RULES = Traits.of([]);

export function meleeSituation(
  { attacker, target }: Sides,
  distance: number,
  charging: boolean,
  choice?: Choice,
): Situation {
  return {
    phase: 'melee',
    distance,
    charging,
    cover: false,
    attackerShaken: attacker.shaken,
    defenderShaken: target.shaken,
    choice,
  };
}

/** The charger's blows, with the models that it has now. */
export function chargersAttack({ state, content }: Battle, charge: Charge): Attack {
  const { attacker, target, weaponIds, model } = charge;
  const situation = meleeSituation(charge, charge.distance, true, charge.choice);
  const armings = usableWeapons(
    { fighter: fighterOf(state, content, attacker), spent: attacker.spentWeapons, situation },
    ({ id }) => weaponIds?.includes(id) ?? true,
  );
  const named = model !== undefined && isAlive(target.models, model) ? model : undefined;
  return declareAttack(content.rulebook, armings, fighterOf(state, content, target), situation, named);
}

/** Both sides strike, and the loser tests its morale. */
export function fight(play: Play, charge: Charge): void {
  const { attacker: charger, target: defender } = charge;
  const caused = new Map<Unit, number>();
  const credit = (unit: Unit, wounds: number): unknown => caused.set(unit, (caused.get(unit) ?? 0) + wounds);
  const bothStand = (): boolean => charger.modelsLeft > 0 && defender.modelsLeft > 0;
  const strike = (sides: Sides, attack: Attack, kind: EventData<'AttackDeclared'>['kind']): void => {
    const { taken, killed } = resolveAttack(play, sides, attack, kind);
    credit(sides.attacker, taken);
    const dyingBlows = killed.flatMap(({ traits }) => traits.all('melee', 'death', 'inflict-hits'));
    credit(
      sides.target,
      avenge(play, { attacker: sides.target, target: sides.attacker }, dyingBlows, charge.distance),
    );
  };

  const reversed = { attacker: defender, target: charger };
  const first = defendersAttack(
    play,
    reversed,
    charge.distance,
    ({ traits }) => traits.best('melee', 'strike-first') !== undefined,
  );
  strike(reversed, first, 'strike-first');
  if (bothStand()) strike(charge, chargersAttack(play, charge), 'charge');
  if (!bothStand()) return;
  // By id and carrier, since the sheet is another one if an aura's bearer has died in between.
  const hasStruck = ({ id, carriers }: Armament): boolean =>
    first.salvos.some(
      ({ armament }) => armament.id === id && armament.carriers.some((model) => carriers.includes(model)),
    );
  strike(
    reversed,
    defendersAttack(play, reversed, charge.distance, (armament) => !hasStruck(armament)),
    'strike-back',
  );
  if (!bothStand()) return;

  const sideOf = (unit: Unit): EventData<'MeleeResolved'>['sides'][number] => ({
    unitId: unit.id,
    wounds: caused.get(unit) ?? 0,
    modifiers: summedByRule(
      livingKinds(fighterOf(play.state, play.content, unit)).flatMap(({ traits }) =>
        traits.all('melee', 'melee-result', 'modifier'),
      ),
    ),
  });
  const [ours, theirs] = [sideOf(charger), sideOf(defender)];
  const lead = ours.wounds + totalOf(ours.modifiers) - theirs.wounds - totalOf(theirs.modifiers);
  const loser = lead > 0 ? defender : charger;
  play.emit({
    type: 'MeleeResolved',
    data: { sides: [ours, theirs], loserId: lead === 0 ? null : loser.id },
  });
  if (lead !== 0) testMorale(play, loser, true);
}

/** A unit that is charged takes every default, and keeps its once-a-game weapons for an attack of its own. */
function defendersAttack(
  { state, content }: Battle,
  sides: Sides,
  distance: number,
  wanted: (armament: Armament) => boolean,
): Attack {
  const situation = meleeSituation(sides, distance, false);
  const armings = usableWeapons(
    { fighter: fighterOf(state, content, sides.attacker), spent: sides.attacker.spentWeapons, situation },
    (armament) => !isSpentByUse(armament, situation) && wanted(armament),
  );
  return declareAttack(content.rulebook, armings, fighterOf(state, content, sides.target), situation);
}

/** The hits that models deal as they die. Those that these kill deal none. Returns the wounds taken. */
function avenge(play: Play, sides: Sides, dyingBlows: readonly Effect[], distance: number): number {
  let taken = 0;
  for (const { source, value: hits } of summedByRule(dyingBlows)) {
    if (sides.target.modelsLeft === 0) break;
    taken += inflictHits(play, sides, {
      source: hitSource(source, NO_RULES),
      hits,
      phase: 'melee',
      distance,
    }).taken;
  }
  return taken;
}

function summedByRule(effects: readonly Effect[]): Modifier[] {
  const sums = new Map<string, number>();
  for (const { rule, value } of effects) sums.set(rule, (sums.get(rule) ?? 0) + value);
  return [...sums].map(([source, value]) => ({ source, value }));
}
