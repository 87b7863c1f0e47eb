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
  hero,
  laying,
  monster,
  monsterEntry,
  on,
  onSelf,
  provingGround,
  rolling,
  status,
  statusEntry,
  triggering,
  useAbility,
} from '../testing';

const cheer = [onSelf(status('cheered'))];
const waitingFor = (when: string) => triggering(on(when, cheer));
const fired = (when: string, target?: { id: string }) =>
  event('TriggerFired', { actorId: 'bearer', when, ...(target && { targetId: target.id }) });
const [HIT, MISS] = [10, 9];

describe('`battle-start`', () => {
  it('fires once everyone is there, before the first round', () => {
    given(bearer, adept, waitingFor('battle-start'))
      .then(
        event('CombatantSpawned'),
        event('CombatantSpawned'),
        fired('battle-start', bearer),
        event('RoundStarted'),
      )
      .untilTurnOf(bearer)
      .thenNo('TriggerFired');
  });

  it('fires for a reinforcement and for a spawned member as it arrives', () => {
    given(adept, bystander, but(bearer, { arrivesInRound: 2 }), waitingFor('battle-start'))
      .after(endTurn, endTurn)
      .then(event('CombatantSpawned'), fired('battle-start'))
      .after({ type: 'spawn', teamId: 'monsters', member: { monsterId: 'bearer' } })
      .then(event('TriggerFired', { actorId: 'bearer-1' }));
  });

  it('does not fire for a summon', () => {
    given(adept, bearer, triggering(on('battle-start', [{ type: 'summon', monsterId: 'bearer' }]))).then(
      fired('battle-start'),
    );
  });
});

describe('the moments of the clock', () => {
  const round = (when: string) => given(adept, bearer, bystander, waitingFor(when)).untilTurnOf(adept);
  const [started, ended] = (['TurnStarted', 'TurnEnded'] as const).map(
    (type) => (actorId: string) => event(type, { actorId }),
  );

  it('`round-start` comes before the first turn', () => {
    round('round-start').then(
      started('bearer'),
      started('bystander'),
      event('RoundStarted'),
      fired('round-start', bearer),
      started('adept'),
    );
  });

  it("`turn-start` is for the bearer's own turn", () => {
    round('turn-start').then(
      started('bearer'),
      fired('turn-start', bearer),
      started('bystander'),
      started('adept'),
    );
  });

  it('`turn-end` follows the end of that turn', () => {
    round('turn-end').then(ended('adept'), ended('bearer'), fired('turn-end', bearer), ended('bystander'));
  });

  it("`enemy-turn-end` follows an enemy's turn, and no ally's", () => {
    round('enemy-turn-end').then(
      ended('adept'),
      fired('enemy-turn-end', adept),
      ended('bearer'),
      ended('bystander'),
    );
  });

  it('a status fires `turn-end` in its last turn, and what it gives lasts a whole turn more', () => {
    const fuse = statusEntry('fuse', {
      duration: 1,
      triggers: [on('turn-end', [status('branded', { duration: 1 })])],
    });
    const scene = given(but(adept, { statuses: ['fuse'] }), dummy, provingGround({ statuses: [fuse] }));
    expect(scene.untilTurnOf(adept).statusesOf(adept)).toEqual(['branded']);
    expect(scene.untilTurnOf(adept).statusesOf(adept)).toEqual([]);
  });
});

