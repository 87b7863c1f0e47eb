import {
  ability,
  adept,
  at,
  bearer,
  bearing,
  but,
  bystander,
  casting,
  damage,
  dummy,
  endTurn,
  event,
  friend,
  given,
  having,
  monsterEntry,
  move,
  on,
  onSelf,
  pitAt,
  rolling,
  status,
  triggering,
  useAbility,
} from '../testing';

const spell = useAbility('spell', dummy);
const guarded = (condition: object, fields: object = {}) =>
  casting([status('branded', { if: condition })], fields);
const lands = (scene, command: object = spell, dice = {}) =>
  scene.when(command, dice).statusesOf(dummy).includes('branded');

describe.each(['self', 'target'])('a condition on %s', (who) => {
  const landsOn = (description: object, fields: object) => {
    const [user, target] = who === 'self' ? [but(adept, fields), dummy] : [adept, but(dummy, fields)];
    return lands(given(user, target, guarded({ [who]: description })));
  };
  const health = (percent: number) => ({ overrides: { maxHealth: 1000, health: percent * 10 } });

  it.each([
    [{ healthAtMost: 50 }, health(50), health(50.1)],
    [{ healthAtLeast: 50 }, health(50), health(49.9)],
    [{ hasStatus: 'cheered' }, { statuses: ['cheered'] }, { statuses: ['pinned'] }],
    [{ lacksStatus: 'cheered' }, { statuses: ['pinned'] }, { statuses: ['cheered'] }],
    [{ healthAtMost: 50, hasStatus: 'cheered' }, { ...health(9), statuses: ['cheered'] }, health(9)],
  ])('%j holds for %j, and not for %j', (description, fitting, unfitting) => {
    expect([landsOn(description, fitting), landsOn(description, unfitting)]).toEqual([true, false]);
  });
});

describe('a condition', () => {
  it('asks for a tag', () => {
    const content = casting(
      [status('branded', { if: { target: { tag: 'clay' } } })],
      {},
      { monsters: [monsterEntry('pot', { tags: ['clay'] })] },
    );
    expect(lands(given(adept, but(dummy, { monsterId: 'pot' }), content))).toBe(true);
    expect(lands(given(adept, dummy, content))).toBe(false);
  });

  it.each([true, false])('with `flanked: %s` counts the enemies beside it, and not its allies', (flanked) => {
    const content = guarded({ target: { flanked } });
    expect(lands(given(adept, dummy, friend, content))).toBe(flanked);
    expect(lands(given(adept, dummy, at(4, 1, friend), at(3, 1, bystander), content))).toBe(!flanked);
  });

  it('does not count the fallen as flanking', () => {
    const scene = given(having(friend, { health: 1 }), adept, dummy, guarded({ target: { flanked: true } }), {
      zones: [pitAt(1, 2)],
    });
    expect(scene.of(friend).condition).toBe('defeated');
    expect(lands(scene)).toBe(false);
  });

  it('with `within` measures in steps', () => {
    expect(lands(given(adept, at(4, 4, dummy), guarded({ within: 3 })))).toBe(true);
    expect(lands(given(adept, at(5, 1, dummy), guarded({ within: 3 })))).toBe(false);
  });

  it('with `movedAtLeast` counts the cells of this turn, and not their cost', () => {
    const scene = () => given(adept, dummy, guarded({ movedAtLeast: 2 }), { map: ['', '', '.~'] });
    expect(lands(scene().after(move(1, 2), move(1, 3)))).toBe(true);
    expect(lands(scene().after(move(1, 2)))).toBe(false);
    expect(lands(scene().afterTurns(move(1, 4)))).toBe(false);
  });

  it.each([true, false])('with `melee: %s` goes by the range of the action', (melee) => {
    expect(lands(given(adept, dummy, guarded({ melee }, { range: 1 })))).toBe(melee);
    expect(lands(given(adept, dummy, guarded({ melee }, { range: 2 })))).toBe(!melee);
  });

  it.each([true, false])('with `critical: %s` goes by the roll', (critical) => {
    const scene = () => given(adept, dummy, guarded({ critical }, { rollsToHit: true }));
    expect(lands(scene(), spell, { d20: [20] })).toBe(critical);
    expect(lands(scene(), spell, { d20: [19] })).toBe(!critical);
  });

  it.each([{ damageType: 'cold' }, { abilityId: 'frost' }])('with %j asks about the blow', (condition) => {
    const content = bearing(
      { triggers: [on('is-damaged', [damage('1')], { if: condition })] },
      {
        abilities: [
          ability('frost', 'enemy', [damage('1', 'ice')]),
          ability('flame', 'enemy', [damage('1', 'fire')]),
        ],
      },
    );
    given(adept, bearer, content).when(useAbility('frost', bearer)).then(event('TriggerFired'));
    given(adept, bearer, content).when(useAbility('flame', bearer)).thenNo('TriggerFired');
  });

  it('with `roundAtLeast` waits for that round', () => {
    const scene = given(adept, dummy, guarded({ roundAtLeast: 2 }));
    expect(lands(scene)).toBe(false);
    expect(lands(scene.untilTurnOf(adept))).toBe(true);
  });

  it('rolls its `chance` last, and only if the rest holds', () => {
    const content = guarded({ chance: 0.3, within: 1 });
    expect(lands(given(adept, dummy, content), spell, { d100: [30] })).toBe(true);
    expect(lands(given(adept, dummy, content), spell, { d100: [31] })).toBe(false);
    given(adept, at(5, 5, dummy), content)
      .when(spell)
      .thenNo('ChanceRolled', 'StatusApplied');
  });

  it('about a target fails when there is none', () => {
    const content = triggering(on('is-damaged', [onSelf(status('cheered'))], { if: { target: {} } }));
    given(adept, bearer, content, { zones: [pitAt(2, 1)] })
      .when(endTurn, rolling({ d10: [1] }))
      .thenNo('TriggerFired');
  });
});

it('a blast from its user is melee only to those beside it', () => {
  const content = casting([{ ...damage('1'), if: { melee: true } }], {
    target: 'self',
    range: 1,
    area: { radius: 4 },
  });
  given(adept, dummy, at(4, 1, bystander), content)
    .when(useAbility('spell'))
    .then(event('DamageDealt', { targetId: 'dummy' }));
});
