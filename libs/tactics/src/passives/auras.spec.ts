import {
  ability,
  adept,
  at,
  attack,
  bearer,
  bearing,
  but,
  bystander,
  defend,
  dummy,
  endTurn,
  event,
  friend,
  given,
  having,
  move,
  pitAt,
  provingGround,
  status,
  statusEntry,
  useAbility,
  walk,
  zoneEntry,
} from '../testing';

const radiating = (statusId: string, fields: object = {}, entries = {}) =>
  bearing({ aura: { radius: 2, statusId, ...fields } }, entries);
const holders = ({ state }) =>
  state.combatants.filter(({ statuses }) => statuses.length > 0).map(({ id }) => id);

describe('an aura', () => {
  it.each([
    ['cheered', {}, ['bearer', 'bystander']],
    ['branded', {}, ['adept']],
    ['cheered', { affects: 'enemies' }, ['adept']],
    ['branded', { affects: 'everyone' }, ['adept', 'bearer', 'bystander']],
  ])('of %s with %j holds it on %j, within its radius in steps', (statusId, fields, ids) => {
    expect(
      holders(given(adept, at(5, 1, friend), bearer, at(4, 3, bystander), radiating(statusId, fields))),
    ).toEqual(ids);
  });

  it('holds it for as long as they are near', () => {
    const scene = given(adept, bearer, radiating('branded')).afterTurns(defend, defend, defend, defend);
    expect(holders(scene)).toEqual(['adept']);
    scene.when(move(1, 4)).then(event('AuraExited'), event('StatusRemoved', { reason: 'aura' }));
  });

  it('moves with its bearer', () => {
    const scene = given(bearer, adept, at(8, 1, friend), radiating('branded'));
    expect(holders(scene.after(move(6, 1)))).toEqual(['friend']);
  });

  it('takes hold in the middle of a move', () => {
    const scene = given(at(6, 1, adept), bearer, radiating('pinned')).when(walk([5, 1], [4, 1], [3, 1]));
    expect(scene.of(adept).position).toEqual({ x: 4, y: 1 });
  });

  it('is left by a push, and ends with its bearer', () => {
    const abilities = [ability('shove', 'enemy', [{ type: 'push', cells: 3 }])];
    const scene = () =>
      given(adept, having(bearer, { health: 1 }), bystander, radiating('branded', {}, { abilities }));
    expect(holders(scene().after(useAbility('shove', bearer)))).toEqual([]);
    expect(holders(scene().after(attack(bearer)))).toEqual([]);
  });

  it('goes on while another holds it, or while the status has time of its own', () => {
    const twin = at(1, 5, but(bearer, { id: 'twin' }));
    given(adept, bearer, twin, radiating('branded'))
      .when(walk([1, 2], [1, 3], [1, 4]))
      .thenNo('StatusRemoved');
    given(but(adept, { statuses: ['branded'] }), bearer, radiating('branded'))
      .when(move(1, 4))
      .then(event('AuraExited'))
      .thenNo('StatusRemoved');
  });

  it('cannot be cleansed', () => {
    const abilities = [ability('wash', 'self', [{ type: 'remove-status', category: 'debuff' }])];
    given(adept, bearer, radiating('branded', {}, { abilities }))
      .when(useAbility('wash'))
      .thenNo('StatusRemoved');
  });

  it('does not spread from one whom only an aura gives it', () => {
    const statuses = [statusEntry('glow', { category: 'buff', aura: { radius: 1, statusId: 'glow' } })];
    const scene = given(
      but(adept, { statuses: ['glow'] }),
      friend,
      at(1, 3, but(friend, { id: 'third' })),
      dummy,
      provingGround({ statuses }),
    );
    expect(holders(scene.after(endTurn))).toEqual(['adept', 'friend']);
  });
});

describe('`statusImmunities`', () => {
  const content = bearing(
    { statusImmunities: ['branded'] },
    {
      abilities: [ability('brand', 'enemy', [status('branded', { chance: 0.5 }), status('pinned')])],
      statuses: [statusEntry('reek', { aura: { radius: 2, statusId: 'branded' } })],
      zones: ['Debuff', 'Terrain'].map((effectType) =>
        zoneEntry(effectType.toLowerCase(), { effectType, statusEffectId: 'branded' }),
      ),
    },
  );

  it('keep off that status and no other, with no roll', () => {
    given(adept, bearer, content)
      .when(useAbility('brand', bearer))
      .then(event('StatusResisted', { immune: true }), event('StatusApplied', { statusId: 'pinned' }));
  });

  it.each([
    [['dread'], [], ['brave']],
    [['brave'], [], ['brave', 'dread']],
    [['dread'], ['brave'], []],
  ])(
    'of a status from an aura, to %j, settle at once when the other aura bars %j',
    (barred, barredBack, borne) => {
      const statuses = [
        statusEntry('brave', { category: 'buff', statusImmunities: barred }),
        statusEntry('banner', { aura: { radius: 1, statusId: 'brave' } }),
        statusEntry('dread', { statusImmunities: barredBack }),
      ];
      const scene = given(
        adept,
        but(friend, { statuses: ['banner'] }),
        bearer,
        radiating('dread', {}, { statuses }),
      );
      expect(scene.when(defend).thenNo('StatusApplied', 'StatusRemoved').statusesOf(adept)).toEqual(borne);
    },
  );

  it('hold against auras and zones', () => {
    const scene = given(but(adept, { statuses: ['reek'] }), bearer, content, {
      zones: [pitAt(3, 1, 'debuff'), pitAt(3, 1, 'terrain')],
    });
    expect(scene.when(endTurn).statusesOf(bearer)).toEqual([]);
  });
});

it('an aura does not become the source of a status that it finds', () => {
  const abilities = [ability('brand', 'enemy', [status('branded')])];
  const scene = given(
    but(bystander, { abilityIds: ['brand'] }),
    at(5, 1, bearer),
    adept,
    radiating('branded', {}, { abilities }),
  ).after(useAbility('brand', adept), endTurn, move(3, 1));
  expect(scene.of(adept).statuses).toMatchObject([{ actorId: 'bystander', heldByAura: true }]);
});

it('whoever is pushed out of an aura has lost it before a zone acts', () => {
  const abilities = [ability('shove', 'enemy', [{ type: 'push', cells: 4 }])];
  given(adept, dummy, at(2, 2, bearer), radiating('cheered', {}, { abilities }), { zones: [pitAt(6, 1)] })
    .after(useAbility('shove', dummy))
    .then(event('AuraExited'), event('ZoneTicked'));
});
