import { WARGAME_LIMITS } from '../limits';
import { sum } from '../numbers';
import { totalOf } from '../rules/traits';
import type { Effect, Traits } from '../rules/traits';
import type { Kind, Step } from '../rules/vocabulary';
import { maxWoundsOf } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import { bareArmament } from '../units/unit-sheet';
import type { Armament } from '../units/unit-sheet';
import { MOST_GENERATIONS } from './volley';

// Upper bounds on the JSON that dice leave in the log, as if every condition held and every die fell the worst way.
// A set-up is checked against them, since a command cannot be refused once its dice are rolled.

const BYTES_PER_DIE = 2;
/** Three events in their envelopes, with the longest ids. */
const BYTES_PER_VOLLEY = 2400;
/** A model's line in `WoundsAllocated`, and its `ModelKilled`. */
const BYTES_PER_DEATH = 500;
/** One mention of a rule, besides its name. */
const BYTES_PER_NOTE = 70;

/** The most that any unit of an army adds to an attack on it. */
export interface Toughest {
  readonly models: number;
  readonly defenseDice: number;
  readonly wardDice: number;
  readonly hitRerolls: boolean;
  readonly noteBytes: number;
  readonly wardBytes: number;
}

/** The hits of a spell or a power. */
interface Strike {
  readonly source: Armament;
  readonly hits: number;
  readonly targets: number;
}

export function toughestOf(fighters: readonly Fighter[]): Toughest {
  const all = fighters.flatMap(({ sheet }) => sheet.kinds.map(({ traits }) => traits.in('any')));
  const most = (measure: (effects: readonly Effect[]) => number): number =>
    all.reduce((highest, effects) => Math.max(highest, measure(effects)), 0);
  const wards = (effects: readonly Effect[]): Effect[] =>
    effects.filter(({ kind }) => kind === 'ignore-wounds');
  return {
    models: Math.max(...fighters.map(({ models }) => models.length)),
    defenseDice:
      1 +
      most(
        (effects) =>
          effects.filter(
            ({ kind, step }) => kind === 'roll-to-reduce' || (kind === 'reroll' && step === 'defense'),
          ).length,
      ),
    wardDice: most((effects) => new Set(wards(effects).map(({ rule, step }) => `${step} ${rule}`)).size),
    hitRerolls:
      most((effects) => Number(effects.some(({ kind, step }) => kind === 'reroll' && step === 'hit'))) > 0,
    noteBytes: most((effects) => noteBytes(effects.filter(({ affects }) => affects !== 'weapon'))),
    wardBytes: most((effects) => noteBytes(wards(effects))),
  };
}

/** The most that one unit's share of an activation can write: its attack, its spells and powers, and the hits that it sends back. */
export function mostBytes(fighter: Fighter, spells: readonly Strike[], enemy: Toughest): number {
  const { sheet, models } = fighter;
  const ofModels = (step: Step, kind: Kind): Effect[] =>
    sheet.models.flatMap(({ traits }) => traits.all('any', step, kind));
  const attackWith = (wanted: (armament: Armament) => boolean): number =>
    sum(
      sheet.armaments.filter(wanted).map(({ weapon, carriers, traits, ownTraits }) => {
        const each = weapon.attacks + totalOf(ownTraits.all('any', 'declaration', 'extra-attacks'));
        return volleyBytes(traits, carriers.length * each, enemy);
      }),
    );
  const shooting = attackWith(({ weapon, inPassing }) => !inPassing && Boolean(weapon.range));
  const melee = attackWith(({ weapon, inPassing }) => !inPassing && !weapon.range);
  const passing = attackWith(({ inPassing }) => inPassing);
  const deaths = enemy.models * (BYTES_PER_DEATH + enemy.wardBytes);
  const targets = 1 + Number(sheet.rulebook.core.splitFire) + Number(passing > 0);

  const forWounds = sheet.models.flatMap(({ traits, toughness }) =>
    traits
      .all('any', 'allocation', 'inflict-hits')
      .map(({ rule, value }) => ({ rule, value: value * toughness })),
  );
  const reprisals = [
    ...ofModels('death', 'inflict-hits'),
    ...ofModels('melee-result', 'burn-out'),
    ...forWounds,
  ];
  const reprisalBytes =
    2 * new Set(reprisals.map(({ rule }) => rule)).size * volleyBytes(undefined, 0, enemy) +
    diceBytes(undefined, totalOf(reprisals), enemy);

  const freeCasts = totalOf(ofModels('cast', 'cast-spells'));
  const paidCasts = ofModels('cast', 'cast-with-tokens').length > 0 ? spells.length : 0;
  const casts = Math.min(WARGAME_LIMITS.spellsPerRound, freeCasts + paidCasts);
  const powers = ofModels('power', 'inflict-hits').map(({ rule, rules, value }) => ({
    source: bareArmament(rule, rules, sheet.rulebook),
    hits: value,
    targets: 1,
  }));
  const uses = Math.min(WARGAME_LIMITS.powersPerActivation, powers.length);

  // Dangerous terrain, on the way in and on the way out.
  const ownWards = toughestOf([fighter]).wardDice;
  const terrainBytes = 2 * BYTES_PER_DIE * (1 + ownWards) * maxWoundsOf(models);
  return (
    Math.max(shooting, melee + reprisalBytes) +
    passing +
    targets * deaths +
    casts * largestStrike(spells, enemy) +
    uses * largestStrike(powers, enemy) +
    terrainBytes
  );
}