describe('the moments of a blow', () => {
  const frail = { health: 1 };

  it.each([
    ['hits', [HIT], [MISS]],
    ['misses', [MISS], [HIT]],
    ['deals-damage', [HIT], [MISS]],
    ['defeats', [20], [HIT]],
  ])('`%s` has the one on the other end', (when, raising, idle) => {
    const scene = () => given(bearer, having(adept, { health: 2 }), friend, waitingFor(when));
    const dice = (d20: number[]) => ({ d20, d6: { [MISS]: [], [HIT]: [1], 20: [1, 1] }[d20[0]] });
    scene().when(attack(adept), dice(raising)).then(fired(when, adept));
    scene().when(attack(adept), dice(idle)).thenNo('TriggerFired');
  });

  it.each([
    ['is-hit', { d20: [HIT], d4: [1] }, { d20: [MISS] }],
    ['is-missed', { d20: [MISS] }, { d20: [HIT], d4: [1] }],
    ['is-damaged', { d20: [HIT], d4: [1] }, { d20: [MISS] }],
  ])('`%s` has whoever did it', (when, raising, idle) => {
    given(adept, bearer, waitingFor(when)).when(attack(bearer), raising).then(fired(when, adept));
    given(adept, bearer, waitingFor(when)).when(attack(bearer), idle).thenNo('TriggerFired');
  });

  it('`is-defeated` has whoever did it', () => {
    given(adept, having(bearer, frail), triggering(on('is-defeated', [damage('3')])))
      .when(attack(bearer), rolling({ d20: [HIT], d4: [1] }))
      .then(
        event('DamageDealt'),
        fired('is-defeated', adept),
        event('DamageDealt', { targetId: 'adept', amount: 3 }),
      );
  });

  it('`ally-defeated` has that ally, and is not raised by an enemy', () => {
    const scene = given(
      adept,
      at(1, 2, having(bystander, frail)),
      bearer,
      at(2, 2, having(friend, frail)),
      waitingFor('ally-defeated'),
    );
    scene.when(attack(bystander), rolling({ d20: [HIT], d4: [1] })).then(fired('ally-defeated', bystander));
    scene.after(endTurn, attack(friend)).then(event('CombatantDefeated')).thenNo('TriggerFired');
  });

  it('`completes-combo` has the target of the last step', () => {
    const steps = [1, 2].map((stepNumber) => ({ stepNumber, abilityId: 'tap' }));
    const content = bearing(
      { abilityIds: ['tap'], triggers: [on('completes-combo', cheer)] },
      {
        abilities: [ability('tap', 'enemy', [])],
        combos: [{ comboId: 'taps', name: 'Taps', windowTurns: 1, steps }],
      },
    );
    given(bearer, adept, content)
      .when(useAbility('tap', adept))
      .thenNo('TriggerFired')
      .untilTurnOf(bearer)
      .when(useAbility('tap', adept))
      .then(event('ComboCompleted'), fired('completes-combo', adept));
  });

  it('`is-hit` needs a roll to hit', () => {
    const content = bearing(
      { triggers: [on('is-hit', cheer)] },
      { abilities: [ability('zap', 'enemy', [damage('1')])] },
    );
    given(adept, bearer, content).when(useAbility('zap', bearer)).thenNo('TriggerFired');
  });

  it('`is-damaged` needs health to be lost', () => {
    const content = triggering(on('battle-start', [{ type: 'shield', dice: '4' }]), on('is-damaged', cheer));
    given(adept, bearer, content)
      .when(attack(bearer), rolling({ d20: [HIT], d4: [4] }))
      .thenNo('TriggerFired');
  });

  it("a zone's tick is nobody's doing", () => {
    const scene = given(
      adept,
      bearer,
      bearing({ triggers: [on('is-damaged', cheer)] }, { abilities: [laying('pit')] }),
    )
      .after(useAbility('pit', bearer))
      .when(endTurn, rolling({ d10: [1] }))
      .then(fired('is-damaged'));
    expect(scene.events.find(({ type }) => type === 'TriggerFired')!.data).not.toHaveProperty('targetId');
  });
});

describe('triggers are borne by', () => {
  const triggers = [on('battle-start', cheer)];
  const content = provingGround({
    statuses: [statusEntry('gift', { triggers })],
    traits: [{ id: 'gift', name: 'Gift', triggers }],
    classes: [{ id: 'gift', name: 'Gift', might: 0, finesse: 0, defense: 0, triggers }],
    monsters: [monsterEntry('gift', { triggers })],
    items: [{ id: 'gift', name: 'Gift', slot: 'trinket', triggers }],
  });

  it.each([
    ['status', but(adept, { statuses: ['gift'] }), dummy],
    ['trait', adept, but(dummy, { traitIds: ['gift'] })],
    ['class', hero('gift'), dummy],
    ['monster', adept, monster('gift')],
    ['item', but(adept, { equipment: { trinket: 'gift' } }), dummy],
  ])('a %s', (source, one, other) => {
    given(one, other, content).then(event('TriggerFired', { source, sourceId: 'gift', index: 0 }));
  });

  it('no item that is only carried', () => {
    given(but(adept, { items: ['gift'], equipment: {} }), dummy, content).thenNo('TriggerFired');
  });
});
