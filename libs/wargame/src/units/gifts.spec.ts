import { duel } from '../testing/duels';
import { BLUE_SHOOTS, granted, itUnderOpr, use } from '../testing/opr';
import { at, blade, CHARGE, gun, moveTo, pass, SHOOT, skirmish } from '../testing/skirmish';

const ARMED = { weapons: [gun('AP(1)'), blade()] };

describe('a rule that lasts until it first applies', () => {
  itUnderOpr('outlasts an attack that it cannot affect', () => {
    const game = granted(duel(gun, { red: ARMED }), 'red', 'Furious');
    expect(game.play(SHOOT, [6, 6]).types).not.toContain('GiftSpent');
    expect(game.nextRound().play(CHARGE, [6, 6, 6]).hits).toBe(2);
    expect(game.unit('red').pendingRules).toEqual([]);
  });

  itUnderOpr("is not spent by the unit's own rule of that name in another kind of attack", () => {
    const game = granted(duel(gun, { red: ARMED }), 'red', 'AP(1) in Melee');
    expect(game.play(SHOOT, [4, 6]).types).not.toContain('GiftSpent');
    expect(game.nextRound().play(CHARGE, [4, 6]).types).toContain('GiftSpent');
  });

  itUnderOpr('is spent by the first move that it lengthens, and not by a hold', () => {
    const game = granted(skirmish(), 'red', 'Quickened');
    game.play({ type: 'move', unitId: 'red', mode: 'hold' });
    game.play(pass('red'));
    game.nextRound().play(moveTo('rush', at(46, 10)));
    expect(game.nextRound().refusalOf(moveTo('rush', at(58.1, 10)))).toBe('too-far');
  });

  itUnderOpr('is spent by the first hit that it guards against, and not by a miss', () => {
    const game = granted(duel(gun, { blue: ARMED }), 'red', 'Braced');
    expect(game.turnOf('blue').play(BLUE_SHOOTS, [1]).types).not.toContain('GiftSpent');
    expect(game.nextRound().turnOf('blue').play(BLUE_SHOOTS, [4, 4]).types).toContain('GiftSpent');
  });

  itUnderOpr('adds nothing to the same rule', () => {
    const game = granted(duel(gun, { model: ['Precise'] }), 'red', 'Precise');
    expect(game.play(SHOOT, [2]).hits).toBe(0);
  });
});

describe('a mark', () => {
  const marked = (rule: string, distance = 12) => {
    const game = duel(gun, { model: [`${rule} Mark`], red: ARMED, distance });
    game.play(use(`${rule} Mark`, { targetId: 'blue' }));
    return game;
  };

  itUnderOpr('waits for an attack that its rule can affect', () => {
    const game = marked('AP(1) in Melee');
    game.play(SHOOT, [4, 6]);
    expect(game.nextRound().play(CHARGE, [4, 6]).first('DefenseRolled').groups[0].ap).toBe(1);
    expect(game.unit('blue').marks).toEqual([]);
  });

  itUnderOpr('is spent by the charge that it lengthens', () => {
    const game = marked('Rapid Charge', 17);
    game.play(CHARGE, [1]);
    expect(game.unit('blue').marks).toEqual([]);
  });

  itUnderOpr('does nothing for the marked unit', () => {
    const game = duel(gun, { model: ['Precise Mark'], blue: ARMED });
    game.play(use('Precise Mark', { targetId: 'blue' }));
    game.play(pass('red'));
    expect(game.play(BLUE_SHOOTS, [3]).types).not.toContain('GiftSpent');
  });
});
