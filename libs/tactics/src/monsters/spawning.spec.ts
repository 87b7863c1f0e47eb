import { CommittedDice, Seed } from '@skald/engine';
import { ScriptedDice } from '@skald/engine/testing';
import { tactics } from '../ruleset';
import { drawBreed } from './spawning';
import { contentOf, given, mage, monster, monsterEntry, opened, withContent } from '../testing';

const content = contentOf().compiled;

function spawn(member: object, script = {}, setting = {}) {
  const dice = new ScriptedDice({ d20: [20, 1], ...script });
  const { state } = opened(
    { teams: [{ members: [{ classId: 'mage' }] }, { members: [member] }] },
    dice,
    setting,
  );
  dice.expectAllRolled();
  return state.combatants[1];
}

describe('the shipped monsters', () => {
  it.each([
    ['goblin', 30, 8, 2, 25, 'Aggressive', 'humanoid', {}],
    [
      'skeleton',
      25,
      10,
      1,
      30,
      'Aggressive',
      'undead',
      { physical: 25, fire: -50, poison: 100, holy: -50, dark: 50 },
    ],
    ['orc', 50, 12, 4, 50, 'Aggressive', 'humanoid', {}],
    ['giant_spider', 20, 6, 1, 20, 'Defensive', 'beast', {}],
    ['slime', 40, 4, 0, 15, 'Chaotic', 'ooze', { physical: 50, fire: -25, ice: -25, poison: 100 }],
    ['fire_elemental', 45, 10, 2, 45, 'Aggressive', 'elemental', { fire: 100, ice: -100, poison: 100 }],
  ])(
    '%s is common unless told otherwise',
    (monsterId, health, attack, defense, experienceValue, behavior, tag, resistances) => {
      const spawned = spawn({ monsterId });
      expect(spawned).toMatchObject({
        health,
        attack,
        defense,
        experienceValue,
        behavior,
        tags: [tag],
        tierId: 'common',
        speed: 4,
        traitIds: [],
      });
      expect(spawned.resistances).toEqual(resistances);
    },
  );

  it('have their weights, tiers and traits', () => {
    expect(['goblin', 'skeleton', 'orc'].map((id) => content.monsters.get(id))).toMatchObject([
      {
        spawnWeight: 100,
        possibleTiers: ['common', 'named'],
        possibleTraits: expect.arrayContaining(['berserker']),
      },
      { spawnWeight: 80, possibleTiers: ['common', 'named', 'elite'] },
      {
        possibleTiers: ['common', 'named', 'elite', 'boss'],
        possibleTraits: expect.arrayContaining(['berserker', 'armored']),
      },
    ]);
  });

  it('have more possible traits than any of their tiers draws, so that the draw varies', () => {
    const fixed = content.monsters.all.filter(({ possibleTiers, possibleTraits }) =>
      possibleTiers.some((id) => (content.tiers.get(id).traitCount || -1) >= possibleTraits.length),
    );
    expect(fixed.map(({ id }) => id)).toEqual([]);
  });

  it('include a coward, a healer, a flyer, a summoner and a demon', () => {
    expect(
      ['kobold', 'goblin_shaman', 'cave_bat', 'necromancer', 'imp'].map((monsterId) => spawn({ monsterId })),
    ).toMatchObject([
      { behavior: 'Cowardly' },
      { behavior: 'Support' },
      { traitIds: ['flying'] },
      { traitIds: ['bone-caller'] },
      { tags: ['demon'] },
    ]);
  });
});

