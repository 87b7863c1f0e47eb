import {
  ability,
  at,
  attack,
  but,
  damage,
  defend,
  endTurn,
  given,
  goblin,
  having,
  hero,
  mage,
  monster,
  monsterEntry,
  move,
  ogre,
  rogue,
  useAbility,
  warrior,
  withContent,
} from '../testing';
import { enumerate, expectAgreement, oddsOf } from '../testing/enumeration';
import { tacticsOddsSchema } from './odds';

const adept = hero('adept');
/** It has no loot, so that an action's own dice are all that is rolled. */
const dummy = (overrides = {}, fields = {}) => monster('dummy', { overrides, ...fields });
const step = (stepNumber, abilityId) => ({ stepNumber, abilityId });
const content = withContent({
  monsters: [monsterEntry('dummy', { damageDice: '1d4' })],
  abilities: [
    ability('tap', 'enemy', []),
    ability('zap', 'enemy', [damage('1d4-1d2', 'fire')], { rollsToHit: true }),
    ability('sweep', 'self', [damage('1d2')], { rollsToHit: true, area: { radius: 1 } }),
    ability('barrage', 'enemy', [damage('30d20')]),
    ability('ruin', 'enemy', [damage('100d1000')]),
    ability('havoc', 'enemy', Array(3).fill(damage('10d10'))),
  ],
  combos: [
    {
      comboId: 'flare',
      name: 'Flare',
      windowTurns: 1,
      steps: [step(1, 'tap'), step(2, 'zap')],
      bonusEffects: [
        { effectType: 'DamageMultiplier', value: '1.75' },
        { effectType: 'ApplyStatus', statusEffectId: 'elemental-overload' },
        { effectType: 'ExtraDamage', value: '1d3', damageType: 'fire', target: 'area' },
      ],
    },
  ],
});

describe('odds agree with enumerating the dice through decide', () => {
  it('for an attack, with criticals, resistance and armour', () => {
    const target = dummy({ defense: 7, resistances: { fire: -50 } }, { traitIds: ['armored'] });
    const odds = expectAgreement(
      given(but(rogue, { weaponId: 'fire_sword' }), target, content),
      attack(target),
      ['dummy'],
    );
    expect(odds.targets[0]).toMatchObject({ hitChance: 0.55, criticalChance: 0.05 });
  });

  it('for a venomous berserker against someone who defends', () => {
    const attacker = dummy({ health: 2, attack: 4 }, { traitIds: ['berserker', 'venomous'] });
    expectAgreement(
      given(having(mage, { health: 5 }), attacker, content).after(defend, endTurn),
      attack(mage),
      ['mage'],
    );
  });

  it('for the finisher of Elemental Burst', () => {
    const target = dummy({ maxHealth: 40, resistances: { lightning: 30 } }, { traitIds: ['armored'] });
    const scene = given(mage, target, content).afterTurns(
      useAbility('fire-bolt', target),
      useAbility('ice-shard', target),
    );
    expect(expectAgreement(scene, useAbility('lightning', target), ['dummy']).completesCombos).toEqual([
      'elemental-burst',
    ]);
  });

  it('for bonuses that feed each other and reach a bystander', () => {
    const scene = given(
      adept,
      dummy({ health: 9 }),
      at(3, 1, dummy({ health: 3 }, { id: 'bystander' })),
      content,
    ).afterTurns(useAbility('tap', dummy()));
    expectAgreement(scene, useAbility('zap', dummy()), ['dummy', 'bystander']);
  });

  it('for each target of an area', () => {
    const scene = given(
      adept,
      dummy({ health: 2 }),
      at(1, 2, dummy({ defense: 9 }, { id: 'second' })),
      content,
    );
    expectAgreement(scene, useAbility('sweep'), ['dummy', 'second']);
  });

  it('for a charge into a zone that may fell the charger', () => {
    const rival = at(4, 1, but(rogue, { team: 'rivals' }));
    const scene = given(rival, having(warrior, { health: 3 })).after(useAbility('caltrops', rival), endTurn);
    const [{ damage: amounts }] = oddsOf(scene, useAbility('charge', rival)).targets;
    const unhurt = enumerate(scene, useAbility('charge', rival)).filter(
      ({ state }) => state.combatants[0].health === 100,
    );
    expect(amounts[0]).toEqual({
      amount: 0,
      probability: expect.closeTo(
        unhurt.reduce((sum, { probability }) => sum + probability, 0),
        9,
      ),
    });
  });
});

