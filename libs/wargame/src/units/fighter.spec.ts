import { hero, skirmish } from '../testing/skirmish';
import { fighterOf, unitTraits } from './fighter';

it('has the very same traits once a hero that is not counted has died', () => {
  const game = skirmish({ red: { size: 2, rules: ['Stealth'], heroes: [hero()] } });
  const { sheet, models } = fighterOf(game.state, game.content, game.unit('red'));
  const bereft = models.with(2, { ...models[2], woundsLeft: 0 });
  expect(unitTraits({ sheet, models: bereft })).toBe(unitTraits({ sheet, models }));
});
