import { Refusal, suggestName } from '@skald/engine/rules';
import { refuse } from '../refusals';
import { nameKey } from '../rules/rule-name';
import { lengthened } from '../rules/traits';
import type { Effect, Traits } from '../rules/traits';
import { showInches } from '../table/table';
import { unitTraits } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import type { Armament } from '../units/unit-sheet';
import { livingCopies } from './attack';
import type { Arming } from './attack';
import type { Situation } from './situation';

export interface Armoury {
  readonly fighter: Fighter;
  readonly target: Fighter;
  readonly situation: Pick<Situation, 'phase' | 'distance'>;
}

/** Every weapon that can be used, of those that `wanted` lets through. */
export function usableWeapons(armoury: Armoury, wanted?: (armament: Armament) => boolean): Arming[] {
  const { fighter, situation } = armoury;
  const ready: Arming[] = [];
  for (const armament of fighter.sheet.armaments) {
    if (whyUnusable(armoury, armament) || wanted?.(armament) === false) continue;
    ready.push({ armament, copies: livingCopies(armament, fighter.models) });
  }
  const needsPair = ({ traits }: Armament): boolean =>
    traits.best(situation.phase, 'needs-pair') !== undefined;
  const pairs = ({ weapon }: Armament, other: Armament): boolean =>
    weapon.linkedTo === undefined
      ? !needsPair(other)
      : nameKey(other.weapon.name) === nameKey(weapon.linkedTo);
  // Dropping one weapon may leave another without its pair.
  for (let paired = ready; ;) {
    const all = paired;
    paired = all.filter(
      ({ armament: own }) =>
        !needsPair(own) ||
        all.some(({ armament: other }) => other.id !== undefined && other.id !== own.id && pairs(own, other)),
    );
    if (paired.length === all.length) return paired;
  }
}

/** What attacks an enemy that the unit moves through. */
export function passingWeapons({ sheet, models, spent }: Fighter): Arming[] {
  return sheet.armaments
    .filter((armament) => armament.inPassing && !isSpent(armament, spent, 'shooting'))
    .map((armament) => ({ armament, copies: livingCopies(armament, models) }))
    .filter(({ copies }) => copies > 0);
}

/** The rules of both sides that change a weapon's range: the weapon's own first. */
export function rangeRules({ traits }: Armament, guard?: Traits): Effect[] {
  if (!traits.best('shooting', 'range') && !guard?.best('shooting', 'range')) return [];
  const rules = [
    ...traits.all('shooting', 'declaration', 'range').filter(({ affects }) => affects === 'weapon'),
    ...(guard?.all('shooting', 'declaration', 'range').filter(({ affects }) => affects === 'enemy') ?? []),
  ];
  const ignoresPenalties =
    rules.length > 0 && traits.all('shooting', 'declaration', 'ignore-penalties').length > 0;
  return ignoresPenalties ? rules.filter(({ value }) => value > 0) : rules;
}

/** How far a weapon shoots, at a target or else at best. */
export function rangeOf(armament: Armament, target?: Fighter): number {
  const { range = 0 } = armament.weapon;
  return range === 0 || armament.inPassing
    ? 0
    : lengthened(range, rangeRules(armament, target && unitTraits(target)));
}

/** The weapons that a command names, or all that can be used. Each name must give at least one. */
export function chooseWeapons(armoury: Armoury, names: readonly string[] | undefined): Arming[] | Refusal {
  if (!names) return usableWeapons(armoury);
  const weapons = armoury.fighter.sheet.armaments.filter(({ id }) => id !== undefined);
  const isNamed = ({ id, weapon }: Armament, name: string): boolean =>
    id === name || nameKey(weapon.name) === nameKey(name);
  const chosen = usableWeapons(
    armoury,
    (armament) => armament.id === undefined || names.some((name) => isNamed(armament, name)),
  );
  for (const name of names) {
    if (chosen.some(({ armament }) => isNamed(armament, name))) continue;
    const meant = weapons.find((armament) => isNamed(armament, name));
    if (meant) return explain(armoury, meant);
    const hint = suggestName(
      name,
      weapons.map(({ weapon }) => weapon.name),
    );
    return refuse('unknown-weapon', `the unit has no weapon "${name}"${hint}`);
  }
  return chosen;
}

/** Why a unit has nothing to shoot with. */
export function explainUnarmed(armoury: Armoury): Refusal {
  const [longest] = armoury.fighter.sheet.armaments
    .filter(({ weapon }) => weapon.range)
    .sort((a, b) => (b.weapon.range ?? 0) - (a.weapon.range ?? 0))
    .sort(
      (a, b) => Number(whyUnusable(armoury, b) === 'range') - Number(whyUnusable(armoury, a) === 'range'),
    );
  return longest ? explain(armoury, longest) : refuse('weapon-unavailable', 'the unit has no ranged weapon');
}

export function isSpentByUse({ id, traits }: Armament, phase: Situation['phase']): boolean {
  return id !== undefined && traits.best(phase, 'once-a-game') !== undefined;
}

function isSpent(armament: Armament, spent: readonly string[], phase: Situation['phase']): boolean {
  return spent.includes(armament.id ?? '') && isSpentByUse(armament, phase);
}

type Unusable = 'passing' | 'kind' | 'carriers' | 'spent' | 'range';

function whyUnusable({ fighter, target, situation }: Armoury, armament: Armament): Unusable | undefined {
  const { range = 0 } = armament.weapon;
  if (armament.inPassing) return 'passing';
  if (range > 0 !== (situation.phase === 'shooting')) return 'kind';
  if (range > 0 && (situation.distance ?? 0) > rangeOf(armament, target)) return 'range';
  if (livingCopies(armament, fighter.models) === 0) return 'carriers';
  return isSpent(armament, fighter.spent, situation.phase) ? 'spent' : undefined;
}

function explain(armoury: Armoury, armament: Armament): Refusal {
  const { name, range = 0, linkedTo } = armament.weapon;
  const cause = whyUnusable(armoury, armament) ?? 'pair';
  if (cause === 'range') {
    const distance = showInches(armoury.situation.distance ?? 0);
    return refuse(
      'out-of-range',
      `${name} reaches ${rangeOf(armament, armoury.target)}", and the target is ${distance} away`,
    );
  }
  const causes = {
    passing: 'fires only at an enemy that the unit moves through',
    kind: `is a ${range > 0 ? 'ranged' : 'melee'} weapon`,
    carriers: 'has no living model to carry it',
    spent: 'has been used, and works once a game',
    pair: `attacks only together with ${linkedTo ?? 'a weapon that needs no pair'}`,
  };
  return refuse('weapon-unavailable', `${name} ${causes[cause]}`);
}
