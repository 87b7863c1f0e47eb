import type { Army } from '../armies/army';
import type { WargameContent } from '../rules/content';
import type { HeldRule, Rulebook } from '../rules/rulebook';
import { bareArmament } from '../units/unit-sheet';
import type { Armament } from '../units/unit-sheet';
import type { Spell } from './spell';

export function spellsOf({ spells }: Pick<Army, 'spells'>, content: WargameContent): readonly Spell[] {
  if (!spells) return content.standardSpells;
  return spells.flatMap((spell) => (typeof spell === 'string' ? (content.spells.get(spell) ?? []) : spell));
}

const PICKS_MODEL: HeldRule = {
  rule: {
    id: '',
    name: 'one model',
    aliases: [],
    description: '',
    phases: ['spell'],
    effects: [{ step: 'declaration', affects: 'weapon', kind: 'single-out' }],
  },
  rating: 1,
  phases: ['spell'],
  isAura: false,
};

const weapons = new WeakMap<Spell, { rulebook: Rulebook; weapon: Armament }>();

/** A spell's hits, as a weapon with its rules. */
export function spellAsWeapon(spell: Spell, rulebook: Rulebook): Armament {
  const known = weapons.get(spell);
  if (known?.rulebook === rulebook) return known.weapon;
  const weapon = bareArmament(spell.name, spell.rules ?? [], rulebook, spell.picksModel ? [PICKS_MODEL] : []);
  weapons.set(spell, { rulebook, weapon });
  return weapon;
}
