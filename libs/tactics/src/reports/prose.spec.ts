import {
  adept,
  attack,
  bearer,
  bearing,
  but,
  casting,
  damage,
  dummy,
  endTurn,
  given,
  having,
  hero,
  monsterEntry,
  move,
  on,
  onSelf,
  pitAt,
  provingGround,
  status,
  statusEntry,
  triggering,
  useAbility,
} from '../testing';

const spell = useAbility('spell', dummy);
const cast = (effects: object[], dice = {}, fields = {}) =>
  given(adept, dummy, casting(effects, fields)).when(spell, dice).log.slice(1);

describe('the log', () => {
  it.each([
    [-50, '12 physical damage from spell: 8, vulnerable (× 1.5)'],
    [50, '4 physical damage from spell: 8, resistant (× 0.5)'],
    [100, '0 physical damage from spell: 8, immune'],
  ])('has a word for a resistance of %i', (physical, text) => {
    expect(
      given(adept, having(dummy, { resistances: { physical } }), casting([damage('8')])).when(spell).log[1],
    ).toContain(text);
  });

  it('names the weapon and the stats behind a bonus, and writes doubled dice as one term', () => {
    const classes = [{ id: 'fencer', name: 'Fencer', might: 2, finesse: 3, defense: 0 }];
    const items = [{ id: 'foil', name: 'Foil', slot: 'weapon', damageDice: '1d6' }];
    expect(
      given(hero('fencer', { weaponId: 'foil' }), dummy, provingGround({ classes, items })).when(
        attack(dummy),
        { d20: [20], d6: [1, 2] },
      ).log,
    ).toEqual([
      'Fencer attacks dummy: 20 + 3 (Finesse) = 23 against 10, a critical hit.',
      "dummy takes 5 physical damage from Fencer's attack: 2d6+2 [1, 2] = 5 (Foil 1d6, Might +2, dice doubled). Health 20 to 15.",
    ]);
  });

  it("adds an ability's dice to a weapon's of the same kind", () => {
    expect(cast([{ ...damage('1d4'), addsWeapon: true }], { d4: [1, 2] })[0]).toContain(
      '2d4 [1, 2] = 3 (unarmed 1d4, spell 1d4)',
    );
  });

  it('names the status that costs a turn', () => {
    const statuses = [
      statusEntry('asleep', { name: 'Sleep', preventsActions: true, preventsMovement: true }),
    ];
    expect(
      given(adept, but(dummy, { statuses: ['asleep'] }), provingGround({ statuses })).when(endTurn).log,
    ).toContain('dummy loses the turn to Sleep.');
  });

  it('shows dropped and exploded dice', () => {
    expect(cast([damage('2d6kh1'), damage('1d4!')], { d6: [2, 5], d4: [4, 1] })).toEqual([
      'dummy takes 5 physical damage from spell: 2d6kh1 [2 dropped, 5] = 5. Health 20 to 15.',
      'dummy takes 5 physical damage from spell: 1d4! [4!, 1] = 5. Health 15 to 10.',
    ]);
  });

  it('tells of saves, chances, shields and drains', () => {
    const save = { difficulty: 12, stat: 'speed', onSuccess: 'half' };
    expect(
      cast(
        [
          { type: 'shield', dice: '2' },
          { ...damage('10'), save, drain: 1, if: { chance: 0.5 } },
        ],
        { d20: [8], d100: [7] },
      ),
    ).toEqual([
      'dummy is shielded by spell: 2. The shield is 2.',
      'Adept makes the chance of spell (d100 7, within 50).',
      'dummy rolls to save against spell: 8 + 4 (Speed) = 12 against 12, saved.',
      'dummy takes 3 physical damage from spell: 10, × 0.5 (saved), less 2 for the shield. Health 20 to 17.',
      'Adept drains 0 health by spell: 3. Health 100 to 100.',
    ]);
  });

  it('tells of pushes, pulls and collisions', () => {
    expect(
      cast([
        { type: 'push', cells: 20 },
        { type: 'pull', cells: 20 },
      ]),
    ).toEqual([
      'dummy is pushed to (11, 1) by Adept.',
      'dummy is stopped by the edge of the field.',
      'dummy is pulled to (2, 1) by Adept.',
      'dummy is stopped by Adept.',
    ]);
  });

  it('tells of summons, transformations, resources and cooldowns', () => {
    const effects = [
      { type: 'summon', monsterId: 'dummy' },
      { type: 'transform', on: 'target', monsterId: 'moth' },
      onSelf({ type: 'change-resource', resourceId: 'mana', amount: -4 }),
      onSelf({ type: 'reset-cooldown', abilityId: 'spell' }),
    ];
    const content = casting(
      effects,
      { cooldown: 1, uses: 2, free: true },
      { monsters: [monsterEntry('moth')] },
    );
    expect(given(adept, dummy, content).when(spell).log).toEqual([
      'Adept uses spell on moth, without spending the action (1 use left).',
      'dummy becomes moth, with 20 of 20 health.',
      'Adept summons dummy at (1, 0) with 20 health.',
      'Adept loses 4 mana from spell, to 46.',
      'Adept can use spell again, thanks to spell.',
    ]);
  });

  it('shows the modifiers, the edge and the cover of a roll', () => {
    const traits = [
      {
        id: 'keen',
        name: 'Keen',
        modifiers: [{ toHit: 2, advantage: 'own', extraDamage: '1d8', damageMultiplier: 2 }],
      },
    ];
    const scene = given(
      but(bearer, { traitIds: ['keen'] }),
      adept,
      bearing({ range: 5, toHit: 1 }, { traits }),
      { map: ['', '.+'] },
    );
    expect(scene.when(attack(adept), { d20: [3, 11], d6: [1], d8: [2] }).log).toEqual([
      'bearer attacks Adept with advantage (Keen; 3 and 11): 11 + 1 (to hit) + 2 (Keen) = 14 against 12 (2 for cover), a hit.',
      "Adept takes 6 physical damage from bearer's attack: 1d6+1d8 [1, 2] = 3 (its own 1d6, Keen 1d8), × 2 (Keen). Health 100 to 94.",
    ]);
  });

  it('tells of a trigger, a revival and an objective', () => {
    const content = triggering(
      on('is-hit', [damage('1')], { name: 'Riposte', reaction: true }),
      on('is-defeated', [onSelf({ type: 'revive', healthPercent: 10 })]),
    );
    const strike = (player) => given(adept, player, content).after(attack(bearer)).log;
    expect([strike(bearer)[2], ...strike(having(bearer, { health: 1 })).slice(3)]).toEqual([
      "bearer's Riposte fires as a reaction on being hit by Adept.",
      "bearer's trigger fires on being defeated by Adept.",
      'bearer is revived by bearer, at (2, 1) with 2 health.',
    ]);
    const objectives = [{ type: 'survive', teamId: 'heroes', rounds: 1 }];
    expect(given(adept, dummy, content, { objectives }).after(endTurn, endTurn).log).toContain(
      'Team heroes meets its objective: survive 1 round.',
    );
  });

  it('tells of hazards, starting statuses, auras and immunity', () => {
    const content = bearing({ aura: { radius: 1, statusId: 'branded' }, statusImmunities: ['numb'] });
    const scene = given(but(adept, { statuses: ['cheered'] }), but(bearer, { statuses: ['numb'] }), content, {
      zones: [pitAt(9, 9)],
    });
    expect([...scene.log.slice(2, -2), ...scene.when(move(1, 3)).log]).toEqual([
      'pit (zone-1) covers 1 cell at (9, 9) for the whole fight.',
      'Adept gains cheered from the set-up, for 3 turns.',
      'numb does not land on bearer (immune).',
      'Adept gains branded from bearer, while near.',
      'Adept moves to (1, 3), spending 2 movement.',
      'Adept is out of the aura of branded.',
      'Adept loses branded: no aura holds it.',
    ]);
  });

  it('tells of a recharge, and of a save that ends a status', () => {
    const statuses = [statusEntry('curse', { endsOnSave: { difficulty: 5 } })];
    const scene = given(adept, dummy, casting([status('curse')], { recharge: 5 }, { statuses })).after(
      spell,
      endTurn,
    );
    expect(scene.when(endTurn, { d20: [5], d6: [4] }).log).toEqual([
      'dummy rolls to shake off curse: 5 against 5, saved.',
      'dummy loses curse: the save ends it.',
      'dummy ends the turn.',
      'Round 2 begins.',
      "It is Adept's turn.",
      "Adept's spell does not recharge: d6 4 against 5.",
    ]);
  });
});