describe('odds', () => {
  const scene = () => given(adept, dummy({ maxHealth: 1_000_000 }), content);

  it('are exact for far more dice than could be enumerated', () => {
    const [{ damage: amounts, expectedDamage }] = oddsOf(scene(), useAbility('barrage', dummy())).targets;
    expect(expectedDamage).toBe(315);
    expect(amounts.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 9);
  });

  it("are given for Assassin's Dance with a sword, even when its leap ends in fire, a web and caltrops", () => {
    const foe = (id, classId, x) => at(x, 3, hero(classId, { id, team: 'monsters' }));
    const [pyro, weaver, trapper] = [
      foe('pyro', 'mage', 3),
      foe('weaver', 'mage', 5),
      foe('trapper', 'rogue', 6),
    ];
    const victim = at(7, 1, but(ogre, { id: 'victim' }));
    const landing = { x: 6, y: 1 };
    const scene = given(but(rogue, { weaponId: 'iron_sword' }), pyro, weaver, trapper, ogre, victim)
      .afterTurns(useAbility('backstab', ogre))
      .after(useAbility('vanish'), move(4, 1), endTurn)
      .after(useAbility('wall-of-fire', landing, 'n'), endTurn)
      .after(useAbility('web', { x: 8, y: 1 }), endTurn)
      .after(useAbility('caltrops', landing))
      .untilTurnOf(rogue);
    const { completesCombos, targets } = oddsOf(scene, useAbility('ambush', victim));
    expect(completesCombos).toEqual(['assassins-dance']);
    // 11 faces hit for 1d8 + 2d6 + 2 and one for twice the dice, each with 4d6 more.
    expect(targets).toMatchObject([
      { hitChance: 0.6, expectedDamage: expect.closeTo(0.55 * 27.5 + 0.05 * 39, 9) },
      { targetId: 'rogue', indirect: true },
    ]);
    expect(scene.after(useAbility('ambush', victim)).of(rogue).zoneInstanceIds).toHaveLength(3);
  });

  it('are given for Divine Judgment in a packed circle', () => {
    const offsets = [-2, -1, 0, 1, 2];
    const crowd = offsets
      .flatMap((dx) => offsets.map((dy) => [dx, dy]))
      .filter(([dx, dy]) => dx * dx + dy * dy <= 4)
      .map(([dx, dy]) => at(5 + dx, 5 + dy, but(goblin, { id: `goblin${dx}${dy}` })));
    const middle = crowd[6];
    const scene = given(
      at(4, 4, hero('cleric')),
      ...crowd.filter(({ id }) => id !== 'goblin-1-1'),
    ).afterTurns(useAbility('smite', middle));
    expect(oddsOf(scene, useAbility('holy-light', middle)).targets).toHaveLength(12);
  });

  it.each([
    ['ruin', 50_050],
    ['havoc', 165],
  ])('are sampled for %s, which has too many outcomes, and say so', (abilityId, mean) => {
    const { exact, samples, targets } = tacticsOddsSchema.parse(
      oddsOf(scene(), useAbility(abilityId, dummy())),
    );
    expect({ exact, samples }).toEqual({ exact: false, samples: 4000 });
    expect(targets[0].intervals.expectedDamage.low).toBeLessThan(mean);
    expect(targets[0].intervals.expectedDamage.high).toBeGreaterThan(mean);
  });

  it('are refused for what decide would refuse, and for what rolls nothing', () => {
    expect(oddsOf(scene(), { ...attack(adept), actorId: 'dummy' })).toMatchObject({ code: 'not-your-turn' });
    expect(oddsOf(scene().after(defend), attack(dummy()))).toMatchObject({ code: 'already-acted' });
    expect(oddsOf(scene(), endTurn)).toMatchObject({ code: 'no-odds' });
  });
});
