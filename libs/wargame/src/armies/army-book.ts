import { printable, shorten } from '@skald/engine/rules';
import { WARGAME_LIMITS } from '../limits';
import type { Rulebook } from '../rules/rulebook';
import { rulesOfSpell } from '../spells/spell';
import type { Spell } from '../spells/spell';
import type { Army, UnplayedSpell } from './army';
import type { ArmyBookFile, BookSpell, BookUnit } from './army-book-file';
import { profileOf } from './army-forge';
import type { ForgeRow } from './army-forge-file';
import { cleanName } from './army-forge-outfit';
import { problemAt } from './army-problem';
import type { ArmyDraft } from './army-problem';
import { readBookSpell } from './book-spell';
import { freeId } from './free-id';
import { UnreadableSpell } from './spell-parameters';

/** Reads a book as the list of all its units, each once and with its default gear. */
export function readArmyBook({ name, units, spells }: ArmyBookFile): ArmyDraft {
  return {
    army: {
      ...(name?.trim() && { name: cleanName(name) }),
      ...readSpells(spells ?? []),
      units: units.map((unit) => profileOf([rowOf(unit)])),
    },
    problems: [],
    isBook: true,
    locate(path, message) {
      // Equal weapons are merged and items are opened, so a weapon's position is not the book's.
      const [, , field, position, ...inner] = path;
      if (field === 'points') return problemAt([...path.slice(0, 2), 'cost'], message);
      if (field !== 'weapons' || position === undefined) return problemAt(path, message);
      return problemAt(path.slice(0, 2), `has a weapon whose ${inner.join(' ')} ${message}`);
    },
  };
}

/** Nobody chose a book's spells, so one with an unknown rule is set aside and does not stop a battle. */
export function withKnownSpells(army: Army, rulebook: Rulebook): Army {
  const unplayedSpells = [...(army.unplayedSpells ?? [])];
  const spells = (army.spells ?? []).filter((spell) => {
    if (typeof spell === 'string') return true;
    const unknown = rulesOfSpell(spell).filter((rule) => !rulebook.knows(rule));
    if (unknown.length > 0) {
      unplayedSpells.push(unplayed(spell.name, `no content defines ${unknown.join(' or ')}`));
    }
    return unknown.length === 0;
  });
  return { ...army, spells, ...(unplayedSpells.length > 0 && { unplayedSpells }) };
}

function rowOf({ weapons, items, ...unit }: BookUnit): ForgeRow {
  // Default gear without a count is on every model.
  const loadout = [...weapons, ...(items ?? [])].map((gear) => ({ ...gear, count: gear.count ?? unit.size }));
  return { ...unit, loadout };
}

function readSpells(written: readonly BookSpell[]): Pick<Army, 'spells' | 'unplayedSpells'> {
  const spells: Spell[] = [];
  const unplayedSpells: UnplayedSpell[] = [];
  for (const spell of written) {
    try {
      spells.push(readBookSpell(spell, freeId(spell.name, 'spell', new Set(spells.map(({ id }) => id)))));
    } catch (error) {
      if (!(error instanceof UnreadableSpell)) throw error;
      unplayedSpells.push(unplayed(spell.name, error.message));
    }
  }
  return { spells, ...(unplayedSpells.length > 0 && { unplayedSpells }) };
}

function unplayed(name: string, cause: string): UnplayedSpell {
  return {
    name,
    cause: shorten(printable(cause).replace(/\p{Surrogate}/gu, '\ufffd'), WARGAME_LIMITS.causeLength - 1),
  };
}
