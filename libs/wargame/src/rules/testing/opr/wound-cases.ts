import { BLUE_IN_COVER, charged, charging, duel, shooting, STEADY } from '../../../testing/duels';
import type { Duel } from '../../../testing/duels';
import { BLUE_CHARGES, castingBolt, times } from '../../../testing/opr';
import { blade, CHARGE, gun, hero, SHOOT } from '../../../testing/skirmish';
import type { RuleCase, RuleCases } from '../rule-case';
import { alike } from './alike';
import {
  alsoActs,
  alsoRests,
  ANY_HIT,
  ANY_WEAPON,
  AP_LEFT,
  apOf,
  CHARGES,
  DICE_FOR_A_SIX,
  expectMeasure,
  FAR,
  makes,
  TO_BLOCK,
  TO_HIT,
  WOUNDS_OF_A_ONE,
} from './measures';

const stopsRegeneration = (rule: string, of: RuleCase) =>
  alsoRests(
    alsoActs(of, 'stops Regeneration', () =>
      expect(shooting({ weapon: [rule], target: ['Regeneration'] }, [4, 2]).wounds).toBe(1),
    ),
    'a rule that ignores wounds on 6 still rolls',
    () => expect(shooting({ weapon: [rule], target: ['Protected'] }, [4, 2, 6]).wounds).toBe(0),
  );

const apOnSix = (rule: string, ap: number) =>
  alsoRests(
    makes(apOf(6), ap, ANY_WEAPON, { weapon: [rule] }),
    'a 5 has none, nor the hit that a 6 adds',
    () => {
      expectMeasure(apOf(5), 0, ANY_WEAPON, { weapon: [rule] });
      const { groups } = shooting({ weapon: [rule, 'Surge'] }, [6, 6, 6]).first('DefenseRolled');
      expect(groups.map((group) => group.ap)).toEqual([ap, 0]);
    },
  );

const apAgainstTough = (rule: string, ap: number, tough: number, occasions = ANY_WEAPON) => {
  const squad = (rules: string[]): Duel => ({ weapon: [rule], blue: { rules } });
  return alsoRests(
    makes(apOf(5), ap, occasions, squad([`6x Tough(${tough})`])),
    'it needs more than half to be so tough',
    () => {
      expectMeasure(apOf(5), 0, occasions, squad([`5x Tough(${tough})`]));
      expectMeasure(apOf(5), 0, occasions, squad([`Tough(${tough - 1})`]));
    },
  );
};

/** The wounds that land when the die to ignore them shows `face`, and when it shows one less. */
const woundsAround = (attack: typeof shooting, target: string[], face: number) =>
  [face, face - 1].map((die) => attack({ target }, [4, 2, die]).wounds);

const ignoresOn = (target: string[], face: number, spellFace = face): RuleCase => ({
  acts: [
    `ignores a wound on ${face}+, and a spell's on ${spellFace}+`,
    () => {
      expect(woundsAround(shooting, target, face)).toEqual([0, 1]);
      expect(woundsAround(castingBolt, target, spellFace)).toEqual([0, 1]);
      expect(charging({ target }, [4, 2, face]).wounds).toBe(0);
    },
  ],
  rests: [
    'rolls nothing if the hero lacks it',
    () => expect(shooting({ target, blue: { heroes: [hero()] } }, [4, 2]).wounds).toBe(1),
  ],
});

const ONLY_THAT: RuleCase = {
  acts: [
    'leaves AP alone',
    () => expectMeasure(apOf(6), 0, ANY_WEAPON, { weapon: ['Ignores Regeneration'] }),
  ],
  rests: [
    'leaves a 6 to block alone',
    () => expectMeasure(DICE_FOR_A_SIX, 1, ANY_WEAPON, { weapon: ['Ignores Regeneration'] }),
  ],
};

const rerollsSixes = (name: string) =>
  alsoRests(makes(DICE_FOR_A_SIX, 2, ANY_WEAPON, { weapon: [name] }), 'a 5 to block stands', () =>
    expect(shooting({ weapon: [name] }, [4, 5]).wounds).toBe(0),
  );

const LED = { size: 2, defense: 2, heroes: [hero({ defense: 5 })] };

