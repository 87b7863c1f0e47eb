import type { Refusal } from '@skald/engine/rules';
import { profilesOf, writtenRulesOf } from '../armies/army';
import type { Army } from '../armies/army';
import { jsonBytes, mostBytes, toughestOf } from '../attacks/attack-size';
import { forwardRules } from '../deployment/placement';
import { areNeighbours, slotsIn, zoneOf } from '../deployment/zones';
import { entryAt } from '../entry-at';
import { WARGAME_LIMITS as LIMITS } from '../limits';
import { refuse } from '../refusals';
import type { WargameContent } from '../rules/content';
import { totalOf } from '../rules/traits';
import { spellAsWeapon, spellsOf } from '../spells/spellbook';
import { freshFighter, unitTraits } from '../units/fighter';
import type { WargameSetup } from './setup';

/** Refuses what could get stuck later: a unit with nowhere to deploy, or more than one append can hold. */
export function checkCapacity(setup: WargameSetup, content: WargameContent): Refusal | undefined {
  const bytes = jsonBytes(setup);
  if (bytes > LIMITS.setupBytes) {
    return refuse(
      'setup-too-large',
      `the set-up takes ${bytes} bytes in the native form, and at most ${LIMITS.setupBytes} can be stored`,
    );
  }
  return checkRoom(setup, 0, content) ?? checkRoom(setup, 1, content) ?? checkAttacks(setup, content);
}

/** There must be room however badly both sides place their units. */
function checkRoom(
  { table, teams }: WargameSetup,
  side: number,
  { rulebook }: WargameContent,
): Refusal | undefined {
  const { id, army } = entryAt(teams, side);
  const enemy = entryAt(teams, 1 - side).army;
  const zone = zoneOf(table, side);
  const intruders = enemy.units.filter((unit) => {
    const forward = forwardRules(unitTraits(freshFighter(unit, rulebook, enemy.factionRules)), true);
    return areNeighbours(zone, zoneOf(table, 1 - side, totalOf(forward)));
  }).length;
  const room = slotsIn(table, zone).length;
  if (room >= army.units.length + intruders) return undefined;
  const others = intruders > 0 ? ` and ${intruders} enemies that can deploy there` : '';
  return refuse(
    'army-does-not-fit',
    `the zone of ${id} has sure room for ${room} units, not for its ${army.units.length}${others}`,
  );
}

function checkAttacks({ teams }: WargameSetup, content: WargameContent): Refusal | undefined {
  const gifts = possibleGifts(
    teams.map(({ army }) => army),
    content,
  );
  const fighters = teams.map(({ army }, side) => {
    const granted = [...entryAt(gifts, side)];
    return army.units.map((unit) => freshFighter(unit, content.rulebook, army.factionRules, granted));
  });
  for (const [side, { id, army }] of teams.entries()) {
    const enemy = toughestOf(entryAt(fighters, 1 - side));
    const spells = spellsOf(army, content).flatMap((spell) =>
      spell.hits === undefined
        ? []
        : { source: spellAsWeapon(spell, content.rulebook), hits: spell.hits, targets: spell.targets ?? 1 },
    );
    const index = entryAt(fighters, side).findIndex(
      (fighter) => mostBytes(fighter, spells, enemy) > LIMITS.attackBytes,
    );
    if (index < 0) continue;
    const unit = `${entryAt(army.units, index).name} of ${id}`;
    return refuse(
      'attack-too-large',
      `one activation of ${unit} could roll more dice than can be stored; give it fewer attacks, weapons or multipliers`,
    );
  }
  return undefined;
}

/** For each side, every rule that its own army can give it or the other can lay on it. A gift may itself give. */
function possibleGifts(armies: readonly Army[], content: WargameContent): Set<string>[] {
  const gifts = armies.map(() => new Set<string>());
  const receive = (side: number, rule: string | undefined): void => {
    if (rule === undefined || entryAt(gifts, side).has(rule)) return;
    entryAt(gifts, side).add(rule);
    passOn(side, rule);
  };
  const passOn = (side: number, text: string): void => {
    for (const { kind, rules = [] } of content.rulebook.effectsOf(text)) {
      if (!kind.startsWith('grant-')) continue;
      for (const rule of rules) receive(kind === 'grant-enemy' ? 1 - side : side, rule);
    }
  };
  armies.forEach((army, side) => {
    for (const { grants, marks, hinders } of spellsOf(army, content)) {
      receive(side, grants ?? marks);
      receive(1 - side, hinders);
    }
    const written = [...army.units.flatMap(profilesOf).flatMap(writtenRulesOf), ...(army.factionRules ?? [])];
    for (const text of new Set(written)) passOn(side, text);
  });
  return gifts;
}
