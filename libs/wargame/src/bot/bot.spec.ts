import { botGame } from '../testing/bot-game';
import { at, blade, gun, requestOf, skirmish } from '../testing/skirmish';
import { wargame } from '../wargame';

const choiceIn = (scene) => {
  const { state, content } = skirmish(scene);
  return wargame.bot(state, content, { roll: () => 1 });
};
const held = { objectives: [at(30, 10)] };

describe('the bot', () => {
  it('stays on its objective, and shoots where it expects most wounds', () => {
    const blue = [
      { size: 5, defense: 2 },
      { size: 5, defense: 6, at: at(35, 28) },
    ];
    expect(choiceIn({ table: held, red: { weapons: [gun()] }, blue })).toEqual({
      type: 'shoot',
      unitId: 'red',
      targetId: 'blue-2',
    });
  });

  it('charges an enemy that stands on the objective', () => {
    expect(choiceIn({ table: { objectives: [at(30, 22)] }, red: { weapons: [blade()] } })).toMatchObject({
      type: 'charge',
    });
  });

  it('gives up a shot to reach an objective in the last round', () => {
    const red = { weapons: [{ ...gun(), attacks: 20 }] };
    expect(
      choiceIn({ rounds: 1, table: { objectives: [at(43, 10)] }, red, blue: { size: 10 } }),
    ).toMatchObject({ mode: 'rush' });
  });

  it('takes cover from which it still holds its objective, and stays in it', () => {
    const table = { ...held, terrain: [{ x: 32, y: 8, width: 4, height: 4, cover: true }] };
    expect(choiceIn({ table })).toMatchObject({ mode: 'advance', path: [at(32, 10)] });
    expect(choiceIn({ table, red: { at: at(32, 10) } })).toMatchObject({ type: 'end-activation' });
  });

  it.each([{ impassable: true }, { dangerous: true }])('charges round terrain that is %j', (kind) => {
    const table = { objectives: [at(30, 18)], terrain: [{ x: 28, y: 13, width: 4, height: 2, ...kind }] };
    const scene = { table, red: { weapons: [{ ...blade(), attacks: 4 }] }, blue: { at: at(30, 18) } };
    expect(skirmish(scene).play(choiceIn(scene), [1, 1, 1, 1]).types).toContain('MeleeResolved');
  });

  it('finds its way round a wall', () => {
    const terrain = [
      { x: 26, y: 16, width: 20, height: 2, impassable: true },
      { x: 0, y: 30, width: 72, height: 2, impassable: true },
    ];
    expect(botGame(requestOf({ table: { terrain, objectives: [at(36, 22)] } }), 'wall').state.winner).toBe(
      'red',
    );
  });
});
