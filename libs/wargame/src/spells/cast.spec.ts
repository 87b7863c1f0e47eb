import { BOLT } from '../testing/duels';
import { at, CHARGE, gun, hero, moveTo, SHOOT, skirmish } from '../testing/skirmish';

const LASH = { ...BOLT, spellId: 'ember-lash' };
const FIZZLE = [1];
const rules = ['Casting(1)'];

function spellsTried(red) {
  const game = skirmish({ red });
  while (!game.refusalOf(LASH)) game.play(LASH, FIZZLE);
  return game.unit('red').spellsCast;
}

describe('casting', () => {
  it('does not stack across models, though ratings on one model add', () => {
    expect(spellsTried({ size: 5, rules })).toBe(1);
    expect(spellsTried({ rules, heroes: [hero({ rules: ['Caster(2)'] })] })).toBe(2);
    expect(spellsTried({ rules: ['Casting(1)', 'Caster(2)'] })).toBe(3);
  });

  it('comes before or after an advance, leaves the attack to follow, and is renewed each round', () => {
    const game = skirmish({ red: { rules: ['Casting(2)'], weapons: [gun()] } });
    game.play(LASH, FIZZLE);
    expect(game.refusalOf(CHARGE)).toBeUndefined();
    game.play(moveTo('advance', at(30, 12)));
    game.play(LASH, FIZZLE);
    game.play(SHOOT, [1]);
    expect(game.nextRound().refusalOf(LASH)).toBeUndefined();
  });

  it('needs range, sight, and a spell of the army', () => {
    const terrain = [{ x: 25, y: 14, width: 10, height: 2, blocksSight: true }];
    const scenes = [
      { blue: { at: at(30, 22.1) } },
      { table: { terrain } },
      { redArmy: { spells: ['tailwind'] } },
    ];
    expect(scenes.map((scene) => skirmish({ red: { rules }, ...scene }).refusalOf(LASH))).toEqual([
      'out-of-range',
      'no-line-of-sight',
      'unknown-spell',
    ]);
  });

  it('makes a target at half strength test its morale', () => {
    const outcome = skirmish({ red: { rules }, blue: { size: 2 } }).play(LASH, [4, 1, 6, 6, 4]);
    expect(outcome.types).toContain('UnitShaken');
  });
});
