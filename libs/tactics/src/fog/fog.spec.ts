import { tactics } from '../ruleset';
import {
  ability,
  at,
  attack,
  but,
  damage,
  defend,
  endTurn,
  flee,
  goblin,
  having,
  hero,
  inFog,
  laying,
  monster,
  monsterEntry,
  move,
  ogre,
  orc,
  prepared,
  requestOf,
  rogue,
  status,
  useAbility,
  useItem,
  walk,
  warrior,
  withContent,
  zoneEntry,
} from '../testing';

const HIDDEN = { statuses: [{ statusId: 'hidden', duration: 20 }] };
/** A wall down column 4, with a door at its foot. */
const WALL = { map: Array(10).fill('....#') };
const nearSighted = (player) => having(player, { sight: 2 });
const mage = hero('mage', { abilityIds: ['fireball', 'blink', 'web'] });
const adept = hero('adept');

describe('sight', () => {
  it('reaches 8 cells, or as far as an override says', () => {
    const scene = inFog(at(0, 0, warrior), at(8, 0, goblin), at(9, 0, having(orc, { sight: 3 })));
    expect(scene.idsSeenBy('heroes')).toEqual(['goblin', 'warrior']);
    expect(inFog(at(0, 0, having(warrior, { sight: 9 })), at(9, 0, orc)).idsSeenBy('heroes')).toEqual([
      'orc',
      'warrior',
    ]);
    expect(inFog(at(0, 0, warrior), at(4, 0, having(orc, { sight: 3 }))).idsSeenBy('monsters')).toEqual([
      'orc',
    ]);
  });

  it('is stopped by walls and by smoke', () => {
    expect(inFog(warrior, at(6, 1, orc), WALL).idsSeenBy('heroes')).toEqual(['warrior']);
    const scene = inFog(but(rogue, { abilityIds: ['smoke-screen'] }), at(8, 1, orc));
    expect(scene.idsSeenBy('monsters')).toEqual(['orc', 'rogue']);
    expect(scene.after(useAbility('smoke-screen', { x: 4, y: 1 })).idsSeenBy('monsters')).toEqual(['orc']);
  });

  it("is shared by a side's standing members", () => {
    const scout = at(6, 2, but(having(rogue, { health: 1 }), { team: 'allies' }));
    const scene = inFog(at(7, 2, orc), warrior, scout, WALL, { sides: { heroes: 'good', allies: 'good' } });
    expect(scene.idsSeenBy('heroes')).toEqual(['orc', 'rogue', 'warrior']);
    expect(scene.after(attack(rogue), move(9, 2)).idsSeenBy('heroes')).toEqual(['rogue', 'warrior']);
  });

  it('finds a hidden combatant only beside the watcher, who still cannot single it out', () => {
    const scene = inFog(warrior, at(4, 1, but(goblin, HIDDEN)));
    expect(JSON.stringify(scene.shownTo('heroes'))).not.toMatch(/"x":4|Goblin|hidden/);
    expect(scene.after(move(3, 1)).idsSeenBy('heroes')).toEqual(['goblin', 'warrior']);
    expect(scene.when(attack(goblin)).refusal.code).toBe('target-hidden');
  });

  it('shows spectators only whom every side sees', () => {
    const scene = inFog(at(0, 0, warrior), at(5, 0, nearSighted(orc)));
    expect(scene.idsSeenBy('spectators')).toEqual(['orc']);
    expect(scene.after(move(3, 0)).idsSeenBy('spectators')).toEqual(['orc', 'warrior']);
  });

  it('leaves the ids, the teams, the order and the turn public', () => {
    const scene = inFog(at(6, 1, orc), warrior, WALL);
    for (const audience of ['heroes', 'spectators']) {
      expect(scene.seenBy(audience)).toMatchObject({
        turnOrder: ['orc', 'warrior'],
        activeId: 'orc',
        activeTeamId: 'monsters',
      });
    }
    expect(scene.seenBy('heroes').fog.unseen).toEqual([{ id: 'orc', teamId: 'monsters' }]);
  });
});

