import { directionSchema } from '../grid/shapes';
import type { TacticsOdds } from '../odds/odds';
import {
  ability,
  at,
  attack,
  but,
  cleric,
  damage,
  defend,
  given,
  goblin,
  having,
  hero,
  mage,
  monster,
  monsterEntry,
  move,
  ogre,
  useAbility,
  warrior,
  withContent,
} from '../testing';
import { oddsOf } from '../testing/enumeration';
import { nextTargetOf, previewAction, previewMove, summariseTurn, zoneOdds } from '.';
import type { ActionPreview, MovePreview } from '.';

const sorcerer = at(5, 5, hero('sorcerer', { level: 4 }));

/** It also holds the preview to leaving the state as it was. */
function previewOf(scene, command) {
  const before = JSON.stringify(scene.state);
  const preview = (command.type === 'move' ? previewMove : previewAction)(scene, scene.commandOf(command));
  expect(JSON.stringify(scene.state)).toBe(before);
  return preview as ActionPreview & MovePreview;
}
const dataOf = (scene, type) => scene.events.filter((event) => event.type === type).map(({ data }) => data);

describe('the preview of an action', () => {
  it.each(['wall-of-fire', 'frost-fan'])('has the cells and the victims of %s in each direction', (id) => {
    const victims = directionSchema.options.map((direction) => {
      const scene = given(sorcerer, at(6, 4, warrior), at(8, 5, ogre), at(6, 7, goblin));
      const command = useAbility(id, { x: 6, y: 5 }, direction);
      const [{ zone, caught, spared }] = previewOf(scene, command).zones;
      scene.after(command);
      expect(zone).toEqual({ ...scene.state.zones[0], id });
      expect(caught.map((one) => one.id)).toEqual(
        dataOf(scene, 'ZoneEntered').map(({ targetId }) => targetId),
      );
      return { caught, spared };
    });
    expect(victims[0]).toEqual({ caught: [], spared: [{ id: 'warrior', isAlly: true }] });
    expect(victims[2].caught).toEqual([{ id: 'ogre', isAlly: false, isHarmed: true }]);
  });

  it('tells the allies in a blast from the enemies', () => {
    const scene = given(sorcerer, at(8, 4, warrior), at(8, 5, ogre), at(11, 11, goblin));
    const command = useAbility('fireball', { x: 8, y: 5 });
    const { cells, reached, isHostile } = previewOf(scene, command);
    expect([cells.length, isHostile]).toEqual([13, true]);
    expect(reached).toEqual([
      { id: 'ogre', isAlly: false },
      { id: 'warrior', isAlly: true },
    ]);
    expect(dataOf(scene.after(command), 'DamageDealt').map(({ targetId }) => targetId)).toEqual([
      'ogre',
      'warrior',
    ]);
  });

  it('has the cell that a leap lands on', () => {
    const scene = given(warrior, at(4, 1, ogre));
    const { landing } = previewOf(scene, useAbility('charge', ogre));
    expect(scene.after(useAbility('charge', ogre)).of(warrior).position).toEqual(landing);
  });

  it('says which target carries a combo on, and which does not', () => {
    const scene = given(mage, ogre, at(3, 3, goblin)).afterTurns(useAbility('fire-bolt', ogre));
    const [progress] = scene.of(mage).comboProgress;
    expect(nextTargetOf(scene.content, progress)).toEqual({ kind: 'same', id: 'ogre' });
    expect(previewOf(scene, useAbility('ice-shard', ogre))).toMatchObject({
      steps: [{ comboId: 'elemental-burst', step: 2, totalSteps: 3 }],
      missedCombos: [],
    });
    expect(previewOf(scene, useAbility('ice-shard', goblin))).toMatchObject({
      steps: [],
      missedCombos: [progress],
    });
  });

  it('is refused as the command is', () => {
    const scene = given(mage, at(11, 11, ogre), { map: ['..#'] });
    for (const command of [attack(ogre), useAbility('web', { x: 2, y: 0 }), move(2, 0), move(11, 0)]) {
      expect(previewOf(scene, command)).toEqual(scene.when(command).refusal);
    }
  });
});

