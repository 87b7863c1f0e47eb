import { BLUE_IN_COVER, charged, charging, duel, shooting, STEADY } from '../../testing/duels';
import { blade, gun, SHOOT } from '../../testing/skirmish';
import type { RuleCase, RuleCases } from './rule-case';

const stopsRegeneration = (rule: string): RuleCase => ({
  acts: [
    'allows no Regeneration',
    () => expect(shooting({ weapon: [rule], target: ['Regeneration'] }, [4, 1]).wounds).toBe(1),
  ],
  rests: [
    'leaves Self-Repair its roll',
    () => expect(shooting({ weapon: [rule], target: ['Self-Repair'] }, [4, 1, 6]).wounds).toBe(0),
  ],
});

const linked = { red: { weapons: [gun(), { ...gun('Linked'), name: 'Twin' }] } };

export const WEAPON_CASES: RuleCases = {
  AP: {
    acts: [
      'takes X from defense rolls',
      () => expect(shooting({ weapon: ['AP(2)'] }, [4, 5]).wounds).toBe(1),
    ],
    rests: [
      'does not stop a natural 6',
      () => expect(shooting({ weapon: ['AP(4)'] }, [4, 6]).wounds).toBe(0),
    ],
  },
  Blast: {
    acts: [
      'multiplies each hit',
      () => expect(shooting({ weapon: ['Blast(3)'] }, [4, 1, 1, 1]).wounds).toBe(3),
    ],
    rests: [
      'makes no more hits than there are models',
      () => expect(shooting({ weapon: ['Blast(3)'], blue: { size: 1 } }, [4, 6]).hits).toBe(1),
    ],
  },
  Deadly: {
    acts: [
      'deals X wounds to one model',
      () => expect(shooting({ weapon: ['Deadly(3)'], target: ['Tough(4)'] }, [4, 1]).wounds).toBe(3),
    ],
    rests: [
      'does not spill over',
      () => expect(shooting({ weapon: ['Deadly(3)'] }, [4, 1]).killed).toEqual(['m10']),
    ],
  },
  Lance: {
    acts: [
      'has 2 AP on the charge',
      () => expect(charging({ weapon: ['Lance'] }, [4, 5, STEADY]).wounds).toBe(1),
    ],
    rests: [
      'has none when striking back',
      () => expect(charged({ weapon: ['Lance'] }, [4, 4]).wounds).toBe(0),
    ],
  },
  Poison: {
    acts: [
      'has a 6 to defend rerolled',
      () => expect(shooting({ weapon: ['Poison'] }, [4, 6, 3]).wounds).toBe(1),
    ],
    rests: [
      'rerolls neither a 5 nor a second 6',
      () => {
        expect(shooting({ weapon: ['Poison'] }, [4, 5]).wounds).toBe(0);
        expect(shooting({ weapon: ['Poison'] }, [4, 6, 6]).wounds).toBe(0);
      },
    ],
  },
  Precise: {
    acts: ['adds 1 to hit', () => expect(shooting({ weapon: ['Precise'] }, [3, 6]).hits).toBe(1)],
    rests: [
      'does not save a natural 1',
      () => expect(shooting({ weapon: ['Precise'], red: { quality: 2 } }, [1]).hits).toBe(0),
    ],
  },
  Reliable: {
    acts: ['hits on 2+', () => expect(shooting({ weapon: ['Reliable'] }, [2, 6]).hits).toBe(1)],
    rests: [
      'leaves modifiers in force',
      () => expect(shooting({ weapon: ['Reliable'], model: ['BadShot'] }, [2]).hits).toBe(0),
    ],
  },
  Rending: {
    acts: [
      'gives a 6 to hit AP 4',
      () =>
        expect(shooting({ weapon: ['Rending', 'AP(1)'] }, [6, 6]).first('DefenseRolled').groups[0].ap).toBe(
          4,
        ),
    ],
    rests: [
      'leaves other hits, and a higher AP, as they are',
      () => {
        expect(shooting({ weapon: ['Rending'] }, [5, 4]).wounds).toBe(0);
        expect(shooting({ weapon: ['Rending', 'AP(5)'] }, [6, 6]).first('DefenseRolled').groups[0].ap).toBe(
          5,
        );
      },
    ],
  },
  Bane: stopsRegeneration('Bane'),
  Unstoppable: stopsRegeneration('Unstoppable'),
  Rupture: {
    acts: [
      'wounds on a 6 to hit that is blocked, past Regeneration',
      () => expect(shooting({ weapon: ['Rupture'], target: ['Regeneration'] }, [6, 6]).wounds).toBe(1),
    ],
    rests: ['adds nothing to a 5', () => expect(shooting({ weapon: ['Rupture'] }, [5, 1]).wounds).toBe(1)],
  },
  Shred: {
    acts: [
      'wounds twice on a 1 to defend',
      () => expect(shooting({ weapon: ['Shred'] }, [4, 1]).wounds).toBe(2),
    ],
    rests: ['wounds once on a 2', () => expect(shooting({ weapon: ['Shred'] }, [4, 2]).wounds).toBe(1)],
  },
  Impact: {
    acts: [
      "adds attacks on the charge: the weapon's own, or a model's plain ones first",
      () => {
        expect(charging({ weapon: ['Impact(2)'] }, [1, 1, 1]).first('HitsRolled').attacks).toBe(3);
        const plain = charging({ model: ['Impact(2)'], weapon: ['AP(2)'] }, [4, 1, 4, 1]);
        expect(plain.all('HitsRolled').map(({ attacks }) => attacks)).toEqual([2, 1]);
        expect(plain.wounds).toBe(0);
      },
    ],
    rests: [
      'adds none when striking back',
      () =>
        expect(charged({ model: ['Impact(2)'], weapon: ['Impact(2)'] }, [1]).all('HitsRolled')).toMatchObject(
          [{ attacks: 1 }],
        ),
    ],
  },
  Indirect: {
    acts: [
      'ignores cover',
      () => expect(shooting({ weapon: ['Indirect'], terrain: BLUE_IN_COVER }, [4, 3]).wounds).toBe(1),
    ],
    rests: [
      'does not ignore Shielded',
      () => expect(shooting({ weapon: ['Indirect'], target: ['Shielded'] }, [4, 3]).wounds).toBe(0),
    ],
  },
  Sniper: {
    acts: [
      'wounds the named model first, then the others',
      () =>
        expect(shooting({ weapon: ['Sniper', 'Shred'], order: { modelId: 'm3' } }, [4, 1]).killed).toEqual([
          'm3',
          'm10',
        ]),
    ],
    rests: [
      'names nobody in melee',
      () =>
        expect(charging({ weapon: ['Sniper'], order: { modelId: 'm3' } }, [4, 1, STEADY]).killed).toEqual([
          'm10',
        ]),
    ],
  },
  Takedown: {
    acts: [
      'attacks the named model alone',
      () =>
        expect(
          shooting({ weapon: ['Takedown', 'Shred', 'Blast(3)'], order: { modelId: 'm3' } }, [4, 1]).killed,
        ).toEqual(['m3']),
    ],
    rests: [
      'does not aim the other weapons',
      () =>
        expect(
          shooting({ red: { weapons: [gun(), gun('Takedown')] }, order: { modelId: 'm3' } }, [1, 4, 1])
            .killed,
        ).toEqual(['m10']),
    ],
  },
  'Lock-On': {
    acts: [
      'adds 1 to hit a Vehicle',
      () => expect(shooting({ weapon: ['Lock-On'], target: ['Vehicle'] }, [3, 6]).hits).toBe(1),
    ],
    rests: ['adds nothing against others', () => expect(shooting({ weapon: ['Lock-On'] }, [3]).hits).toBe(0)],
  },
  Purge: {
    acts: [
      'adds 1 to hit when most models have Tough(3)',
      () => expect(shooting({ weapon: ['Purge'], target: ['6x Tough(3)'] }, [3, 6]).hits).toBe(1),
    ],
    rests: [
      'adds nothing when only half do, or at Tough(2)',
      () => {
        expect(shooting({ weapon: ['Purge'], target: ['5x Tough(3)'] }, [3]).hits).toBe(0);
        expect(shooting({ weapon: ['Purge'], target: ['Tough(2)'] }, [3]).hits).toBe(0);
      },
    ],
  },
  Limited: {
    acts: [
      'fires once a game',
      () => {
        const game = duel(gun, { weapon: ['Limited'] });
        game.play(SHOOT, [1]);
        expect(game.nextRound().refusalOf(SHOOT)).toBe('weapon-unavailable');
      },
    ],
    rests: [
      'is not used up by striking back',
      () =>
        expect(
          charged({ red: { weapons: [blade('Limited'), blade()] } }, [1]).first('AttackDeclared')
            .spentWeapons,
        ).toEqual([]),
    ],
  },
  Linked: {
    acts: [
      'cannot fire without its pair',
      () => {
        expect(duel(gun, linked).refusalOf({ ...SHOOT, weapons: ['Twin'] })).toBe('weapon-unavailable');
        const weapons = [
          gun(),
          { ...gun(), name: 'Short', range: 6 },
          { ...gun('Linked'), name: 'Twin', linkedTo: 'Short' },
        ];
        expect(shooting({ red: { weapons } }, [1]).first('AttackDeclared').weapons).toEqual(['Gun']);
      },
    ],
    rests: [
      'does not hinder firing both',
      () => expect(shooting(linked, [1, 1]).first('AttackDeclared').weapons).toEqual(['Gun', 'Twin']),
    ],
  },
  Crack: {
    acts: [
      'gives a 6 to hit 2 more AP',
      () =>
        expect(shooting({ weapon: ['Crack', 'AP(1)'] }, [6, 6]).first('DefenseRolled').groups[0].ap).toBe(3),
    ],
    rests: ['gives a 5 none', () => expect(shooting({ weapon: ['Crack'] }, [5, 4]).wounds).toBe(0)],
  },
};
