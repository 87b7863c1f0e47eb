import {
  ability,
  adept,
  at,
  attack,
  bearer,
  bearing,
  but,
  bystander,
  damage,
  dummy,
  endTurn,
  event,
  friend,
  given,
  having,
  on,
  onSelf,
  pitAt,
  provingGround,
  rolling,
  status,
  statusEntry,
  triggering,
  useAbility,
} from '../testing';

const thorns = on('is-damaged', [damage('2')]);
const counter = on('is-hit', [{ type: 'attack' }]);
const blast = (dice: string) =>
  on('is-defeated', [damage(dice)], { area: { shape: 'Square', radius: 1, affects: 'everyone' } });
const fired = (actorId: string, data: object = {}) => event('TriggerFired', { actorId, ...data });
const hurt = (targetId: string, amount: number) => event('DamageDealt', { targetId, amount });
const rival = at(1, 1, but(bearer, { id: 'rival', team: 'rivals' }));
const twin = but(bearer, { id: 'twin' });
const zap = useAbility('zap', bearer);
const zapped = (...triggers: object[]) =>
  bearing(
    { triggers },
    {
      abilities: [
        ability('zap', 'enemy', [damage('1')]),
        ability('nova', 'self', [damage('1'), damage('1')], { area: { shape: 'Square', radius: 3 } }),
        ability('shove', 'enemy', [{ type: 'push', cells: 1, collisionDice: '9' }]),
        ability('numb', 'enemy', [damage('1'), status('numb')]),
      ],
      statuses: [statusEntry('rot', { damagePerTurn: '9' })],
    },
  );

describe('`uses`', () => {
  it.each([
    ['turn', [1, 1, 1, 1]],
    ['round', [1, 0, 1, 0]],
    ['battle', [1, 0, 0, 0]],
  ])('per %s', (per, expected) => {
    const scene = given(adept, friend, bearer, zapped({ ...thorns, uses: { per } }));
    const counts = [friend, adept, friend, adept].map((next) => {
      const count = scene.when(zap).events.filter(({ type }) => type === 'TriggerFired').length;
      scene.untilTurnOf(next);
      return count;
    });
    expect(counts).toEqual(expected);
  });

  it('counts to `times`', () => {
    given(adept, bearer, zapped({ ...thorns, uses: { times: 2, per: 'battle' } }))
      .afterTurns(zap)
      .when(zap)
      .then(fired('bearer', { used: { count: 2 } }))
      .untilTurnOf(adept)
      .when(zap)
      .thenNo('TriggerFired');
  });
});

describe('a reaction', () => {
  const reacting = { ...thorns, reaction: true };

  it("is one a round, for all of its bearer's triggers", () => {
    given(adept, friend, bearer, zapped(reacting, reacting))
      .when(zap)
      .then(fired('bearer', { index: 0, reaction: true }))
      .after(endTurn, zap)
      .thenNo('TriggerFired')
      .untilTurnOf(adept)
      .when(zap)
      .then(fired('bearer'));
  });

  it('needs a bearer who can still act as it fires, and other triggers do not', () => {
    given(adept, bearer, zapped(reacting, thorns))
      .when(useAbility('numb', bearer))
      .then(fired('bearer', { index: 1 }));
  });

  it('is not spent on someone out of range', () => {
    given(at(6, 1, adept), friend, bearer, zapped(on('is-damaged', [{ type: 'attack' }], { reaction: true })))
      .when(zap)
      .thenNo('TriggerFired')
      .after(endTurn)
      .when(zap, rolling({ d20: [1] }))
      .then(fired('bearer', { targetId: 'friend' }));
  });
});

