import { charged, charging, shooting, STEADY } from '../../testing/duels';
import type { RuleCases } from './rule-case';

export const ATTACK_CASES: RuleCases = {
  Furious: {
    acts: [
      'adds a hit for a 6 on the charge',
      () => expect(charging({ model: ['Furious'] }, [6, 6, 6]).hits).toBe(2),
    ],
    rests: [
      'adds none when striking back',
      () => expect(charged({ model: ['Furious'] }, [6, 6]).hits).toBe(1),
    ],
  },
  Surge: {
    acts: ['adds a hit for a 6', () => expect(shooting({ model: ['Surge'] }, [6, 6, 6]).hits).toBe(2)],
    rests: [
      'adds none for a 5 that a modifier makes 6',
      () => expect(shooting({ model: ['Surge', 'GoodShot'] }, [5, 6]).hits).toBe(1),
    ],
  },
  Relentless: {
    acts: [
      'adds a hit for a 6 from over 9"',
      () => expect(shooting({ model: ['Relentless'], distance: 9.1 }, [6, 6, 6]).hits).toBe(2),
    ],
    rests: [
      'adds none from 9"',
      () => expect(shooting({ model: ['Relentless'], distance: 9 }, [6, 6]).hits).toBe(1),
    ],
  },
  PointBlankSurge: {
    acts: [
      'adds a hit for a 6 from 9"',
      () => expect(shooting({ model: ['Point-Blank Surge'], distance: 9 }, [6, 6, 6]).hits).toBe(2),
    ],
    rests: [
      'adds none from further, or in melee',
      () => {
        expect(shooting({ model: ['Point-Blank Surge'], distance: 9.1 }, [6, 6]).hits).toBe(1);
        expect(charging({ model: ['Point-Blank Surge'] }, [6, 6]).hits).toBe(1);
      },
    ],
  },
  PredatorFighter: {
    acts: [
      'attacks again on each 6, for 20 generations at most',
      () => {
        expect(charging({ model: ['PredatorFighter'] }, [6, 6, 1, 6, 6]).hits).toBe(2);
        expect(charging({ model: ['PredatorFighter'] }, Array(42).fill(6)).hits).toBe(21);
      },
    ],
    rests: [
      'does not shoot again',
      () => expect(shooting({ model: ['PredatorFighter'] }, [6, 6]).hits).toBe(1),
    ],
  },
  GoodShot: {
    acts: ['adds 1 to shoot', () => expect(shooting({ model: ['GoodShot'] }, [3, 6]).hits).toBe(1)],
    rests: ['adds nothing in melee', () => expect(charging({ model: ['GoodShot'] }, [3]).hits).toBe(0)],
  },
  BadShot: {
    acts: ['takes 1 from shooting', () => expect(shooting({ model: ['BadShot'] }, [4]).hits).toBe(0)],
    rests: ['takes nothing in melee', () => expect(charging({ model: ['BadShot'] }, [4, 6]).hits).toBe(1)],
  },
  Thrust: {
    acts: [
      'adds 1 to hit and 1 AP on the charge',
      () => expect(charging({ model: ['Thrust'] }, [3, 4, STEADY]).wounds).toBe(1),
    ],
    rests: [
      'adds neither when striking back',
      () => {
        expect(charged({ model: ['Thrust'] }, [3]).hits).toBe(0);
        expect(charged({ model: ['Thrust'] }, [4, 4]).wounds).toBe(0);
      },
    ],
  },
  VersatileAttack: {
    acts: [
      'gives what is chosen, or else what expects more wounds',
      () => {
        const model = ['VersatileAttack'];
        expect(shooting({ model, order: { versatile: 'hit' } }, [3, 6]).hits).toBe(1);
        expect(shooting({ model, order: { versatile: 'ap' } }, [4, 4]).wounds).toBe(1);
        expect(shooting({ model, blue: { defense: 2 } }, [1]).first('AttackDeclared').versatile).toBe('ap');
        expect(shooting({ model, blue: { defense: 6 } }, [1]).first('AttackDeclared').versatile).toBe('hit');
      },
    ],
    rests: [
      'does not give the other too',
      () => {
        expect(shooting({ model: ['VersatileAttack'], order: { versatile: 'ap' } }, [3]).hits).toBe(0);
        expect(shooting({ model: ['VersatileAttack'], order: { versatile: 'hit' } }, [4, 4]).wounds).toBe(0);
      },
    ],
  },
  'Piercing Assault': {
    acts: [
      'adds 1 AP on the charge',
      () => expect(charging({ model: ['Piercing Assault'] }, [4, 4, STEADY]).wounds).toBe(1),
    ],
    rests: [
      'adds none when striking back',
      () => expect(charged({ model: ['Piercing Assault'] }, [4, 4]).wounds).toBe(0),
    ],
  },
  Carnivore: {
    acts: ['adds 1 to hit in melee', () => expect(charged({ model: ['Carnivore'] }, [3, 6]).hits).toBe(1)],
    rests: ['adds nothing when shooting', () => expect(shooting({ model: ['Carnivore'] }, [3]).hits).toBe(0)],
  },
  Warbound: {
    acts: [
      "gives the model's weapons Shred",
      () => expect(shooting({ model: ['Warbound'] }, [4, 1]).wounds).toBe(2),
    ],
    rests: [
      'adds nothing to a weapon with Shred',
      () => expect(shooting({ model: ['Warbound'], weapon: ['Shred'] }, [4, 1]).wounds).toBe(2),
    ],
  },
  Devout: {
    acts: [
      "stands for the army's faction rules, Surge by default",
      () => {
        expect(shooting({ model: ['Devout'] }, [6, 6, 6]).hits).toBe(2);
        expect(shooting({ model: ['Devout'], redArmy: { factionRules: ['GoodShot'] } }, [3, 6]).hits).toBe(1);
      },
    ],
    rests: [
      'is neither a second Surge, nor Surge when the army says otherwise',
      () => {
        expect(shooting({ model: ['Devout', 'Surge'] }, [6, 6, 6]).hits).toBe(2);
        expect(shooting({ model: ['Devout'], redArmy: { factionRules: ['GoodShot'] } }, [6, 6]).hits).toBe(1);
      },
    ],
  },
};
