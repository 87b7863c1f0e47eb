import { ScriptedDice } from '@skald/engine/testing';
import { tactics } from '../ruleset';
import {
  at,
  but,
  cleric,
  defend,
  endTurn,
  given,
  goblin,
  having,
  mage,
  monster,
  monsterEntry,
  ogre,
  orc,
  rogue,
  skeleton,
  useAbility,
  warrior,
  withContent,
} from '../testing';

const behaviors = ['Aggressive', 'Defensive', 'Cowardly', 'Support', 'Chaotic'];
const content = withContent({
  monsters: behaviors.flatMap((aiBehavior) => [
    monsterEntry(aiBehavior, { aiBehavior }),
    monsterEntry(`healing-${aiBehavior}`, { aiBehavior, canHeal: true, healAmount: 4 }),
  ]),
});
const beast = (id, health = 20) => at(5, 5, monster(id, { id: 'beast', overrides: { health } }));
const weak = at(8, 5, having(mage, { health: 30 }));
const strong = at(4, 5, warrior);
const actionOf = (commands) => commands.find(({ type }) => type !== 'move');
const attackOn = ({ id }) => ({ type: 'attack', targetId: id });

it('a bot ends its turn after six commands, whatever is left to do', () => {
  const { state, content } = given(orc, warrior);
  const after = (played) => tactics.bot(state, content, new ScriptedDice({}), played).type;
  expect([after(5), after(6)]).toEqual(['attack', 'end-turn']);
});

describe('an Aggressive monster', () => {
  it('attacks the weakest enemy that it can reach', () => {
    const unreachable = at(11, 11, having(rogue, { health: 1 }));
    expect(given(beast('aggressive'), strong, weak, unreachable, content).botTurn()).toMatchObject([
      { type: 'move' },
      attackOn(weak),
      { type: 'end-turn' },
    ]);
  });

  it('otherwise closes on the nearest', () => {
    const scene = given(at(0, 0, orc), at(11, 0, weak), at(0, 8, strong));
    scene.botTurn();
    expect(scene.of(orc).position.y).toBe(4);
  });

  it('finds its way round a wall', () => {
    const scene = given(at(0, 0, orc), at(2, 0, mage), { map: Array(4).fill('.#') });
    expect(scene.botTurn()).toMatchObject([
      { path: [1, 2, 3, 4].map((y) => ({ x: 0, y })) },
      { type: 'end-turn' },
    ]);
    expect(actionOf(scene.untilTurnOf(orc).botTurn()).type).toBe('end-turn');
    expect(actionOf(scene.untilTurnOf(orc).botTurn())).toMatchObject(attackOn(mage));
  });

  it('goes round a harmful zone, though through it would be shorter', () => {
    const scene = given(at(7, 2, mage), at(3, 2, orc)).after(
      useAbility('wall-of-fire', { x: 5, y: 0 }, 's'),
      endTurn,
    );
    for (let turn = 0; turn < 2; turn++) {
      scene.botTurn();
      scene.untilTurnOf(orc);
    }
    expect([scene.of(orc).health, scene.of(mage).health < 100]).toEqual([50, true]);
  });

  it('uses an ability that does more than its attack', () => {
    expect(
      actionOf(given(at(5, 5, monster('fire_elemental')), strong, at(6, 5, mage)).botTurn()),
    ).toMatchObject({ abilityId: 'flame-burst' });
  });

  it('waits when no way leads to an enemy', () => {
    expect(given(at(0, 0, orc), weak, { map: ['.#', '##'] }).botTurn()).toMatchObject([{ type: 'end-turn' }]);
  });
});