describe('triggers', () => {
  it('wait for the action to land on all its targets, and fire in the order raised', () => {
    given(adept, at(3, 1, twin), bearer, zapped(thorns))
      .when(useAbility('nova'))
      .then(
        ...['bearer', 'bearer', 'twin', 'twin'].map((id) => hurt(id, 1)),
        fired('bearer'),
        hurt('adept', 2),
        fired('twin'),
        hurt('adept', 2),
      );
  });

  it('that are raised at once fire in turn order', () => {
    given(at(5, 5, twin), rival, bearer, triggering(on('round-start', [status('cheered')]))).then(
      fired('twin'),
      fired('rival'),
      fired('bearer'),
    );
  });

  it('test their `if` as they are raised, and never again', () => {
    given(adept, bearer, zapped({ ...thorns, if: { self: { healthAtLeast: 95 } } }))
      .when(useAbility('nova'))
      .then(fired('bearer'));
    given(
      adept,
      bearer,
      zapped(on('is-damaged', [onSelf(status('cheered'))]), {
        ...thorns,
        if: { self: { hasStatus: 'cheered' } },
      }),
    )
      .when(zap)
      .then(fired('bearer', { index: 0 }));
  });

  it('centre an `area` on their bearer', () => {
    given(
      at(6, 1, adept),
      friend,
      at(3, 1, bystander),
      bearer,
      zapped({ ...thorns, area: { shape: 'Square', radius: 1 } }),
    )
      .when(zap)
      .then(hurt('bearer', 1), hurt('friend', 2));
  });

  it('fire on the next target of an action, if it has felled the first', () => {
    const content = bearing(
      {
        abilityIds: ['cleave'],
        triggers: [on('deals-damage', [status('branded')], { if: { chance: 0.5 } })],
      },
      { abilities: [ability('cleave', 'self', [damage('1')], { area: { shape: 'Square', radius: 2 } })] },
    );
    given(bearer, having(adept, { health: 1 }), friend, at(4, 1, but(friend, { id: 'third' })), content)
      .when(useAbility('cleave'), rolling({ d100: [1] }))
      .then(fired('bearer', { targetId: 'friend' }));
  });

  it('spend no action, cost or cooldown on an attack or an ability, and advance no combo', () => {
    const triggers = [
      on('turn-start', [{ type: 'use-ability', abilityId: 'jab' }, { type: 'attack' }], {
        area: { radius: 1 },
      }),
    ];
    const steps = [1, 2].map((stepNumber) => ({ stepNumber, abilityId: 'jab' }));
    const content = provingGround({
      statuses: [statusEntry('eager', { triggers })],
      abilities: [
        ability('jab', 'enemy', [damage('1')], {
          rollsToHit: true,
          cooldown: 2,
          uses: 1,
          cost: { resourceId: 'mana', amount: 50 },
        }),
      ],
      combos: [{ comboId: 'jabs', name: 'Jabs', windowTurns: 1, steps }],
    });
    given(dummy, but(adept, { statuses: ['eager'] }), content)
      .when(endTurn, rolling({ d20: [1, 1] }))
      .then(event('AbilityUsed', { triggered: true }), event('AttackRolled'), event('AttackRolled'))
      .thenNo('ComboStarted')
      .when(useAbility('jab', dummy), rolling({ d20: [1] }))
      .then(event('ComboStarted'));
  });

  it('deal damage that is not melee', () => {
    given(rival, bearer, triggering({ ...thorns, if: { melee: true } }))
      .when(attack(bearer), rolling({ d20: [10], d6: [1] }))
      .then(fired('bearer'));
  });
});

describe('in one chain', () => {
  it('two bearers of thorns each fire once', () => {
    given(rival, bearer, triggering(thorns))
      .when(attack(bearer), rolling({ d20: [10], d6: [5] }))
      .then(hurt('bearer', 5), fired('bearer'), hurt('rival', 2), fired('rival'), hurt('bearer', 2));
  });

  it('two bearers of a counter-attack each fire once', () => {
    given(rival, bearer, triggering(counter))
      .when(attack(bearer), rolling({ d20: [10, 10, 10], d6: [1, 2, 3] }))
      .then(hurt('bearer', 1), fired('bearer'), hurt('rival', 2), fired('rival'), hurt('bearer', 3));
  });

  it.each([thorns, counter])('the fallen do not fire $when', (trigger) => {
    given(rival, having(bearer, { health: 1 }), triggering(trigger))
      .when(attack(bearer), rolling({ d20: [10], d6: [1] }))
      .thenNo('TriggerFired');
  });

  it('one who falls while its trigger waits does not fire it', () => {
    given(
      adept,
      having(bearer, { health: 2 }),
      at(3, 1, having(twin, { health: 3 })),
      zapped(blast('9'), thorns),
    )
      .when(useAbility('nova'))
      .then(fired('bearer', { when: 'is-defeated' }));
  });

  it('there is only one tick, so thorns answer each of two', () => {
    given(adept, but(bearer, { statuses: ['rot'] }), zapped(on('is-damaged', [onSelf(status('cheered'))])), {
      zones: [pitAt(2, 1)],
    })
      .when(endTurn, rolling({ d10: [1] }))
      .then(hurt('bearer', 1), fired('bearer'), hurt('bearer', 9), fired('bearer'));
  });
});