function largestStrike(strikes: readonly Strike[], enemy: Toughest): number {
  return strikes.reduce((most, { source: { traits }, hits, targets }) => {
    const wounds =
      hits * multiplierOf(traits, enemy) * (1 + totalOf(traits.all('any', 'wound', 'extra-wounds')));
    const deaths = Math.min(enemy.models, wounds) * (BYTES_PER_DEATH + enemy.wardBytes);
    return Math.max(most, targets * (volleyBytes(traits, hits, enemy) + deaths));
  }, 0);
}

function volleyBytes(traits: Traits | undefined, attacks: number, enemy: Toughest): number {
  const waveBytes = (dice: number): number =>
    BYTES_PER_VOLLEY +
    2 * noteBytes(traits?.in('any') ?? []) +
    enemy.noteBytes +
    diceBytes(traits, dice, enemy);
  const bonuses = traits?.all('any', 'hit', 'bonus-attacks') ?? [];
  if (bonuses.length === 0) return waveBytes(attacks);
  const earnedByDie = sum(
    bonuses.map(({ value, when }) => value * (when.hitRoll ? 1 : multiplierOf(traits, enemy))),
  );
  return waveBytes(attacks) + waveBytes(diceOf(traits, attacks) * earnedByDie);
}

function diceOf(traits: Traits | undefined, attacks: number): number {
  return attacks * (traits?.all('any', 'hit', 'extra-attacks').length ? MOST_GENERATIONS + 1 : 1);
}

function diceBytes(traits: Traits | undefined, attacks: number, enemy: Toughest): number {
  const at = (step: Step, kind: Kind): Effect[] => traits?.all('any', step, kind) ?? [];
  const dice = diceOf(traits, attacks);
  const hits = dice * multiplierOf(traits, enemy);
  const wounds = hits * (highest(at('wound', 'multiply')) + totalOf(at('wound', 'extra-wounds')));
  const hitDice = dice * (enemy.hitRerolls || at('hit', 'reroll').length > 0 ? 2 : 1);
  const defenseDice = hits * (enemy.defenseDice + Math.min(1, at('defense', 'reroll').length));
  return BYTES_PER_DIE * (hitDice + defenseDice + wounds * enemy.wardDice);
}

/** The most hits that one die can become. */
function multiplierOf(traits: Traits | undefined, enemy: Toughest): number {
  const extra = totalOf(traits?.all('any', 'extra-hits', 'extra-hits') ?? []);
  return (1 + extra) * Math.min(enemy.models, highest(traits?.all('any', 'extra-hits', 'multiply') ?? []));
}

function noteBytes(effects: readonly Effect[]): number {
  return sum(effects.map(({ rule }) => BYTES_PER_NOTE + jsonBytes(rule)));
}

function highest(effects: readonly Effect[]): number {
  return Math.max(1, ...effects.map(({ value }) => value));
}

/** At least the length of a value's JSON in UTF-8. */
export function jsonBytes(value: object | string): number {
  const text = JSON.stringify(value);
  return text.length + 2 * text.replace(/[\x20-\x7e]+/g, '').length;
}
