import { duel } from '../testing/duels';
import { itUnderOpr, strip, use } from '../testing/opr';
import { at, gun, hero, opr, pass, SHOOT, skirmish } from '../testing/skirmish';

const BREATHE = use('Breath Attack', { targetId: 'blue' });

itUnderOpr('refuses a power that the unit lacks, or with the wrong fields', () => {
  const game = duel(gun, { model: ['Breath Attack', 'Ethereal'], distance: 6 });
  const tries = [
    use('Mend'),
    use('Breath Attack'),
    use('Ethereal'),
    { ...BREATHE, position: at(31, 10) },
    use('Ethereal', { targetId: 'blue', position: at(31, 10) }),
  ];
  for (const command of tries) expect(game.refusalOf(command)).toBe('cannot-use');
});

itUnderOpr('gives no power to a unit that is Shaken or has attacked', () => {
  const [shaken, done] = [0, 1].map(() => duel(gun, { model: ['Breath Attack'], distance: 6 }));
  done.play(SHOOT, [1]);
  expect([shaken.shaken('red'), done.turnOf('red')].map((game) => game.refusalOf(BREATHE))).toEqual([
    'unit-shaken',
    'already-activated',
  ]);
});

itUnderOpr('gives a use to each model that has the power, a hero among them', () => {
  const red = { size: 3, heroes: [hero({ rules: ['Breath Attack'] })] };
  const game = duel(gun, { model: ['1x Breath Attack'], red, distance: 6 });
  game.play(BREATHE, [1]);
  game.play(BREATHE, [1]);
  expect(game.refusalOf(BREATHE)).toBe('cannot-use');
});

itUnderOpr("leaves the morale test for a power's wounds to the end of the activation", () => {
  const game = duel(gun, { model: ['Breath Attack'], blue: { size: 2 }, distance: 6 });
  game.play(BREATHE, [2, 1, 6]);
  expect(game.play(pass('red'), [3]).types).toContain('UnitShaken');
});

itUnderOpr('places a unit across terrain, but not in what is impassable', () => {
  const game = skirmish({
    red: { rules: ['Ethereal'] },
    table: { terrain: strip({ impassable: true, dangerous: true }) },
  });
  expect(game.refusalOf(use('Ethereal', { position: at(33, 10) }))).toBe('impassable-terrain');
  expect(game.play(use('Ethereal', { position: at(36, 10) })).types).not.toContain('TerrainTested');
});

itUnderOpr('counts being placed as moving', () => {
  const game = duel(gun, { model: ['Ethereal'], weapon: ['Indirect'] });
  game.play(use('Ethereal', { position: at(31, 10) }));
  expect(game.play(SHOOT, [4]).hits).toBe(0);
});

itUnderOpr(
  'gives a second activation to a third of the units with the rule, rounded up, in one round',
  () => {
    const game = skirmish({
      red: [0, 1, 2, 3].map((i) => ({ rules: ['Martial Prowess'], at: at(10 + 5 * i, 10) })),
    });
    const claim = (unitId: string) => use('Martial Prowess', { unitId });
    for (const unitId of ['red', 'red-2']) {
      game.turnOf('red').play(claim(unitId));
      game.play(pass(unitId));
    }
    expect(game.turnOf('red').refusalOf(claim('red-3'))).toBe('cannot-use');
    expect(game.nextRound().refusalOf(claim('red-3'))).toBeUndefined();
  },
);

it('makes no new rule for each rating that a command can write before a suffix', () => {
  const { rulebook } = opr.compiled;
  expect(rulebook.find('Fear(100) Buff').rule.name).toBe('Fear(100) Buff');
  expect(rulebook.find('Fear(101) Buff')).toBeUndefined();
  expect(rulebook.find('Shred(7) Buff').rule).toBe(rulebook.find('Shred Buff').rule);
});
