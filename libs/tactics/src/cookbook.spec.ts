import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { playRandomFight } from '@skald/engine';
import { tactics } from './ruleset';
import { contentOf, endTurn, event, move, opened, rolling } from './testing';
import type { Scene } from './testing';

const recipes = readFileSync(join(__dirname, '../../../docs/cookbook.md'), 'utf8')
  .split(/^### /m)
  .slice(1)
  .map((section) => {
    const { battle, ...files } = Object.fromEntries(
      [...section.matchAll(/```json title="(.+?)"\n(.*?)```/gs)].map(([, title, body]) => [title, body]),
    );
    return { title: section.slice(0, section.indexOf('\n')), files, battle: JSON.parse(battle) };
  });

const attack = (targetId: string) => ({ type: 'attack', targetId });
const use = (abilityId: string, aim: object = {}) => ({ type: 'use-ability', abilityId, ...aim });
const turnOf = (scene: Scene, id: string) =>
  scene.state.activeId === id ? scene : scene.untilTurnOf({ id });
const next = (scene: Scene, id: string) => scene.untilTurnOf({ id });

/** Attacks once a turn, with the least damage, for as long as `goesOn`. */
function wearDown(scene: Scene, id: string, targetId: string, goesOn: (health: number) => boolean): Scene {
  turnOf(scene, id).after(attack(targetId));
  while (goesOn(scene.of({ id: targetId }).health)) next(scene, id).after(attack(targetId));
  return scene;
}

/** By heading. `open` starts the recipe's battle afresh, at that combatant's first turn. */
const PLAYS: Record<string, (open: (id: string) => Scene) => void> = {
  'An attack of opportunity': (open) => {
    open('ada')
      .when(move(1, 2), rolling({ d20: [19], d6: [3] }))
      .then(
        event('TriggerFired', { actorId: 'orc', reaction: true }),
        event('DamageDealt', { targetId: 'ada' }),
        event('CombatantMoved'),
      )
      .after(move(2, 2))
      .when(move(1, 2))
      .thenNo('TriggerFired');
  },

  'A counter-attack': (open) => {
    open('orc')
      .when(attack('ada'), rolling({ d20: [1, 19], d4: [2] }))
      .then(
        event('AttackRolled', { actorId: 'orc', hit: false }),
        event('TriggerFired', { sourceId: 'duelling-buckler', reaction: true }),
        event('AttackRolled', { actorId: 'ada', hit: true, free: true }),
      );
    open('orc').after(attack('ada')).thenNo('TriggerFired');
  },

  Overwatch: (open) => {
    const scene = open('wren').after(use('take-aim'));
    next(scene, 'orc').when(move(7, 2)).thenNo('TriggerFired');
    next(scene, 'wren').after(use('take-aim'));
    next(scene, 'orc')
      .when(move(4, 2), rolling({ d20: [19], d6: [3] }))
      .then(
        event('CombatantMoved', { path: [{ x: 6 }] }),
        event('DamageDealt', { actorId: 'wren', targetId: 'orc' }),
        event('StatusRemoved', { statusId: 'aiming' }),
        event('CombatantMoved'),
      );
    next(next(open('wren').after(use('take-aim')), 'wren'), 'orc').then(
      event('StatusRemoved', { statusId: 'aiming', reason: 'expired' }),
    );
  },

  'A shield': (open) => {
    const scene = open('ada')
      .when(use('barrier'), rolling({ d6: [1, 1] }))
      .then(event('ShieldGained', { shield: 6 }))
      .after(attack('orc'));
    next(scene, 'orc')
      .when(attack('ada'), rolling({ d20: [19], d6: [6] }))
      .then(event('DamageDealt', { absorbed: 6, amount: 6 }));
  },

  'A knock-back into a hazard': (open) => {
    open('ada')
      .when(use('mule-kick', { targetId: 'goblin' }), rolling({ d6: [1, 1, 1, 1, 1, 1] }))
      .then(
        event('CombatantMoved', { manner: 'push', path: [{ x: 4 }, { x: 5 }] }),
        event('DamageDealt', { sourceId: 'lava-pool', actorId: 'ada', amount: 16 }),
      );
    const scene = open('ada');
    scene.of({ id: 'goblin' }).health = 1;
    scene
      .after(use('mule-kick', { targetId: 'goblin' }))
      .then(event('CombatantDefeated', { creditedTeamId: 'heroes' }));
  },

  'A revive': (open) => {
    const scene = open('orc').after(attack('ada'));
    next(scene, 'mira')
      .when(use('call-back', { targetId: 'ada' }))
      .then(event('CombatantRevived', { targetId: 'ada', health: 20 }));
    next(next(scene, 'ada'), 'mira')
      .when(use('call-back', { targetId: 'ada' }))
      .thenRefused('no-uses-left');
  },

  'A save for half': (open) => {
    open('ayla')
      .when(use('rockfall', { position: { x: 6, y: 2 } }), rolling({ d20: [13, 12], d6: [4, 4, 4, 4, 4, 4] }))
      .then(
        event('DamageDealt', { targetId: 'orc', amount: 6 }),
        event('DamageDealt', { targetId: 'goblin', amount: 12 }),
        event('StatusApplied', { targetId: 'goblin', statusId: 'slowed' }),
      );
  },

  'A breath that recharges': (open) => {
    const breathe = use('rime-breath', { direction: 'w' });
    const scene = open('hound')
      .when(breathe, rolling({ d6: [1, 2, 3] }))
      .then(event('DamageDealt', { targetId: 'ada', damageType: 'ice', base: 6 }));
    next(scene, 'ada')
      .when(endTurn, rolling({ d6: [4] }))
      .when(breathe)
      .thenRefused('recharging');
    next(scene, 'ada')
      .when(endTurn, rolling({ d6: [5] }))
      .after(breathe)
      .then(event('DamageDealt'));
  },

  "A boss's phase at half health": (open) => {
    const scene = open('ada');
    const king = scene.of({ id: 'king' });
    wearDown(scene, 'ada', 'king', () => king.monsterId === 'barrow_king');
    const blow = scene.events.find(({ type }) => type === 'DamageDealt');
    const { health, amount } = blow?.data as { health: number; amount: number };
    expect([health + amount > 30, health <= 30]).toEqual([true, true]);
    const skeleton = event('CombatantSpawned', { combatant: { monsterId: 'skeleton', teamId: 'foes' } });
    scene.then(
      event('CombatantTransformed', { form: { health: health * 2, maxHealth: 120 } }),
      skeleton,
      skeleton,
    );
    next(scene, 'king')
      .when(attack('ada'), rolling({ d20: [1, 1] }))
      .then(event('AttackRolled'), event('AttackRolled'));
  },

  'An explosion on death': (open) => {
    open('ada')
      .when(attack('first'), rolling({ d20: [19], d4: [4], d6: [2, 2, 3, 3, 1, 1] }))
      .then(
        event('DamageDealt', { targetId: 'first' }),
        event('TriggerFired', { actorId: 'first' }),
        event('DamageDealt', { targetId: 'ada', base: 4 }),
        event('DamageDealt', { targetId: 'second', health: 0 }),
        event('TriggerFired', { actorId: 'second' }),
        event('DamageDealt', { targetId: 'ada', base: 2 }),
        event('BattleEnded', { winner: 'heroes' }),
      );
  },

  'An aura': (open) => {
    open('ada')
      .when(move(2, 2))
      .thenNo('StatusApplied')
      .when(move(3, 2))
      .then(event('StatusApplied', { statusId: 'unnerved' }))
      .after(move(4, 2))
      .when(attack('shade'), rolling({ d20: [19, 1] }))
      .then(event('AttackRolled', { edge: 'disadvantage', hit: false }))
      .when(move(2, 2))
      .then(event('StatusRemoved', { statusId: 'unnerved', reason: 'aura' }));
  },

  'A grapple': (open) => {
    const held = () => next(open('vine').after(attack('ada')), 'ada');
    const scene = held()
      .when(move(1, 2))
      .thenRefused('cannot-move')
      .when(endTurn, rolling({ d20: [1] }))
      .thenNo('StatusRemoved');
    next(scene, 'ada')
      .when(endTurn, rolling({ d20: [14] }))
      .then(event('StatusRemoved', { statusId: 'ensnared', reason: 'saved' }));

    const last = held();
    last.of({ id: 'vine' }).health = 1;
    last.after(attack('vine')).then(event('StatusRemoved', { statusId: 'ensnared', reason: 'source-gone' }));
  },

  'Pack tactics': (open) => {
    const scene = open('first')
      .when(attack('ada'), rolling({ d20: [19], d6: [1] }))
      .then(event('DamageDealt', { base: 3 }));
    next(scene, 'second')
      .after(move(2, 3))
      .when(attack('ada'), rolling({ d20: [1, 19], d6: [1], d4: [4] }))
      .then(event('AttackRolled', { edge: 'advantage', hit: true }), event('DamageDealt', { base: 7 }));
  },

  Cover: (open) => {
    const needed = (targetId: string) =>
      (open('wren').when(attack(targetId), rolling({ d20: [1] })).events[0].data as { needed: number })
        .needed;
    expect(needed('sheltered')).toBe(needed('exposed') + 2);
    open('wren')
      .when(move(5, 2))
      .then(event('CombatantMoved', { cost: 4 }));
  },

  Reinforcements: (open) => {
    const scene = open('ada').after(attack('scout')).then(event('CombatantDefeated')).thenNo('BattleEnded');
    scene
      .when(endTurn)
      .thenNo('CombatantSpawned')
      .when(endTurn, rolling({ d20: [10] }))
      .then(
        event('RoundStarted', { round: 3 }),
        event('CombatantSpawned', { combatant: { id: 'orc' } }),
        event('StatusApplied', { targetId: 'orc', statusId: 'blessed' }),
      );
  },

  Survive: (open) => {
    const scene = open('ada').after(endTurn, endTurn, endTurn, endTurn, endTurn);
    scene.when(endTurn).then(event('BattleEnded', { winner: 'heroes', reason: 'objective' }));
    expect(scene.state.round).toBe(3);
  },

  Escape: (open) => {
    next(open('wren').when(move(0, 3)).thenNo('BattleEnded'), 'ada')
      .when(move(0, 2))
      .then(event('BattleEnded', { winner: 'heroes', reason: 'objective' }));
  },

  Escort: (open) => {
    next(open('envoy').after(move(7, 2)), 'envoy')
      .when(move(10, 2))
      .then(event('BattleEnded', { winner: 'heroes', reason: 'objective' }));
    wearDown(open('orc').after(move(4, 3)), 'orc', 'envoy', (health) => health > 0).then(
      event('ObjectiveFailed'),
      event('BattleEnded', { winner: 'foes', reason: 'objective' }),
    );
  },

  'Co-op': (open) => {
    const scene = open('mira')
      .when(attack('ada'))
      .thenRefused('invalid-target')
      .after(use('cure-wounds', { targetId: 'ada' }))
      .then(event('Healed', { targetId: 'ada' }));
    wearDown(scene, 'ada', 'goblin', (health) => health > 0).then(
      event('BattleEnded', { winner: 'red', winners: ['red', 'blue'] }),
    );
  },
};

describe('the cookbook', () => {
  it('has a test for each recipe, and a recipe for each test', () => {
    expect(recipes.map(({ title }) => title)).toEqual(Object.keys(PLAYS));
  });

  describe.each(recipes)('$title', ({ title, files, battle: { ruleset, setup } }) => {
    it('does what it says', () => {
      PLAYS[title]((id) => turnOf(opened(setup, undefined, { files }), id));
    });

    it('loads with no warning, and can be played to its end', () => {
      expect(ruleset).toBe(tactics.id);
      const { state } = playRandomFight({ ruleset: tactics, content: contentOf(files), setup, seed: title });
      expect(state.closed).toBe(true);
    });
  });
});
