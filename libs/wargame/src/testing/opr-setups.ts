import fc from 'fast-check';
import { isRated } from '../rules/rule-definition';
import type { RuleDefinition } from '../rules/rule-definition';
import { at, blade, gun, hero, opr, requestOf } from './skirmish';

const rules = opr.definitions.rules as RuleDefinition[];
const written = rules
  .filter(({ name }) => !['Hero', 'Tough', 'Transport'].includes(name))
  .map((rule) => (rule.suffix ? `Shred ${rule.name}` : `${rule.name}${isRated(rule) ? '(2)' : ''}`));

const TABLE = {
  width: 48,
  height: 36,
  terrain: [
    { ...at(8, 14), width: 8, height: 8, cover: true, difficult: true },
    { ...at(22, 16), width: 3, height: 4, impassable: true, blocksSight: true },
    { ...at(30, 8), width: 8, height: 20, dangerous: true },
  ],
};

const SPELLS = [
  { id: 'dart', name: 'Dart', range: 24, hits: 2, rules: ['Surge'], rollsFaces: true, picksModel: true },
  { id: 'brand', name: 'Brand', range: 24, targets: 2, marks: 'Rending' },
];

/** Small battles that between them have every rule of `opr-3.5`, dealt at random to units, weapons and heroes. */
export function oprSetups(seed: number) {
  const [deck = []] = fc.sample(fc.shuffledSubarray(written, { minLength: written.length }), {
    seed,
    numRuns: 1,
  });
  const troop = (size: number, ...more: string[]) => {
    const [own, ranged, melee] = [deck.splice(0, 4), deck.splice(0, 1), deck.splice(0, 1)];
    // What is dealt to a weapon is the model's too, since most rules do nothing on a weapon.
    return {
      size,
      rules: [...more, ...own, ...ranged, ...melee, ...(size === 1 ? ['Tough(6)'] : [])],
      weapons: [gun(...ranged), blade(...melee)].map((weapon) => ({ ...weapon, count: size, attacks: 2 })),
    };
  };
  const army = () => [
    { ...troop(4), heroes: [hero({ rules: ['Tough(3)', 'Caster(2)', 'Mend'], weapons: [blade()] })] },
    troop(3, 'Fearless', 'No Retreat'),
    troop(1),
    { rules: ['Tough(3)', 'Transport(6)'] },
  ];
  const setups = [];
  while (deck.length > 0) {
    setups.push(requestOf({ red: army(), blue: army(), table: TABLE, redArmy: { spells: SPELLS } }));
  }
  return setups;
}
