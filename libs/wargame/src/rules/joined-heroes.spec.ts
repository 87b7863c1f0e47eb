import { shooting } from '../testing/duels';
import { itUnderOpr } from '../testing/opr';
import { at, hero, moveTo, skirmish } from '../testing/skirmish';

itUnderOpr('keeps Swift for a unit whose hero has no Slow to ignore', () => {
  const game = skirmish({ red: { size: 2, rules: ['Slow', 'Swift'], heroes: [hero()] } });
  expect(game.refusalOf(moveTo('rush', at(42, 10)))).toBeUndefined();
});

itUnderOpr("keeps a unit's Armor when a hero without it joins", () => {
  expect(shooting({ target: ['Armor(2)'], blue: { heroes: [hero()] } }, [4, 2]).wounds).toBe(0);
});
