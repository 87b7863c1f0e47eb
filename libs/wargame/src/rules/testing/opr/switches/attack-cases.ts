import { charging, duel, shooting } from '../../../../testing/duels';
import { BLUE_CHARGES, fatigued } from '../../../../testing/opr';
import { at, blade, CHARGE, gun, hero, SHOOT, skirmish } from '../../../../testing/skirmish';
import type { SwitchCase } from './switch-case';

const ARMED = { weapons: [blade()] };

export const ATTACK_SWITCH_CASES: Record<string, SwitchCase> = {
  'split-fire': [
    'a unit shoots at two targets',
    false,
    () => {
      const game = skirmish({ red: { weapons: [gun(), { ...gun(), name: 'Cannon' }] }, blue: [{}, {}] });
      expect(
        game.refusalOf({ ...SHOOT, split: { targetId: 'blue-2', weapons: ['Cannon'] } }),
      ).toBeUndefined();
    },
  ],
  'copies-keep-ap': [
    "Blast's copies have the AP of their 6",
    false,
    () => expect(shooting({ weapon: ['Blast(3)', 'Rending'] }, [6, 5, 5, 5]).wounds).toBe(3),
  ],
  'unit-ignores-wounds': [
    'a model does not regenerate in a unit that does not',
    false,
    () => expect(shooting({ target: ['Regeneration'], blue: { heroes: [hero()] } }, [4, 1]).wounds).toBe(1),
  ],
  'distance-before-charge': [
    'a charge is far by where it began',
    false,
    () => expect(charging({ target: ['Screened'], distance: 9.1 }, [4]).hits).toBe(0),
  ],
  'charge-rolls-first': [
    'Counter strikes before Impact',
    true,
    () => {
      const outcome = charging(
        { model: ['Impact(2)'], blue: { weapons: [{ ...blade('Counter'), name: 'Pike' }] } },
        [1, 1, 1],
      );
      expect(outcome.all('HitsRolled').map(({ weapon }) => weapon)).toEqual(['Pike', 'Impact', 'Blade']);
    },
  ],
  'optional-strike-back': [
    'a unit may be told not to strike back',
    false,
    () => {
      const game = duel(blade, { blue: ARMED });
      game.play({ type: 'set-orders', unitId: 'blue', strikeBack: 'never' });
      expect(game.play(CHARGE, [1]).all('AttackDeclared')).toHaveLength(1);
    },
  ],
  'strike-back-spends': [
    'a Limited weapon strikes back, once',
    false,
    () => {
      const game = duel(blade, { weapon: ['Limited'] });
      expect(game.turnOf('blue').play(BLUE_CHARGES, [4, 6]).hits).toBe(1);
      expect(game.nextRound().play(CHARGE).types).not.toContain('HitsRolled');
    },
  ],
  fatigue: [
    'a unit that has struck hits only on natural 6s until the round ends',
    false,
    () => {
      const game = duel(blade, { weapon: ['Reliable', 'Precise'] });
      game.play(CHARGE, [1]);
      expect(game.play(BLUE_CHARGES, [5]).hits).toBe(0);
      expect(game.play(CHARGE, [2, 6]).hits).toBe(1);
    },
  ],
  'fatigued-sixes-trigger': [
    'a fatigued 6 sets off Furious',
    false,
    () => expect(fatigued(duel(blade, { model: ['Furious'] })).play(CHARGE, [6, 6, 6]).hits).toBe(2),
  ],
  'melee-judged-by': [
    'wounds from the ground on the way do not lose a melee',
    'taken',
    () => {
      const terrain = [{ x: 28, y: 14, width: 4, height: 1, dangerous: true }];
      expect(charging({ red: { size: 3 }, terrain }, [1, 2, 2, 1]).first('MeleeResolved').loserId).toBeNull();
    },
  ],
  'step-back': [
    'a charger steps back 1" if both stay',
    0,
    () =>
      expect(
        charging({ order: { path: [at(30, 21)] } }, [1])
          .all('UnitMoved')
          .at(-1),
      ).toMatchObject({ mode: 'step-back', path: [at(30, 20)] }),
  ],
  consolidation: [
    'a charger whose enemy is gone may move 3"',
    4,
    () => {
      const game = duel(blade, { blue: { size: 1 } });
      const to = (y: number) => ({ ...CHARGE, path: [at(30, 21)], consolidateTo: at(30, y) });
      expect(game.refusalOf(to(24.1))).toBe('too-far');
      game.play(to(24), [4, 1]);
      expect(game.unit('red').position).toEqual(at(30, 24));
    },
  ],
};