describe('a tier', () => {
  it.each([
    ['common', 'Orc', 50, 12, 4, 50, 'white', {}],
    ['named', 'Grok the Orc', 75, 16, 5, 100, 'yellow', { d5: [1], d4: [1] }],
    ['elite', 'Elite Orc', 100, 18, 6, 150, 'orange', {}],
    ['boss', 'Boss Orc', 250, 24, 8, 500, 'red', {}],
  ])('%s makes %s', (tierId, name, health, attack, defense, experienceValue, color, dice) => {
    expect(spawn({ monsterId: 'orc', tierId, traitIds: [] }, dice)).toMatchObject({
      name,
      health,
      maxHealth: health,
      attack,
      defense,
      experienceValue,
      color,
    });
  });

  it('rounds half up', () => {
    expect(spawn({ monsterId: 'skeleton', tierId: 'elite', traitIds: [] })).toMatchObject({
      name: 'Elite Skeleton',
      health: 50,
      defense: 2,
    });
    expect(spawn({ monsterId: 'skeleton', tierId: 'named', traitIds: [] }, { d4: [1, 1] }).health).toBe(38);
  });

  it('draws up to its count of traits, unless the member lists its own', () => {
    const setting = withContent({
      monsters: [monsterEntry('troll', { possibleTraits: ['armored', 'berserker', 'flying', 'venomous'] })],
    });
    expect(spawn({ monsterId: 'troll', tierId: 'elite' }, { d4: [4], d3: [1] }, setting).traitIds).toEqual([
      'armored',
      'venomous',
    ]);
    expect(
      spawn({ monsterId: 'troll', tierId: 'boss' }, { d4: [1], d3: [1], d2: [1] }, setting).traitIds,
    ).toHaveLength(3);
    expect(spawn({ monsterId: 'troll', tierId: 'boss', traitIds: [] }, {}, setting).traitIds).toEqual([]);
  });

  it("names a monster by its generator's format", () => {
    const nameGenerator = { prefixes: ['$&', 'Ul'], suffixes: ['f'], titleFormat: '{1} called {0}' };
    const setting = withContent({ monsters: [monsterEntry('troll', { nameGenerator })] });
    expect(spawn({ monsterId: 'troll', tierId: 'named' }, { d2: [1] }, setting).name).toBe(
      'troll called $&f',
    );
  });
});

describe('a random member', () => {
  it('is drawn by weight among those with the tag, and then its tier is', () => {
    expect(spawn({ random: { tag: 'beast' } }, { d110: [51], d98: [91], d4: [1], d3: [1] })).toMatchObject({
      monsterId: 'giant_spider',
      tierId: 'elite',
    });
    expect(spawn({ random: { tag: 'beast' } }, { d110: [50] })).toMatchObject({
      monsterId: 'cave_bat',
      tierId: 'common',
    });
  });

  it('comes up as often as its weights say, and is never a boss', () => {
    const dice = new CommittedDice(Seed.fromText('spawns'), 'dice', 1, '');
    const breeds = Array.from({ length: 20_000 }, () => drawBreed(dice, content));
    const total = content.monsters.all.reduce((sum, { spawnWeight }) => sum + spawnWeight, 0);
    for (const entry of content.monsters.all) {
      const share = breeds.filter((breed) => breed.monster === entry).length / breeds.length;
      expect(Math.abs(share - entry.spawnWeight / total)).toBeLessThan(0.01);
    }
    const orcs = breeds.filter((breed) => breed.monster.id === 'orc');
    for (const [id, weight] of Object.entries({ common: 70, named: 20, elite: 8 })) {
      expect(
        Math.abs(orcs.filter(({ tier }) => tier.id === id).length / orcs.length - weight / 98),
      ).toBeLessThan(0.03);
    }
    expect(breeds.filter(({ tier }) => tier.id === 'boss')).toEqual([]);
  });
});

it('examining a monster tells its text, tier, traits and resistances in words', () => {
  const { state } = given(mage, monster('fire_elemental', { tierId: 'elite', traitIds: ['regenerating'] }));
  expect(tactics.examine(state, content, 'fire_elemental')).toMatchObject({
    examineText: 'The floor glows where it has stood.',
    health: 90,
    tier: { id: 'elite', color: 'orange' },
    behavior: 'Aggressive',
    tags: ['elemental'],
    traits: [{ id: 'regenerating', name: 'Regenerating' }],
    resistanceDetails: [
      { damageType: 'fire', description: 'Immune' },
      { damageType: 'ice', description: 'Vulnerable (2x damage)' },
      { damageType: 'poison', description: 'Immune' },
    ],
  });
  expect(tactics.examine(state, content, 'constructor')).toBeUndefined();
});
