import { duel } from '../testing/duels';
import { itUnderOpr } from '../testing/opr';
import { at, blade, CHARGE, gun, pass, SHOOT, skirmish } from '../testing/skirmish';
import type { CommandOf } from './commands';

const orders = (given: Partial<CommandOf<'set-orders'>>) =>
  ({ type: 'set-orders', unitId: 'blue', ...given }) as const;
const ARMED = { weapons: [blade()] };

itUnderOpr("takes orders in the enemy's turn, without ending it, and once in a turn", () => {
  const game = duel(blade, {});
  expect(game.play(orders({ strikeBack: 'never' })).types).toEqual(['OrdersGiven']);
  expect(game.refusalOf(orders({ strikeBack: 'always' }))).toBe('cannot-order');
  game.play(pass('red'));
  expect(game.refusalOf(orders({ strikeBack: 'always' }))).toBeUndefined();
});

itUnderOpr('refuses orders that change nothing, or that the unit has no rule for', () => {
  for (const given of [{}, { strikeBack: 'always' }, { withdraw: true }, { resist: 1 }] as const) {
    expect(skirmish().refusalOf(orders(given))).toBe('cannot-order');
  }
});

itUnderOpr('refuses orders for the dead', () => {
  const game = duel(gun, { blue: { size: 1 } });
  game.play(SHOOT, [4, 1]);
  expect(game.refusalOf(orders({ strikeBack: 'never' }))).toBe('not-on-table');
});

itUnderOpr('keeps a unit that does not strike back from fatigue, and from striking first', () => {
  const game = duel(blade, { blue: { weapons: [blade('Counter')] } });
  game.play(orders({ strikeBack: 'never' }));
  expect(game.play(CHARGE, [1]).all('UnitFatigued')).toEqual([{ unitId: 'red' }]);
});

itUnderOpr('strikes back only after its own activation, if so told', () => {
  const game = skirmish({ red: [ARMED, { ...ARMED, at: at(36, 22) }, { at: at(5, 5) }], blue: ARMED });
  game.play(orders({ strikeBack: 'once-activated' }));
  expect(game.play(CHARGE, [1]).all('AttackDeclared')).toHaveLength(1);
  game.play(pass('blue'));
  expect(game.play({ ...CHARGE, unitId: 'red-2' }, [1, 1]).all('AttackDeclared')).toHaveLength(2);
});

itUnderOpr('withdraws from a melee only if so told, and once in a round', () => {
  const [told, untold] = [0, 1].map(() => duel(blade, { target: ['Harassing'], blue: { weapons: [gun()] } }));
  told.play(orders({ withdraw: true }));
  for (const game of [told, untold]) game.play({ ...CHARGE, path: [at(30, 21)] }, [1]);
  expect([told, untold].map((game) => game.unit('blue').position)).toEqual([at(30, 25), at(30, 22)]);
  expect(told.refusalOf({ type: 'shoot', unitId: 'blue', targetId: 'red', retreatTo: at(30, 26) })).toBe(
    'cannot-fall-back',
  );
});