describe('a Defensive monster', () => {
  it('attacks the healthiest', () => {
    expect(
      actionOf(given(beast('defensive', 10), at(4, 5, weak), at(8, 5, strong), content).botTurn()),
    ).toMatchObject(attackOn(strong));
  });

  it('below half health heals itself, or defends if it cannot', () => {
    const scene = given(beast('healing-defensive', 9), strong, content);
    scene.botTurn();
    expect(scene.of({ id: 'beast' }).health).toBe(13);
    expect(actionOf(given(beast('defensive', 9), strong, content).botTurn()).type).toBe('defend');
  });

  it('strikes when all of its enemies are of its own mind and on guard, so that the fight ends', () => {
    const rival = at(6, 5, but(beast('defensive', 9), { id: 'rival', team: 'rivals' }));
    const scene = given(beast('defensive', 9), rival, content);
    expect(actionOf(scene.botTurn()).type).toBe('defend');
    expect(actionOf(scene.botTurn())).toMatchObject(attackOn({ id: 'beast' }));
  });

  it('stays on guard against a hero who defends', () => {
    const scene = given(strong, beast('defensive', 9), content).after(defend, endTurn);
    expect(actionOf(scene.botTurn()).type).toBe('defend');
  });
});

describe('a Cowardly monster', () => {
  it('attacks the weakest at 30% health and above', () => {
    expect(actionOf(given(beast('cowardly', 6), strong, weak, content).botTurn())).toMatchObject(
      attackOn(weak),
    );
  });

  it.each([
    [1, 'flee'],
    [2, 'attack'],
  ])('below that tosses one coin, and on a %i will %s', (coin, type) => {
    expect(actionOf(given(beast('cowardly', 5), strong, weak, content).botTurn({ d2: [coin] })).type).toBe(
      type,
    );
  });
});

describe('a Support monster', () => {
  const allies = (orcHealth, goblinHealth) => [
    at(5, 8, having(orc, { health: orcHealth })),
    at(6, 5, having(goblin, { health: goblinHealth })),
  ];

  it('goes to heal the most hurt ally below half health', () => {
    expect(
      actionOf(given(beast('healing-support'), ...allies(15, 12), strong, content).botTurn()),
    ).toMatchObject({ type: 'use-ability', targetId: 'orc' });
  });

  it('otherwise attacks', () => {
    expect(
      actionOf(given(beast('healing-support'), ...allies(25, 15), strong, content).botTurn()),
    ).toMatchObject(attackOn(strong));
  });
});

describe('a Chaotic monster', () => {
  it.each([
    [1, 'attack'],
    [50, 'attack'],
    [51, 'defend'],
    [70, 'defend'],
    [71, 'use-ability'],
    [85, 'use-ability'],
    [86, 'end-turn'],
  ])('on a whim of %i chooses %s', (whim, type) => {
    expect(actionOf(given(beast('healing-chaotic', 9), weak, content).botTurn({ d100: [whim] })).type).toBe(
      type,
    );
  });

  it.each([
    [1, strong],
    [2, weak],
  ])('picks its victim at random', (roll, victim) => {
    expect(
      actionOf(given(beast('chaotic'), strong, weak, content).botTurn({ d100: [1], d2: [roll] })),
    ).toMatchObject(attackOn(victim));
  });
});

describe("the heroes' bot", () => {
  it('pursues a combo on the target that it opened on', () => {
    const scene = given(mage, at(5, 1, ogre), at(1, 2, goblin)).afterTurns(useAbility('fire-bolt', ogre));
    expect(actionOf(scene.botTurn())).toMatchObject({ abilityId: 'ice-shard', targetId: 'ogre' });
  });

  it('lays a zone over as many enemies as it can', () => {
    const commands = given(mage, at(5, 1, orc), at(5, 2, goblin), at(5, 3, skeleton)).botTurn();
    expect(actionOf(commands)).toMatchObject({
      abilityId: 'wall-of-fire',
      position: { x: 5, y: 1 },
      direction: 's',
    });
  });

  it('heals an ally in danger, and keeps its potion until it is in danger itself', () => {
    expect(actionOf(given(cleric, at(1, 3, having(mage, { health: 20 })), ogre).botTurn())).toMatchObject({
      abilityId: 'cure-wounds',
      targetId: 'mage',
    });
    const drinks = (health) =>
      actionOf(
        given(having(but(rogue, { items: [{ itemId: 'health_potion' }] }), { health }), ogre).botTurn(),
      ).type === 'use-item';
    expect([drinks(60), drinks(20)]).toEqual([false, true]);
  });

  it('collects the loot', () => {
    const scene = given(warrior, having(orc, { health: 1 }), at(9, 9, goblin));
    expect(scene.botTurn().map(({ type }) => type)).toEqual([expect.any(String), 'collect-loot', 'end-turn']);
  });
});