describe('an enemy that walks', () => {
  it('is shown only on the cells in sight, and is remembered where it was last', () => {
    const scene = inFog(at(0, 2, having(orc, { speed: 10 })), at(4, 0, nearSighted(warrior)));
    scene.after(walk([1, 2], [2, 2], [3, 2], [4, 2], [5, 2], [6, 2], [7, 2], [8, 2]));
    expect(scene.shownTo('heroes')).toMatchObject([
      { type: 'CombatantSighted', data: { combatant: { position: { x: 2, y: 2 } } } },
      ...[3, 4, 5, 6].map((x) => ({ type: 'CombatantMoved', data: { path: [{ x, y: 2 }] } })),
      { type: 'CombatantLost', data: { combatantId: 'orc' } },
    ]);
    expect(scene.seenBy('heroes').fog.unseen).toMatchObject([
      { id: 'orc', lastSeen: { position: { x: 6, y: 2 }, condition: 'standing', round: 1 } },
    ]);
  });

  it('or leaps out of sight does not tell where to', () => {
    const shown = (x: number) =>
      inFog(mage, at(0, 1, nearSighted(orc)))
        .after(useAbility('blink', { x, y: 1 }))
        .shownTo('monsters');
    expect(shown(5).map(({ type }) => type)).toEqual(['AbilityUsed', 'CombatantLost']);
    expect(shown(5)).toEqual(shown(6));
  });

  it('is told nothing of who watches it', () => {
    const steps = (sight: number) =>
      inFog(at(0, 0, nearSighted(orc)), at(10, 0, having(warrior, { sight })))
        .after(move(4, 0))
        .shownTo('monsters');
    expect(steps(8)).toEqual(steps(1));
  });
});

describe("an enemy's items, resources and cooldowns", () => {
  it('are never shown, though what it does with them is', () => {
    const caster = but(having(mage, { health: 10 }), {
      items: [{ itemId: 'health_potion', quantity: 7 }, 'antidote'],
    });
    const scene = inFog(caster, at(5, 1, ogre));
    const shown = [scene.shownTo('monsters')];
    for (const command of [
      useAbility('fireball', { x: 6, y: 1 }),
      endTurn,
      endTurn,
      useItem('health_potion'),
    ]) {
      shown.push(scene.after(command).shownTo('monsters'));
    }
    expect(shown.flat().map(({ type }) => type)).toEqual(expect.arrayContaining(['AbilityUsed', 'ItemUsed']));
    expect(JSON.stringify([shown, scene.seenBy('monsters')])).not.toMatch(
      /antidote|mana|quantity|"remaining"|"cooldown":[1-9]/,
    );
    expect(scene.seenBy('heroes').combatants[0]).toMatchObject({
      cooldowns: [{ abilityId: 'fireball' }],
      resources: [{ resourceId: 'mana' }],
    });
  });
});

describe('a command that is legal as far as its team knows', () => {
  it('stops a move short at an unseen enemy, spends that step, and sights it', () => {
    const scene = inFog(having(warrior, { sight: 0 }), at(4, 1, orc)).after(move(6, 1));
    expect(scene.shownTo('heroes', 'CombatantSighted', 'CombatantCollided')).toMatchObject([
      { type: 'CombatantSighted', data: { combatant: { id: 'orc' } } },
      { type: 'CombatantCollided', data: { combatantId: 'warrior', obstacleId: 'orc', cost: 1 } },
    ]);
    expect(scene.seenBy('heroes')).toMatchObject({
      movementSpent: 3,
      combatants: [{ position: { x: 3, y: 1 } }, { id: 'orc' }],
    });
  });

  it('may end on the very cell of a hidden enemy', () => {
    const scene = inFog(warrior, at(4, 1, but(goblin, HIDDEN))).after(move(4, 1));
    expect(scene.truth).toMatchObject({ movementSpent: 3, combatants: [{ position: { x: 3, y: 1 } }, {}] });
  });

  it('lands a leap short of an unseen enemy', () => {
    const scene = inFog(mage, at(5, 1, but(goblin, HIDDEN))).after(useAbility('blink', { x: 5, y: 1 }));
    expect(scene.seenBy('heroes')).toMatchObject({
      hasActed: true,
      combatants: [{ position: { x: 4, y: 1 } }, { id: 'goblin' }],
    });
  });

  it('stops at a barrier that it could not see', () => {
    const files = withContent({
      zones: [zoneEntry('barrier', { effectType: 'Terrain', terrainModifier: 'BlockingTerrain', radius: 0 })],
    });
    const scene = inFog(having(warrior, { sight: 0 }), at(9, 9, orc), files, {
      zones: [{ zoneId: 'barrier', position: { x: 2, y: 1 } }],
    });
    expect(scene.after(move(3, 1)).shownTo('heroes')).toEqual([
      { type: 'CombatantCollided', data: { combatantId: 'warrior', obstacle: 'zone', cost: 1 } },
    ]);
  });

  it('harms whoever is in its area, and tells its team nothing of them', () => {
    const scene = inFog(nearSighted(mage), at(6, 1, ogre)).after(useAbility('fireball', { x: 6, y: 1 }));
    expect(scene.truth.combatants[1].health).toBeLessThan(500);
    expect(JSON.stringify(scene.shownTo('heroes'))).not.toContain('ogre');
  });
});

