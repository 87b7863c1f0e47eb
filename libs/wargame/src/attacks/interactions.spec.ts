import { BLUE_IN_COVER, casting, charging, duel, shooting, STEADY } from '../testing/duels';
import { blade, gun, hero, SHOOT } from '../testing/skirmish';

describe('rules together', () => {
  it('rerolls by Poison the 6 that alone could block a Rending hit', () => {
    const outcome = shooting({ weapon: ['Poison', 'Rending'], blue: { defense: 2 } }, [6, 6, 5]);
    expect(outcome.first('DefenseRolled')).toMatchObject({
      groups: [{ ap: 4, needed: 6, rolls: [5], rerolled: [6] }],
      rules: [{ rule: 'Rending' }, { rule: 'Poison' }],
      wounds: 1,
    });
  });

  it('counts Shred on the die as it stands after Poison', () => {
    expect(shooting({ weapon: ['Poison', 'Shred'] }, [4, 6, 1]).wounds).toBe(2);
  });

  it("lands Rupture's wound singly, after the Deadly bundle and not multiplied", () => {
    const outcome = shooting(
      { weapon: ['Deadly(3)', 'Rupture'], target: ['Tough(2)', 'Regeneration'] },
      [6, 1],
    );
    expect(outcome.first('WoundsAllocated')).toMatchObject({
      models: [
        { modelId: 'm10', taken: 2 },
        { modelId: 'm9', taken: 1 },
      ],
      lost: 1,
    });
  });

  it('leaves Resistance its roll against Bane, and Regeneration none', () => {
    const scene = { weapon: ['Bane'], target: ['Regeneration', 'Resistance'] };
    expect(shooting(scene, [4, 1, 6]).wounds).toBe(0);
    expect(shooting(scene, [4, 1, 5]).first('WoundsAllocated')).toMatchObject({
      taken: 1,
      models: [{ ignoreRolls: [{ rule: 'Resistance', rolls: [5] }] }],
      rules: [{ rule: 'Bane' }],
    });
  });

  it('gives no Impact to the models that Counter kills first', () => {
    const red = { size: 3, rules: ['Impact(2)'], weapons: [] };
    const outcome = charging({ red, blue: { rules: ['Counter'], weapons: [blade()] } }, [
      4,
      1,
      1,
      1,
      1,
      1,
      STEADY,
    ]);
    expect(outcome.all('HitsRolled').map(({ unitId, attacks }) => [unitId, attacks])).toEqual([
      ['blue', 1],
      ['red', 4],
    ]);
  });

  it('multiplies extra hits by Blast, and keeps only the original a 6', () => {
    const outcome = shooting({ weapon: ['Surge', 'Blast(2)', 'Rending'] }, [6, 6, 6, 6, 6]);
    expect(outcome.first('DefenseRolled').groups.map(({ ap, rolls }) => [ap, rolls.length])).toEqual([
      [4, 1],
      [0, 3],
    ]);
  });

  it('gives a spell its weapon rules, and its target no cover', () => {
    expect(casting({ weapon: ['AP(1)', 'Blast(2)'], terrain: BLUE_IN_COVER }, [4, 4, 4]).wounds).toBe(2);
  });
});

describe('a joined hero', () => {
  const blue = { defense: 5, rules: ['Shielded'], heroes: [hero({ defense: 2 })] };

  it("is Sniper's default mark, and defends with the unit's Defense and rules", () => {
    expect(shooting({ weapon: ['Sniper'], blue }, [4, 3]).killed).toEqual(['h1']);
    expect(shooting({ weapon: ['Sniper'], blue }, [4, 4]).killed).toEqual([]);
  });

  it('defends against Takedown with its own Defense and rules', () => {
    expect(shooting({ weapon: ['Takedown', 'AP(1)'], blue }, [4, 3]).killed).toEqual([]);
    expect(shooting({ weapon: ['Takedown', 'AP(1)', 'Shred'], blue }, [4, 1]).killed).toEqual(['h1']);
    expect(shooting({ weapon: ['Takedown', 'AP(1)'], blue }, [4, 2]).killed).toEqual(['h1']);
  });

  it("has its own rules as soon as it is alone, and the unit's Defense until the attack is over", () => {
    const pair = { size: 1, defense: 5, heroes: [hero({ defense: 2, rules: ['Shielded'] })] };
    const outcome = shooting({ red: { weapons: [gun(), gun()] }, blue: pair }, [4, 1, 4, 4, STEADY]);
    expect(outcome.all('DefenseRolled').map(({ groups }) => groups[0].needed)).toEqual([5, 4]);
  });

  it('attacks with its own Quality and rules', () => {
    const red = { weapons: [gun()], heroes: [hero({ quality: 3, rules: ['GoodShot'], weapons: [gun()] })] };
    expect(
      shooting({ red }, [1, 1])
        .all('HitsRolled')
        .map(({ needed }) => needed),
    ).toEqual([4, 2]);
  });
});