describe('the preview of a move', () => {
  it('has the route that is walked, and its cost', () => {
    const scene = given(mage, at(11, 11, ogre), { map: ['..~.', '..#.', '..#.', '..#.'] });
    const { path, cost, movementLeft } = previewOf(scene, move(3, 1));
    expect(dataOf(scene.after(move(3, 1)), 'CombatantMoved')).toMatchObject([{ path, cost }]);
    expect(cost).toBeGreaterThan(path.length);
    expect(summariseTurn(scene, scene.of(mage)).movementLeft).toBe(movementLeft);
  });

  it('warns of the hazards and the reactions that the move then meets', () => {
    const triggers = [{ when: 'enemy-leaves-reach', reaction: true, effects: [{ type: 'attack' }] }];
    const scene = given(having(mage, { maxHealth: 500 }), at(0, 1, monster('guard')), {
      ...withContent({ monsters: [monsterEntry('guard', { triggers })] }),
      zones: [{ zoneId: 'wall-of-fire', position: { x: 3, y: 0 }, direction: 's' }],
    });
    const { zones, reactions } = previewOf(scene, move(4, 1));
    expect(reactions).toEqual([
      { bearerId: 'guard', at: { x: 1, y: 1 }, rule: expect.stringContaining('an attack') },
    ]);
    expect(zones).toMatchObject([{ zone: { zoneId: 'wall-of-fire' }, at: { x: 3 }, isHarmful: true }]);
    expect(previewOf(scene, move(1, 2))).toMatchObject({ zones: [], reactions: [] });
    scene.after(move(4, 1));
    expect([dataOf(scene, 'TriggerFired').length, dataOf(scene, 'ZoneTicked').length]).toEqual([1, 1]);
  });
});

describe("a zone's odds", () => {
  it('count resistance, and a defence only while it lasts', () => {
    const target = having(ogre, { resistances: { fire: -100 } });
    const scene = given(target, mage, {
      zones: [{ zoneId: 'wall-of-fire', position: { x: 5, y: 5 } }],
    }).after(defend);
    const meanOf = (atTurnStart) =>
      zoneOdds(scene, scene.state.zones[0], scene.of(ogre), atTurnStart).odds!.expectedDamage;
    expect([meanOf(true), meanOf(false)]).toEqual([14, 7]);
  });
});

describe('the odds of healing', () => {
  it('stop at full health, and are absent when nothing can be gained', () => {
    const adept = hero('adept');
    const content = withContent({
      abilities: [
        ability('mend', 'ally', [{ type: 'heal', dice: '1d4' }]),
        ability('prick', 'ally', [damage('3')]),
      ],
    });
    const scene = given(adept, at(1, 2, cleric), ogre, content);
    const odds = () => (oddsOf(scene, useAbility('mend', cleric)) as TacticsOdds).targets[0];
    expect(odds()).not.toHaveProperty('healing');
    scene.afterTurns(useAbility('prick', cleric));
    expect(odds()).toMatchObject({
      expectedDamage: 0,
      expectedHealing: 2.25,
      healing: [
        { amount: 1, probability: 0.25 },
        { amount: 2, probability: 0.25 },
        { amount: 3, probability: 0.5 },
      ],
    });
  });
});

describe('the summary of a turn', () => {
  const refusalsIn = (scene) =>
    Object.fromEntries(
      summariseTurn(scene, scene.of({ id: scene.state.activeId })).actions.map(
        ({ id = 'attack', refusal }) => [id, refusal?.code],
      ),
    );

  it('describes each action', () => {
    const scene = given(but(sorcerer, { items: [{ itemId: 'health_potion', quantity: 2 }] }), ogre);
    const { actions } = summariseTurn(scene, scene.of(sorcerer));
    expect(actions.find(({ id }) => id === 'wall-of-fire')).toMatchObject({
      cost: { resourceId: 'mana', amount: 15 },
      range: 6,
      shapes: ['Line of 5 cells for 5 rounds'],
      effects: '2d6 fire damage for enemies in it',
      isPointed: true,
    });
    expect(actions.at(-1)).toMatchObject({ type: 'use-item', usesLeft: 2, refusal: undefined });
  });

  it('says why an action cannot be used at any aim', () => {
    const scene = given(sorcerer, at(8, 5, ogre)).afterTurns(
      useAbility('fireball', ogre),
      useAbility('wall-of-fire', { x: 0, y: 0 }),
    );
    expect(refusalsIn(scene)).toMatchObject({
      attack: 'out-of-range',
      fireball: 'on-cooldown',
      'fire-bolt': undefined,
    });
    expect(new Set(Object.values(refusalsIn(scene.after(defend))))).toEqual(new Set(['already-acted']));
  });
});