it('gives one refusal for aiming at the unseen, wherever it is and whatever has become of it', () => {
  const far = at(11, 11, orc);
  const refusals = [
    inFog(mage, at(6, 1, goblin), far, WALL),
    inFog(mage, at(11, 10, goblin), far),
    inFog(mage, at(3, 1, but(goblin, HIDDEN)), far),
    inFog(at(11, 10, goblin), mage, far).after(flee),
    inFog(nearSighted(mage), at(6, 1, having(goblin, { health: 1 })), far)
      .after(useAbility('fireball', { x: 6, y: 1 }))
      .untilTurnOf(mage),
  ].flatMap((scene) =>
    [attack(goblin), useAbility('fire-bolt', goblin)].map((command) => scene.when(command).refusal),
  );
  expect(refusals).toEqual(Array(10).fill({ code: 'target-unseen', detail: 'goblin is not in sight' }));
});

describe('an attacker', () => {
  const archer = at(6, 1, monster('orc_archer'));

  it('is seen by the side that it attacks, until it moves', () => {
    const scene = inFog(archer, nearSighted(warrior)).after(attack(warrior));
    expect(
      scene
        .shownTo('heroes')
        .map(({ type }) => type)
        .slice(0, 3),
    ).toEqual(['CombatantSighted', 'AttackRolled', 'DamageDealt']);
    expect(scene.idsSeenBy('heroes')).toContain('orc_archer');
    expect(scene.after(move(7, 1)).shownTo('heroes')).toEqual([
      { type: 'CombatantLost', data: { combatantId: 'orc_archer' } },
    ]);
  });

  it('can be answered until its next turn starts', () => {
    const scene = inFog(archer, nearSighted(mage)).after(
      attack(mage),
      endTurn,
      useAbility('fire-bolt', archer),
    );
    expect(scene.after(endTurn).idsSeenBy('heroes')).toEqual(['mage']);
  });
});

describe('what an unseen source does to those in sight', () => {
  const blind = at(6, 1, nearSighted(ogre));
  const spoiler = /"(adept|heroes|secret-\w+)"|7d1/;

  it('is shown without the source, for an area', () => {
    const blast = ability('secret-blast', 'cell', [damage('7d1'), status('burning')], {
      area: { shape: 'Circle', radius: 1 },
    });
    const scene = inFog(adept, blind, withContent({ abilities: [blast] })).after(
      useAbility('secret-blast', { x: 6, y: 1 }),
    );
    expect(scene.shownTo('monsters')).toMatchObject([
      { type: 'DamageDealt', data: { actorId: '', targetId: 'ogre', amount: 7, health: 493 } },
      { type: 'StatusApplied', data: { actorId: '', statusId: 'burning' } },
    ]);
    expect(JSON.stringify(scene.shownTo('monsters'))).not.toMatch(spoiler);
    expect(tactics.describe(scene.seenBy('monsters'), scene.content, scene.shownTo('monsters')[0])).toContain(
      '7 physical damage from something unseen',
    );
    expect(JSON.stringify(scene.after(endTurn).shownTo('monsters', 'DamageDealt'))).toMatch(
      /"actorId":"".*"sourceId":"burning"/,
    );
  });

  it('and for an aura and a trigger', () => {
    const trigger = {
      when: 'turn-end',
      area: { shape: 'Circle', radius: 6, affects: 'enemies' },
      effects: [damage('7d1')],
    };
    const haunt = monsterEntry('secret-haunt', {
      aura: { radius: 6, statusId: 'weakened' },
      triggers: [trigger],
    });
    const scene = inFog(
      monster('secret-haunt', { id: 'it', team: 'heroes' }),
      blind,
      withContent({ monsters: [haunt] }),
    );
    const shown = [
      ...scene.shownTo('monsters', 'StatusApplied'),
      ...scene.after(endTurn).shownTo('monsters', 'DamageDealt', 'TriggerFired'),
    ];
    expect(shown).toMatchObject([{ data: { statusId: 'weakened' } }, { data: { amount: 7 } }]);
    expect(JSON.stringify(shown)).not.toMatch(/"it"|secret-haunt|7d1/);
  });

  it('and for a zone, of which only the cells in sight show', () => {
    const mire = withContent({
      zones: [zoneEntry('mire', { effectType: 'Damage', damageValue: '3', radius: 2 })],
      abilities: [laying('mire')],
    });
    const scene = inFog(adept, blind, mire).after(useAbility('mire', { x: 4, y: 2 }));
    const [zone] = scene.seenBy('monsters').zones;
    expect(zone).toMatchObject({ zoneId: 'mire', casterId: '', isPartial: true, radius: 0 });
    expect(zone.cells).toEqual(scene.truth.zones[0].cells.filter(({ x, y }) => x >= 4 && y <= 3));
    expect(scene.seenBy('heroes').zones[0].cells).toHaveLength(25);
    expect(
      JSON.stringify(scene.after(endTurn).shownTo('monsters', 'ZoneTicked', 'DamageDealt')),
    ).not.toContain('adept');
    expect(scene.after(move(10, 1)).seenBy('monsters').zones).toEqual([]);
  });
});

