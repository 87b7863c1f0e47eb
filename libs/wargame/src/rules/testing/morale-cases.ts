import { charged, charging, duel, shooting, STEADY } from '../../testing/duels';
import { at, blade, CHARGE, gun, pass } from '../../testing/skirmish';
import type { RuleCases } from './rule-case';

/** Blue loses one of ten models in melee, and so needs a 5. */
const beaten = (target: string[], dice: number[]) => charging({ target }, [4, 1, ...dice]);

/** Blue is Shaken, and has had its activation when the round ends. */
function nextRoundFor(target: string[], isShaken: boolean, dice: number[]) {
  const game = duel(gun, { target }).given({ type: 'ActivationEnded', data: { unitId: 'blue' } });
  if (isShaken) game.shaken('blue');
  return game.play(pass('red'), dice);
}

const armed = { weapons: [blade()] };

export const MORALE_CASES: RuleCases = {
  Fearless: {
    acts: [
      'rerolls a failed test, once',
      () => {
        expect(beaten(['Fearless'], [4, 5]).first('MoraleTested').passed).toBe(true);
        expect(beaten(['Fearless'], [4, 4]).types).toContain('UnitShaken');
      },
    ],
    rests: [
      'does not reroll a pass',
      () => expect(beaten(['Fearless'], [5]).first('MoraleTested').rerolled).toEqual([]),
    ],
  },
  MoraleBoost: {
    acts: [
      'adds 1 to the test, by either name',
      () => expect(beaten(['Hive Bond'], [4]).first('MoraleTested').passed).toBe(true),
    ],
    rests: [
      'does not add 2 under both names',
      () => expect(beaten(['MoraleBoost', 'Hive Bond'], [3]).types).toContain('UnitShaken'),
    ],
  },
  NoRetreat: {
    acts: [
      'takes what the test missed by, which nothing ignores, instead of being Shaken',
      () => {
        const outcome = charging({ target: ['NoRetreat', 'Regeneration'] }, [4, 1, 1, 2]);
        expect(outcome.wounds).toBe(1 + 3);
        expect(outcome.types).not.toContain('UnitShaken');
        expect(outcome.all('MoraleTested')).toHaveLength(1);
      },
    ],
    rests: ['costs nothing on a pass', () => expect(beaten(['NoRetreat'], [5]).wounds).toBe(1)],
  },
  Battleborn: {
    acts: [
      'rallies on 4+ as a round starts',
      () => expect(nextRoundFor(['Battleborn'], true, [4]).types).toContain('UnitRallied'),
    ],
    rests: [
      'does not on a 3, and rolls nothing unless Shaken',
      () => {
        expect(nextRoundFor(['Battleborn'], true, [3]).types).not.toContain('UnitRallied');
        expect(nextRoundFor(['Battleborn'], false, []).types).not.toContain('RallyRolled');
      },
    ],
  },
  Fear: {
    acts: [
      'counts for each living model in deciding a melee',
      () => {
        expect(
          charging({ blue: { size: 3, rules: ['Fear(1)'] } }, [4, 1, STEADY]).first('MeleeResolved'),
        ).toMatchObject({
          sides: [{ wounds: 1 }, { wounds: 0, modifiers: [{ source: 'Fear', value: 2 }] }],
          loserId: 'red',
        });
      },
    ],
    rests: [
      'causes no test when shooting',
      () => expect(shooting({ model: ['Fear(3)'] }, [4, 1]).types).not.toContain('MoraleTested'),
    ],
  },
  Counter: {
    acts: [
      'strikes before the charger with that weapon, and not again',
      () => {
        const outcome = charging(
          { blue: { weapons: [blade(), { ...blade('Counter'), name: 'Pike' }] } },
          [1, 1, 1],
        );
        expect(outcome.all('AttackDeclared').map(({ kind, weapons }) => [kind, ...weapons])).toEqual([
          ['strike-first', 'Pike'],
          ['charge', 'Blade'],
          ['strike-back', 'Blade'],
        ]);
      },
    ],
    rests: [
      'changes nothing for a charger',
      () =>
        expect(
          charging({ model: ['Counter'], blue: armed }, [1, 1])
            .all('AttackDeclared')
            .map(({ kind }) => kind),
        ).toEqual(['charge', 'strike-back']),
    ],
  },
  HitAndRun: {
    acts: [
      'falls back 3" after a melee: straight away, as far as it can, or where the charger says',
      () => {
        const model = ['Hit & Run'];
        const end = (outcome: ReturnType<typeof charging>) => outcome.all('UnitMoved')[1].path;
        expect(end(charging({ model }, [1]))).toEqual([at(30, 17.8)]);
        expect(end(charged({ model }, [1]))).toEqual([at(30, 7)]);
        expect(
          end(charged({ model, terrain: [{ x: 20, y: 5, width: 20, height: 3, impassable: true }] }, [1])),
        ).toEqual([at(30, 8.1)]);
        expect(end(charging({ model, order: { retreatTo: at(32, 20) } }, [1]))).toEqual([at(32, 20)]);
        expect(duel(blade, { model }).refusalOf({ ...CHARGE, retreatTo: at(30, 17.7) })).toBe('too-far');
      },
    ],
    rests: [
      'stays when it declines, or has only shot',
      () => {
        expect(
          charging({ model: ['HitAndRun'], order: { retreatTo: null } }, [1]).all('UnitMoved'),
        ).toHaveLength(1);
        expect(shooting({ model: ['HitAndRun'] }, [1]).types).not.toContain('UnitMoved');
      },
    ],
  },
  SelfDestruct: {
    acts: [
      'deals X hits on dying in melee, which set off no other',
      () => {
        const outcome = charging(
          { red: { size: 5, rules: ['SelfDestruct(2)'] }, target: ['SelfDestruct(2)'] },
          [4, 1, 1, 4],
        );
        expect(outcome.woundsTo('red')).toBe(1);
        expect(outcome.all('HitsInflicted')).toMatchObject([{ unitId: 'blue', hits: 2 }]);
      },
    ],
    rests: [
      'deals none on being shot',
      () => expect(shooting({ target: ['SelfDestruct(2)'] }, [4, 1]).woundsTo('red')).toBe(0),
    ],
  },
};