describe('`is-defeated` fires at once, and before victory, when its bearer dies of', () => {
  const frail = having(bearer, { health: 1 });
  const content = zapped(blast('3'));
  const lastAct = [
    event('CombatantDefeated', { combatantId: 'bearer' }),
    fired('bearer'),
    event('BattleEnded', { winner: 'heroes' }),
  ];

  it('a status', () => {
    const scene = given(adept, but(frail, { statuses: ['rot'] }), content)
      .when(endTurn)
      .then(...lastAct);
    expect(scene.of(adept).health).toBe(97);
  });

  it('a zone', () => {
    given(adept, frail, content, { zones: [pitAt(2, 1)] })
      .when(endTurn, rolling({ d10: [1] }))
      .then(...lastAct);
  });

  it('a push', () => {
    given(adept, frail, content, { map: ['', '...#'] })
      .when(useAbility('shove', bearer))
      .then(...lastAct);
  });

  it("another's blast", () => {
    given(adept, at(3, 1, but(frail, { id: 'twin' })), frail, content)
      .when(useAbility('zap', twin))
      .then(event('CombatantDefeated', { combatantId: 'twin' }), fired('twin'), ...lastAct);
  });
});

describe('a last act', () => {
  const frail = having(bearer, { health: 1 });

  it('that defeats the last of the other team leaves no survivors', () => {
    given(having(adept, { health: 3 }), frail, zapped(blast('3')))
      .when(zap)
      .then(
        event('CombatantDefeated'),
        event('CombatantDefeated'),
        event('BattleEnded', { winner: null, reason: 'no-survivors' }),
      );
  });

  it('comes before loot and experience', () => {
    const lootTable = { currencyDrops: [{ currencyId: 'gold', minAmount: 1, maxAmount: 1 }] };
    given(adept, frail, bearing({ triggers: [blast('3')], baseExperienceValue: 5, lootTable }))
      .when(attack(bearer), rolling({ d20: [10], d4: [1] }))
      .then(fired('bearer'), event('LootDropped'), event('ExperienceAwarded'), event('BattleEnded'));
  });

  it.each([
    [{ type: 'attack' }, event('AttackRolled', { actorId: 'bearer' })],
    [{ type: 'use-ability', abilityId: 'zap' }, event('AbilityUsed', { actorId: 'bearer' })],
    [{ type: 'create-zone', zoneId: 'pit' }, event('ZoneCreated', { casterId: 'bearer' })],
    [
      { type: 'summon', monsterId: 'dummy' },
      event('CombatantSpawned', { combatant: { position: bearer.position } }),
    ],
    [onSelf({ type: 'revive', healthPercent: 50 }), event('CombatantRevived', { health: 10 })],
  ])('may be %j', (effect, outcome) => {
    const { events } = given(adept, frail, zapped(on('is-defeated', [effect]))).after(zap);
    expect(events.findLast(({ type }) => type === outcome.type)).toMatchObject(outcome);
  });

  it('that leaves someone standing keeps the fight going', () => {
    given(adept, frail, zapped(on('is-defeated', [{ type: 'summon', monsterId: 'dummy' }])))
      .when(zap)
      .thenNo('BattleEnded');
  });
});

it('thorns that defeat the attacker end its turn', () => {
  given(having(adept, { health: 2 }), friend, bearer, zapped(thorns))
    .when(zap)
    .then(
      event('TurnEnded', { actorId: 'adept', reason: 'defeated' }),
      event('TurnStarted', { actorId: 'friend' }),
    );
});
