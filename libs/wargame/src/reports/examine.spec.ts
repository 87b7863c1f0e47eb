import { skirmish } from '../testing/skirmish';
import { wargame } from '../wargame';

const CAPTAIN = { name: 'Captain', size: 1, quality: 2, defense: 3, rules: ['Hero', 'Tough(3)'] };

function squad() {
  const game = skirmish({ red: { size: 2, quality: 5, rules: ['Tough(2)'], heroes: [CAPTAIN] }, blue: {} });
  const unit = game.state.units.find(({ id }) => id === 'red')!;
  return { game, unit, examine: () => wargame.examine!(game.state, game.content, 'red')! };
}

it("gives a hero's own Quality and ratings once its squad is dead", () => {
  const { unit, examine } = squad();
  const toughness = () => examine().rules.find(({ name }) => name === 'Tough')!.ratings;
  expect([examine().quality, toughness()]).toEqual([5, [2, 3]]);

  for (const model of unit.models.slice(0, 2)) model.woundsLeft = 0;
  unit.modelsLeft = 1;
  expect([examine().quality, toughness()]).toEqual([2, [3]]);
  expect(examine().rules.find(({ name }) => name === 'Hero')!.ratings).toEqual([]);
});

it('calls a hero by its name in the log', () => {
  const { game } = squad();
  const killing = (modelId: string) =>
    wargame.describe(game.state, game.content, { type: 'ModelKilled', data: { unitId: 'red', modelId } });
  expect(['m1', 'h1'].map(killing)).toEqual(['Model m1 of red is killed.', 'Captain of red is killed.']);
});
