import { tactics } from '../ruleset';
import { at, attack, but, collectLoot, given, having, mage, orc, useAbility, warrior } from '../testing';

const legal = ({ state, content }) => tactics.actions(state, content);
const kinds = (scene) => [...new Set(legal(scene).actions.map(({ type }) => type))];

describe('the legal actions', () => {
  it('hold a bounded choice of cells, with the full sets beside them', () => {
    const { actions, targets } = legal(given(at(6, 6, mage), at(0, 0, orc)));
    expect(targets.move).toHaveLength(120);
    expect(targets.abilities.find(({ abilityId }) => abilityId === 'web').cells).toHaveLength(144);
    expect(actions.filter(({ type }) => type === 'move')).toHaveLength(24);
    expect(actions).toContainEqual({
      type: 'use-ability',
      actorId: 'mage',
      abilityId: 'web',
      position: { x: 0, y: 0 },
    });
  });

  it('are all accepted', () => {
    const scene = () =>
      given(but(mage, { level: 5, items: [{ itemId: 'fire_flask' }] }), orc, { map: ['', '', '##~'] });
    for (const action of legal(scene()).actions) expect(scene().after(action).events).not.toEqual([]);
  });

  it('narrow as the turn and the fight go on', () => {
    const scene = given(warrior, having(orc, { health: 1 }));
    expect(kinds(scene)).toEqual(['attack', 'use-ability', 'defend', 'flee', 'move', 'end-turn', 'concede']);
    expect(kinds(scene.after(useAbility('war-banner', warrior)))).toEqual([
      'move',
      'dismiss-zone',
      'end-turn',
      'concede',
    ]);
    expect(kinds(scene.untilTurnOf(warrior).after(attack(orc)))).toEqual(['collect-loot', 'close']);
    expect(kinds(scene.after(collectLoot({ actorId: 'warrior' })))).toEqual([]);
  });
});