it('does not count the zones laid unseen in the id of the next', () => {
  const idAfter = (command: object) =>
    inFog(at(10, 10, but(mage, { id: 'rival', team: 'monsters' })), mage)
      .after(command, endTurn, useAbility('web', { x: 3, y: 1 }))
      .shownTo('heroes', 'ZoneCreated');
  expect(idAfter(useAbility('web', { x: 9, y: 9 }))).toEqual(idAfter(defend));
});

it("tells a summons' id, and neither its kind nor its place", () => {
  const scene = inFog(at(10, 10, monster('necromancer', { id: 'master' })), warrior);
  expect(scene.truth.combatants[2]).toMatchObject({ id: 'summons-1', monsterId: 'skeleton' });
  expect(scene.seenBy('heroes').turnOrder).toEqual(['master', 'summons-1', 'warrior']);
  expect(JSON.stringify([scene.shownTo('heroes'), scene.seenBy('heroes')])).not.toMatch(
    /skeleton|necromancer|"x":(9|10|11)/i,
  );
});

it('shows loot and experience only to their own side', () => {
  const scene = inFog(warrior, having(orc, { health: 1 }), at(3, 3, goblin)).after(attack(orc));
  const rewards = (audience: string) => scene.shownTo(audience, 'LootDropped', 'ExperienceAwarded').length;
  expect(['heroes', 'monsters', 'spectators'].map(rewards)).toEqual([2, 0, 0]);
});

describe('the bot', () => {
  it('plays alike wherever an unseen enemy is', () => {
    const choice = (x: number, y: number) => {
      const scene = inFog(at(5, 5, nearSighted(warrior)), at(x, y, orc));
      return tactics.bot(scene.seenBy('heroes'), scene.content, { roll: () => 1 });
    };
    expect(choice(0, 0)).toEqual(choice(11, 11));
    expect(choice(0, 0).type).toBe('move');
  });

  it('goes to where it last saw one', () => {
    const scene = inFog(at(7, 7, orc), at(5, 5, nearSighted(warrior))).after(move(10, 10), endTurn);
    expect(tactics.bot(scene.seenBy('heroes'), scene.content, { roll: () => 1 })).toMatchObject({
      type: 'move',
      path: [{ x: 6, y: 6 }],
    });
  });

  it.each([
    [11, 0],
    [11, 11],
    [5, 0],
    [0, 11],
  ])('finds one that stands still at %d, %d behind walls', (x, y) => {
    const scene = inFog(having(warrior, { sight: 3 }), at(x, y, orc), WALL);
    expect(
      scene.botPlays('heroes', 25, () => scene.idsSeenBy('heroes').includes('orc')).idsSeenBy('heroes'),
    ).toContain('orc');
  });
});

it('refuses more teams than fog of war takes', () => {
  const crowd = Array.from({ length: 9 }, (_, x) => at(x, 0, but(goblin, { id: `g${x}`, team: `t${x}` })));
  expect(prepared({ ...requestOf(crowd, {}), fogOfWar: true })).toMatchObject({
    code: 'setup-too-large',
    detail: expect.stringContaining('at most 8 teams'),
  });
});