describe('overkill', () => {
  it('is not counted against models of one wound', () => {
    const outcome = shooting({ red: { weapons: [{ ...gun('Deadly(6)'), attacks: 2 }] } }, [4, 4, 1, 1]);
    expect(outcome.first('WoundsAllocated')).toMatchObject({ taken: 2, lost: 10 });
  });

  it('is not counted against a wounded Tough model', () => {
    const game = duel(gun, { red: { weapons: [gun(), gun('Deadly(3)')] }, target: ['Tough(3)'] });
    game.play({ ...SHOOT, weapons: ['w1'] }, [4, 1]);
    const outcome = game.nextRound().play({ ...SHOOT, weapons: ['w2'] }, [4, 1]);
    expect(outcome.first('WoundsAllocated')).toMatchObject({
      taken: 2,
      lost: 1,
      models: [{ modelId: 'm10' }],
    });
  });

  it('does not win a melee', () => {
    const scene = { weapon: ['Deadly(6)'], red: { size: 5 }, blue: { weapons: [blade()] } };
    expect(charging(scene, [4, 1, 4, 1]).first('MeleeResolved').loserId).toBeNull();
  });
});

describe('an attack', () => {
  it('rolls Takedown first, then Deadly, then as listed', () => {
    const weapons = [[], ['Deadly(2)'], [], ['Takedown']].map((rules, i) => ({
      ...gun(...rules),
      name: 'ABCD'[i],
    }));
    expect(shooting({ red: { weapons } }, [1, 1, 1, 1]).first('AttackDeclared').weapons).toEqual([
      'D',
      'B',
      'A',
      'C',
    ]);
  });

  it('caps Blast by the target as it was declared', () => {
    const outcome = shooting(
      { red: { weapons: [gun(), gun('Blast(6)')] }, blue: { size: 3 } },
      [4, 1, 4, 6, 6, 6],
    );
    expect(outcome.all('HitsRolled')[1].hits).toBe(3);
  });

  it('wounds models without Tough, then the most wounded', () => {
    const game = duel(gun, {
      red: { weapons: [gun('Sniper'), { ...gun(), attacks: 2 }] },
      target: ['9x Tough(2)'],
    });
    expect(game.play({ ...SHOOT, modelId: 'm2' }, [4, 1, 4, 4, 1, 1]).killed).toEqual(['m10', 'm2']);
  });

  it('loses the commonest weapons first as models die', () => {
    const weapons = [
      { ...gun(), count: 3 },
      { ...gun(), name: 'Cannon' },
    ];
    const game = duel(gun, { blue: { size: 4, weapons } });
    game.play(SHOOT, [4, 1]);
    const reply = game.play({ type: 'shoot', unitId: 'blue', targetId: 'red' }, [1, 1, 1]);
    expect(reply.all('HitsRolled').map(({ weapon, attacks }) => [weapon, attacks])).toEqual([
      ['Gun', 2],
      ['Cannon', 1],
    ]);
  });

  it('gives an attack rule only to the models that have it', () => {
    const red = { size: 3, rules: ['1x GoodShot'], weapons: [{ ...gun(), count: 3 }] };
    expect(shooting({ red }, [1, 1, 1]).all('HitsRolled')).toMatchObject([
      { attacks: 1, needed: 3 },
      { attacks: 2, needed: 4 },
    ]);
  });
});

describe('the forms of a name', () => {
  it('limits a rule to a phase', () => {
    expect(shooting({ model: ['Precise in Melee'] }, [3]).hits).toBe(0);
    expect(charging({ model: ['Precise in Melee'] }, [3, 6]).hits).toBe(1);
    expect(shooting({ model: ['AP(1) when Shooting'], weapon: ['AP(1)'] }, [4, 5]).wounds).toBe(1);
    expect(charging({ model: ['AP(1) when Shooting'] }, [4, 4]).wounds).toBe(0);
  });

  it('gives the unit an aura that another rule stands for, and its bearer only once', () => {
    const red = { weapons: [gun()], heroes: [hero({ rules: ['Devout'], weapons: [gun()] })] };
    const outcome = shooting({ red, redArmy: { factionRules: ['AP(1) Aura'] } }, [4, 6, 4, 6]);
    expect(outcome.all('DefenseRolled').map(({ groups }) => groups[0].ap)).toEqual([1, 1]);
  });

  it('gives an aura to the unit while its bearer lives', () => {
    const game = duel(gun, { weapon: ['Sniper'], blue: { heroes: [hero({ rules: ['Shielded Aura'] })] } });
    expect(game.play(SHOOT, [4, 3]).wounds).toBe(0);
    expect(game.nextRound().play(SHOOT, [4, 2]).killed).toEqual(['h1']);
    expect(game.nextRound().play(SHOOT, [4, 3]).wounds).toBe(1);
  });
});
