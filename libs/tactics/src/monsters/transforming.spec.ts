import {
  adept,
  attack,
  bearer,
  bearing,
  but,
  casting,
  dummy,
  endTurn,
  event,
  given,
  having,
  monsterEntry,
  on,
  onSelf,
  pitAt,
  rolling,
  useAbility,
  zoneEntry,
} from '../testing';

const becomes = { type: 'transform', monsterId: 'wyrm' };
const phase = on('is-damaged', [becomes], { if: { self: { healthAtMost: 50 } } });
const wyrm = monsterEntry('wyrm', {
  baseHealth: 200,
  baseAttack: 6,
  damageDice: '1d12',
  innateTraitIds: ['flying'],
});
const zones = [
  zoneEntry('glue', { effectType: 'Debuff', statusEffectId: 'branded', monsterTypes: ['larva'] }),
];
const content = bearing({ tags: ['larva'], triggers: [phase] }, { monsters: [wyrm], zones });
const wounded = having(bearer, { health: 11 });
const blow = rolling({ d20: [10], d4: [4] });

describe('the effect `transform`', () => {
  it('keeps the id, the cell, the statuses and the share of health', () => {
    const scene = given(adept, but(wounded, { statuses: ['cheered'] }), content).when(attack(bearer), blow);
    expect(scene.of(bearer)).toMatchObject({
      monsterId: 'wyrm',
      name: 'wyrm',
      position: bearer.position,
      health: 70,
      maxHealth: 200,
      traitIds: ['flying'],
      statuses: [{ statusId: 'cheered' }],
    });
  });

  it('gives the attack of the new form, and takes the triggers of the old', () => {
    given(adept, wounded, content)
      .after(attack(bearer), endTurn)
      .when(attack(adept), rolling({ d20: [10], d12: [9] }))
      .then(event('DamageDealt', { amount: 12 }))
      .after(endTurn, attack(bearer))
      .then(event('DamageDealt'))
      .thenNo('TriggerFired');
  });

  it('frees it from a zone whose prey it no longer is', () => {
    const scene = given(adept, wounded, content, { zones: [pitAt(2, 1, 'glue')] });
    expect(scene.statusesOf(bearer)).toEqual(['branded']);
    expect(scene.when(attack(bearer), blow).then(event('ZoneExited')).statusesOf(bearer)).toEqual([]);
  });

  it('follows a revival, for a phase that begins at death', () => {
    const rebirth = on('is-defeated', [onSelf({ type: 'revive', healthPercent: 100 }), becomes]);
    const scene = given(
      adept,
      having(bearer, { health: 1 }),
      bearing({ triggers: [rebirth] }, { monsters: [wyrm] }),
    );
    expect(scene.when(attack(bearer), blow).thenNo('BattleEnded').of(bearer).health).toBe(200);
  });

  it('does nothing to a hero', () => {
    given(adept, dummy, casting([becomes], {}, { monsters: [wyrm] }))
      .when(useAbility('spell', dummy))
      .thenNo('CombatantTransformed');
  });
});