export const WOUND_CASES: RuleCases = {
  AP: alsoActs(makes(apOf(5), 2, ANY_WEAPON, { weapon: ['AP(2)'] }), 'takes it from the roll to block', () =>
    expectMeasure(TO_BLOCK, 6, ANY_HIT, { weapon: ['AP(2)'] }),
  ),
  'Piercing Assault': makes(apOf(5), 1, CHARGES, { model: ['Piercing Assault'] }),
  Honed: makes(apOf(5), 2, CHARGES, { model: ['Honed(2)'] }),
  Havocbound: makes(apOf(5), 1, ['a far shot', ...CHARGES], { model: ['Havocbound'] }),
  Blunted: {
    acts: [
      "takes X from its bearer's AP",
      () => expectMeasure(AP_LEFT, 1, ANY_WEAPON, { model: ['Blunted(1)'] }),
    ],
    rests: ['leaves no less than 0', () => expectMeasure(TO_BLOCK, 4, ANY_WEAPON, { model: ['Blunted(1)'] })],
  },
  Crack: apOnSix('Crack', 2),
  Destructive: apOnSix('Destructive', 4),
  Rending: stopsRegeneration('Rending', apOnSix('Rending', 4)),
  Shatter: apAgainstTough('Shatter', 2, 3),
  'Melee Slayer': apAgainstTough('Melee Slayer', 2, 3, CHARGES),
  Tear: apAgainstTough('Tear', 4, 9),
  Disintegrate: stopsRegeneration(
    'Disintegrate',
    alsoRests(
      makes(apOf(5), 2, ANY_WEAPON, { weapon: ['Disintegrate'], blue: { defense: 3 } }),
      'Defense 4+ is too poor',
      () => expectMeasure(apOf(5), 0, ANY_WEAPON, { weapon: ['Disintegrate'] }),
    ),
  ),
  'Ignores Regeneration': stopsRegeneration('Ignores Regeneration', ONLY_THAT),
  Bane: stopsRegeneration('Bane', rerollsSixes('Bane')),
  ...alike(['Mischievous', 'Bestial', 'Scrapper', 'Lacerate'], rerollsSixes),
  ...alike(['Warbound', 'Infected', 'Destroyer', 'Shred'], (name) =>
    alsoRests(
      makes(WOUNDS_OF_A_ONE, 2, ANY_WEAPON, { model: [name] }),
      'a 2 adds none, and Deadly multiplies none',
      () => {
        expect(shooting({ model: [name] }, [4, 2]).wounds).toBe(1);
        expect(shooting({ model: [name], weapon: ['Deadly(3)'], target: ['Tough(9)'] }, [4, 1]).wounds).toBe(
          4,
        );
      },
    ),
  ),
  Rupture: stopsRegeneration('Rupture', {
    acts: [
      'adds a wound for a 6 to hit',
      () => expect(shooting({ weapon: ['Rupture'] }, [6, 2]).wounds).toBe(2),
    ],
    rests: ['adds none for a 5', () => expect(shooting({ weapon: ['Rupture'] }, [5, 2]).wounds).toBe(1)],
  }),
  Unstoppable: stopsRegeneration('Unstoppable', {
    acts: [
      'ignores penalties to hit, to AP and to range',
      () => {
        const weapon = ['Unstoppable'];
        expectMeasure(TO_HIT, 4, ANY_WEAPON, { weapon, model: ['Wild Aim'], target: ['Evasive'] });
        expectMeasure(apOf(5), 1, ANY_WEAPON, { weapon: [...weapon, 'AP(1)'], target: ['Fortified'] });
        expect(shooting({ weapon, target: ['Ranged Shrouding'], distance: 24 }, [4, 6]).hits).toBe(1);
      },
    ],
    rests: [
      "keeps its own bonuses, and the target's to block",
      () => {
        expectMeasure(TO_HIT, 3, ANY_WEAPON, { weapon: ['Unstoppable', 'Precise'], target: ['Evasive'] });
        expectMeasure(TO_BLOCK, 3, ANY_WEAPON, { weapon: ['Unstoppable'], target: ['Shielded'] });
      },
    ],
  }),
  Hazardous: {
    acts: [
      'has AP 4, and wounds its own unit for a 1 to hit',
      () => {
        expectMeasure(apOf(5), 4, ANY_WEAPON, { weapon: ['Hazardous'] });
        expect(shooting({ weapon: ['Hazardous'], red: { size: 5 } }, [1]).woundsTo('red')).toBe(1);
      },
    ],
    rests: [
      'spares it for a 2 that is modified to 1',
      () => expect(shooting({ weapon: ['Hazardous'], model: ['Bad Shot'] }, [2]).woundsTo('red')).toBe(0),
    ],
  },
  Blast: {
    acts: [
      'multiplies every hit, the added ones too, and ignores cover',
      () =>
        expect(
          shooting({ weapon: ['Blast(3)', 'Surge'], terrain: BLUE_IN_COVER }, [6, 3, ...times(5, 4)]),
        ).toMatchObject({ hits: 6, wounds: 1 }),
    ],
    rests: [
      "stops at the target's models",
      () => expect(shooting({ weapon: ['Blast(3)'], blue: { size: 2 } }, [4, 6, 6]).hits).toBe(2),
    ],
  },
  Deadly: {
    acts: [
      'is rolled before plain weapons, and deals X wounds',
      () => {
        const red = { weapons: [gun(), { ...gun('Deadly(3)'), name: 'Lance' }] };
        expect(shooting({ red, target: ['Tough(6)'] }, [4, 2, 1]).wounds).toBe(3);
      },
    ],
    rests: [
      'spills none over',
      () => expect(shooting({ weapon: ['Deadly(3)'] }, [4, 2]).killed).toHaveLength(1),
    ],
  },
  Takedown: {
    acts: [
      'is rolled first, at one model, which blocks on its own Defense',
      () => {
        const red = { weapons: [{ ...gun('Deadly(3)'), name: 'Lance' }, gun('Takedown')] };
        expect(shooting({ red, blue: LED, order: { modelId: 'h1' } }, [4, 4, 1]).killed).toEqual(['h1']);
      },
    ],
    rests: [
      'wounds no other model',
      () => {
        const red = { weapons: [{ ...gun('Takedown', 'Blast(3)'), attacks: 2 }] };
        expect(shooting({ red, order: { modelId: 'm4' } }, [4, 4, 2, 2]).killed).toEqual(['m4']);
      },
    ],
  },
  Limited: {
    acts: [
      'fires once in a game',
      () => {
        const game = duel(gun, { weapon: ['Limited'] });
        game.play(SHOOT, [1]);
        expect(game.nextRound().refusalOf(SHOOT)).toBe('weapon-unavailable');
      },
    ],
    rests: [
      'is not spent by an attack that leaves it out',
      () => {
        const game = duel(blade, { red: { weapons: [blade('Limited'), { ...blade(), name: 'Fist' }] } });
        game.play({ ...CHARGE, weapons: ['Fist'] }, [1]);
        expect(game.play(BLUE_CHARGES, [1, 1]).first('AttackDeclared').weapons).toEqual(['Blade', 'Fist']);
      },
    ],
  },

  ...alike(['Sturdy', 'Guarded'], (name) => makes(TO_BLOCK, 3, FAR, { target: [name] })),
  Shielded: makes(TO_BLOCK, 3, ANY_WEAPON, { target: ['Shielded'] }),
  Braced: makes(TO_BLOCK, 3, ANY_HIT, { target: ['Braced'] }),
  Exposed: makes(TO_BLOCK, 5, ANY_HIT, { target: ['Exposed'] }),
  ...alike(['Primeborn', 'Guardian', 'Ossified', 'Warden'], (name) =>
    makes(AP_LEFT, 1, FAR, { target: [name] }),
  ),
  Fortified: alsoRests(makes(AP_LEFT, 1, ANY_HIT, { target: ['Fortified'] }), 'AP stops at 0', () =>
    expectMeasure(TO_BLOCK, 4, ANY_HIT, { target: ['Fortified'] }),
  ),
  Armor: {
    acts: ["sets the unit's Defense", () => expectMeasure(TO_BLOCK, 2, ANY_HIT, { target: ['Armor(2)'] })],
    rests: [
      "leaves AP its effect, and a hero's does not cover the unit",
      () => {
        expectMeasure(TO_BLOCK, 3, ANY_HIT, { target: ['Armor(2)'], weapon: ['AP(1)'] });
        expectMeasure(TO_BLOCK, 4, ANY_HIT, { blue: { heroes: [hero({ rules: ['Armor(2)'] })] } });
      },
    ],
  },

  Regeneration: ignoresOn(['Regeneration'], 5),
  ...alike(['Plaguebound', 'Cursed Undead', 'Self-Repair', 'Protected'], (name) => ignoresOn([name], 6)),
  ...alike(['Knightborn', 'Angelic Blessing'], (name) => ignoresOn([name], 6, 4)),
  Resistance: ignoresOn(['Resistance'], 6, 2),
  ...alike(['Self-Repair Boost', 'Cursed Undead Boost'], (name) =>
    alsoRests(ignoresOn([name, name.replace(' Boost', '')], 5), 'nor without its base rule', () =>
      expect(shooting({ target: [name] }, [4, 2]).wounds).toBe(1),
    ),
  ),
  Tough: {
    acts: [
      'finishes one model before it hurts the next',
      () => {
        const red = { weapons: [{ ...gun(), attacks: 4 }] };
        expect(shooting({ red, target: ['Tough(3)'] }, [...times(4, 4), ...times(4, 2)]).killed).toHaveLength(
          1,
        );
      },
    ],
    rests: [
      'goes after the plain models that it has joined',
      () => expect(shooting({ target: ['1x Tough(3)'] }, [4, 2]).killed).toHaveLength(1),
    ],
  },
  Hero: {
    acts: [
      "joins a unit, attacks on its own Quality, blocks on the unit's Defense and falls last",
      () => {
        const red = { size: 2, weapons: [], heroes: [hero({ quality: 2, weapons: [blade()] })] };
        expect(charged({ red }, [2, 2, STEADY]).wounds).toBe(1);
        const volley = { weapons: [{ ...gun(), attacks: 3 }] };
        expect(shooting({ red: volley, blue: LED }, [4, 4, 4, 2, 1, 1, STEADY]).killed).toEqual(['m2', 'm1']);
      },
    ],
    rests: [
      'blocks on its own Defense once it is alone',
      () => {
        const game = duel(gun, { red: { weapons: [{ ...gun(), attacks: 2 }] }, blue: LED });
        game.play(SHOOT, [4, 4, 1, 1, STEADY]);
        expect(game.nextRound().play(SHOOT, [4, 1, 4]).killed).toEqual(['h1']);
      },
    ],
  },
};
