import { casting, charging, shooting, STEADY } from '../../testing/duels';
import { hero } from '../../testing/skirmish';
import type { RuleCase, RuleCases } from './rule-case';

const guardsInMelee = (rule: string): RuleCase => ({
  acts: ['adds 1 to defend in melee', () => expect(charging({ target: [rule] }, [4, 3]).wounds).toBe(0)],
  rests: ['adds nothing against shooting', () => expect(shooting({ target: [rule] }, [4, 3]).wounds).toBe(1)],
});

export const DEFENSE_CASES: RuleCases = {
  Tough: {
    acts: [
      'keeps a model alive below X wounds',
      () => expect(shooting({ target: ['Tough(3)'], weapon: ['Shred'] }, [4, 1]).killed).toEqual([]),
    ],
    rests: [
      'does not keep it alive at X',
      () => expect(shooting({ target: ['Tough(2)'], weapon: ['Shred'] }, [4, 1]).killed).toEqual(['m10']),
    ],
  },
  Regeneration: {
    acts: [
      'ignores a wound on 5+',
      () => expect(shooting({ target: ['Regeneration'] }, [4, 1, 5]).wounds).toBe(0),
    ],
    rests: [
      'does not on a 4, or for another model',
      () => {
        expect(shooting({ target: ['Regeneration'] }, [4, 1, 4]).wounds).toBe(1);
        expect(shooting({ target: ['1x Regeneration'] }, [4, 1]).wounds).toBe(1);
      },
    ],
  },
  Resistance: {
    acts: [
      'ignores a wound on a 6, or on 2+ from a spell',
      () => {
        expect(shooting({ target: ['Resistance'] }, [4, 1, 6]).wounds).toBe(0);
        expect(casting({ target: ['Resistance'] }, [4, 1, 2]).wounds).toBe(0);
      },
    ],
    rests: [
      'does not on a 5, and rolls once against a spell',
      () => {
        expect(shooting({ target: ['Resistance'] }, [4, 1, 5]).wounds).toBe(1);
        expect(casting({ target: ['Resistance'] }, [4, 1, 1]).wounds).toBe(1);
      },
    ],
  },
  Shielded: {
    acts: [
      'adds 1 to defend',
      () => {
        expect(shooting({ target: ['Shielded'] }, [4, 3]).wounds).toBe(0);
        expect(charging({ target: ['Shielded'] }, [4, 3]).wounds).toBe(0);
      },
    ],
    rests: [
      'adds nothing against a spell, or unless every model has it',
      () => {
        expect(casting({ target: ['Shielded'] }, [4, 3]).wounds).toBe(1);
        expect(shooting({ target: ['9x Shielded'] }, [4, 3]).wounds).toBe(1);
      },
    ],
  },
  ShieldWall: guardsInMelee('ShieldWall'),
  MeleeEvasion: guardsInMelee('MeleeEvasion'),
  MeleeShrouding: guardsInMelee('MeleeShrouding'),
  RangedShrouding: {
    acts: [
      'adds 1 to defend against shooting',
      () => expect(shooting({ target: ['RangedShrouding'] }, [4, 3]).wounds).toBe(0),
    ],
    rests: [
      'adds nothing in melee',
      () => expect(charging({ target: ['RangedShrouding'] }, [4, 3, STEADY]).wounds).toBe(1),
    ],
  },
  Stealth: {
    acts: [
      'takes 1 from shots from over 12"',
      () => expect(shooting({ target: ['Stealth'], distance: 12.1 }, [4]).hits).toBe(0),
    ],
    rests: ['takes nothing at 12"', () => expect(shooting({ target: ['Stealth'] }, [4, 6]).hits).toBe(1)],
  },
  Protected: {
    acts: [
      'lowers AP by 1 on a 6',
      () => expect(shooting({ target: ['Protected'], weapon: ['AP(2)'] }, [4, 6, 5]).wounds).toBe(0),
    ],
    rests: [
      'does not on a 5, and rolls nothing without AP',
      () => {
        expect(shooting({ target: ['Protected'], weapon: ['AP(2)'] }, [4, 5, 5]).wounds).toBe(1);
        expect(shooting({ target: ['Protected'] }, [4, 3]).wounds).toBe(1);
      },
    ],
  },
  Hero: {
    acts: [
      'joins a unit, uses its Defense and is wounded last',
      () =>
        expect(
          shooting(
            { blue: { rules: ['Tough(2)'], heroes: [hero({ defense: 2 })] }, weapon: ['Shred'] },
            [4, 1],
          ).killed,
        ).toEqual(['m10']),
    ],
    rests: [
      'lends the unit neither its Defense nor its rules',
      () =>
        expect(
          shooting({ blue: { heroes: [hero({ defense: 2, rules: ['Shielded'] })] } }, [4, 3]).wounds,
        ).toBe(1),
    ],
  },
  'Self-Repair': {
    acts: [
      'ignores a wound on a 6, even from Rupture',
      () => expect(shooting({ target: ['Self-Repair'], weapon: ['Rupture'] }, [4, 1, 6]).wounds).toBe(0),
    ],
    rests: ['does not on a 5', () => expect(shooting({ target: ['Self-Repair'] }, [4, 1, 5]).wounds).toBe(1)],
  },
  Fortified: {
    acts: [
      'takes 1 from AP, after Rending',
      () =>
        expect(
          shooting({ target: ['Fortified'], weapon: ['Rending'] }, [6, 6]).first('DefenseRolled').groups[0]
            .ap,
        ).toBe(3),
    ],
    rests: [
      'does not take it below 0',
      () => expect(shooting({ target: ['Fortified'] }, [4, 3]).wounds).toBe(1),
    ],
  },
};
