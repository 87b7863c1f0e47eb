import {
  ability,
  at,
  attack,
  damage,
  endTurn,
  event,
  given,
  goblin,
  having,
  hero,
  laying,
  mage,
  monster,
  move,
  ogre,
  orc,
  rogue,
  rolling,
  status,
  useAbility,
  withContent,
  zoneEntry,
} from '../testing';

const adept = hero('adept');
const debuffs = [
  'stunned',
  'bleeding',
  'poisoned',
  'burning',
  'slowed',
  'entangled',
  'elemental-overload',
  'weakened',
];
const content = withContent({
  abilities: [
    ...debuffs.map((id) => ability(id, 'enemy', [status(id)])),
    ...['blessed', 'mending', 'slowed'].map((id) => ability(`self-${id}`, 'self', [status(id)])),
    ...['fire', 'ice', 'lightning', 'physical'].map((type) =>
      ability(`${type}-10`, 'enemy', [damage('10', type)]),
    ),
    ability('stun-twice', 'enemy', [status('stunned'), status('stunned', { duration: 5 })]),
    ability('cut-deep', 'enemy', Array(4).fill(status('bleeding'))),
    ability('maybe-burn', 'enemy', [status('burning', { chance: 0.25 })]),
    laying('thunder'),
  ],
  zones: [
    zoneEntry('thunder', { effectType: 'Damage', damageValue: '1', statusEffectId: 'stunned', duration: 1 }),
  ],
});
const afflicted = (id, target = ogre) => given(adept, target, content).after(useAbility(id, target));

describe('a status', () => {
  it("lasts its duration in its bearer's turns", () => {
    afflicted('burning')
      .untilTurnOf(adept)
      .then(event('DamageDealt', { sourceId: 'burning' }))
      .thenNo('StatusRemoved')
      .untilTurnOf(adept)
      .then(event('DamageDealt'), event('StatusRemoved', { statusId: 'burning', reason: 'expired' }))
      .untilTurnOf(adept)
      .thenNo('DamageDealt');
  });

  it('does not count down in the turn that it was gained in', () => {
    const scene = given(adept, ogre, content).afterTurns(useAbility('self-blessed'));
    expect(scene.of(adept).statuses).toMatchObject([{ remainingDuration: 3 }]);
    expect(scene.untilTurnOf(adept).of(adept).statuses).toMatchObject([{ remainingDuration: 2 }]);
  });

  it('refreshes', () => {
    afflicted('poisoned')
      .untilTurnOf(adept)
      .when(useAbility('poisoned', ogre))
      .then(event('StatusApplied', { stacks: 1, remainingDuration: 3 }));
  });

  it('stacks to a cap, and deals its damage for each stack', () => {
    afflicted('cut-deep')
      .then(...[1, 2, 3, 3].map((stacks) => event('StatusApplied', { stacks })))
      .when(endTurn, rolling({ d4: [1, 2, 3] }))
      .then(event('DamageDealt', { amount: 6, damageType: 'physical' }));
  });

  it('blocks another of its kind', () => {
    afflicted('stun-twice').then(event('StatusApplied', { remainingDuration: 1 }), event('StatusResisted'));
  });

  it('lands by its chance', () => {
    const cast = (roll) =>
      given(adept, ogre, content).when(useAbility('maybe-burn', ogre), rolling({ d100: [roll] }));
    cast(25).then(event('StatusApplied', { chance: { sides: 100, roll: 25, atMost: 25 } }));
    cast(26).then(event('StatusResisted')).thenNo('StatusApplied');
  });

  it("credits its damage to its source's team, even when the source is gone", () => {
    given(having(adept, { health: 1 }), at(1, 2, orc), having(goblin, { health: 1 }), at(5, 5, mage), content)
      .after(useAbility('poisoned', goblin), endTurn, attack(adept), endTurn)
      .then(
        event('CombatantDefeated', { combatantId: 'goblin', creditedTeamId: 'heroes' }),
        event('ExperienceAwarded', { combatantId: 'mage' }),
      );
  });
});

describe('the shipped statuses', () => {
  it('stunned loses one turn', () => {
    afflicted('stunned')
      .when(endTurn)
      .then(
        event('TurnEnded', { actorId: 'adept' }),
        event('TurnEnded', { actorId: 'ogre', reason: 'stunned' }),
        event('StatusRemoved'),
      )
      .when(endTurn)
      .then(event('TurnStarted', { actorId: 'ogre' }));
  });

  it('stunned loses one turn and not two when it lands as that turn starts', () => {
    afflicted('thunder')
      .when(endTurn)
      .then(event('StatusApplied'), event('StatusRemoved'))
      .when(endTurn)
      .then(event('TurnStarted', { actorId: 'ogre' }));
  });

  it.each([
    ['poisoned', 'poison', { d4: [3] }],
    ['burning', 'fire', { d6: [3] }],
  ])('%s deals %s damage', (id, damageType, dice) => {
    afflicted(id)
      .when(endTurn, dice)
      .then(event('DamageDealt', { source: 'status', actorId: 'adept', damageType, amount: 3 }));
  });

  it('mending heals each turn', () => {
    given(having(adept, { health: 50 }), ogre, content)
      .after(useAbility('self-mending'), endTurn)
      .when(endTurn, rolling({ d6: [4] }))
      .then(event('Healed', { amount: 4, health: 54 }));
  });

  it('slowed halves speed, rounded down, and counts at once', () => {
    given(adept, ogre, content)
      .after(move(1, 2), useAbility('self-slowed'))
      .when(move(1, 4))
      .thenRefused('not-enough-movement', 'has 1 movement left');
  });

  it('entangled cannot move, but can act', () => {
    afflicted('entangled')
      .after(endTurn)
      .when(move(3, 1))
      .thenRefused('cannot-move')
      .after(attack(adept))
      .then(event('AttackRolled'));
  });

  it.each([
    ['fire', 15],
    ['ice', 15],
    ['lightning', 15],
    ['physical', 10],
  ])('elemental-overload makes 10 %s into %i', (type, amount) => {
    afflicted('elemental-overload')
      .untilTurnOf(adept)
      .when(useAbility(`${type}-10`, ogre))
      .then(event('DamageDealt', { amount }));
  });

  it('weakened deals less', () => {
    afflicted('weakened')
      .after(endTurn)
      .when(attack(adept), rolling({ d20: [10], d6: [2] }))
      .then(event('DamageDealt', { base: 8, amount: 6 }));
  });

  it('blessed hits more easily and is harder to hit', () => {
    given(adept, ogre, content)
      .after(useAbility('self-blessed'), endTurn, attack(adept))
      .then(event('AttackRolled', { needed: 11 }))
      .after(endTurn, attack(ogre))
      .then(event('AttackRolled', { bonus: 1 }));
  });

  it('hidden cannot be singled out until it attacks', () => {
    given(rogue, ogre)
      .after(useAbility('vanish'), endTurn)
      .when(attack(rogue))
      .thenRefused('target-hidden')
      .after(endTurn)
      .when(attack(ogre), rolling({ d20: [1] }))
      .then(event('StatusRemoved', { statusId: 'hidden', reason: 'attacked' }))
      .after(endTurn, attack(rogue))
      .then(event('AttackRolled'));
  });

  it('hidden is still caught by an area', () => {
    given(rogue, monster('fire_elemental'))
      .after(useAbility('vanish'), endTurn, useAbility('flame-burst'))
      .then(event('DamageDealt', { targetId: 'rogue' }));
  });
});
