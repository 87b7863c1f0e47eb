import { at, gun, skirmish } from '../testing/skirmish';
import { wargame } from '../wargame';

const line = (count, y) =>
  Array.from({ length: count }, (_, i) => ({ at: at(1 + 1.4 * i, y), weapons: [gun()] }));

describe('the actions on offer', () => {
  it.each([
    [15, 12],
    [50, 6],
  ])('give each of %i units its %i nearest targets', (units, targets) => {
    const { state, content } = skirmish({ red: line(units, 10), blue: line(units, 22) });
    const shots = wargame.actions(state, content).actions.filter(({ type }) => type === 'shoot');
    expect(shots).toHaveLength(units * targets);
  });

  it('are all legal on a crowded table', () => {
    const terrain = [
      { x: 3, y: 13, width: 2, height: 2, impassable: true },
      { x: 20, y: 0, width: 40, height: 30, difficult: true },
    ];
    const game = skirmish({ red: line(6, 10), blue: line(6, 18), table: { terrain } });
    const { actions } = wargame.actions(game.state, game.content);
    expect(actions.map(({ type }) => type)).toEqual(expect.arrayContaining(['move', 'charge']));
    expect(actions.filter((command) => game.refusalOf(command))).toEqual([]);
  });
});
