import { tactics } from '../ruleset';
import {
  ability,
  at,
  attack,
  but,
  concede,
  damage,
  endTurn,
  event,
  flee,
  given,
  having,
  hero,
  mage,
  monster,
  ogre,
  rogue,
  rolling,
  status,
  useAbility,
  withContent,
} from '../testing';

const adept = hero('adept');
const other = at(3, 1, but(ogre, { id: 'other' }));
const abilities = [
  ability('jab', 'enemy', [damage('10')], { rollsToHit: true, cost: { resourceId: 'mana', amount: 15 } }),
  ability('poke', 'enemy', [damage('10')], { rollsToHit: true }),
  ability('pray', 'ally', [{ type: 'heal', dice: '5' }]),
  ability('brace', 'self', [status('blessed')], { cooldown: 5 }),
  ability('hex', 'enemy', [status('slowed')]),
];

/** Steps are written `ability`, `ability requirement` or `ability requirement condition`. */
function combo(steps: string[], fields: object = {}, comboId = 'test') {
  const written = steps.map((step, i) => {
    const [abilityId, targetRequirement, customRequirement] = step.split(' ');
    return { stepNumber: i + 1, abilityId, targetRequirement, customRequirement };
  });
  return { comboId, name: comboId, windowTurns: 3, steps: written, ...fields };
}
const knowing = (...combos: object[]) => withContent({ abilities, combos });
const rewarding = (...bonusEffects: object[]) => knowing(combo(['poke', 'jab'], { bonusEffects }));
const poke = (target) => useAbility('poke', target);
const jab = (target) => useAbility('jab', target);
const hit = rolling({ d20: [15] });
const miss = rolling({ d20: [1] });

describe('combo progress', () => {
  it('counts a miss as a step, and hints at the next', () => {
    const scene = given(mage, ogre)
      .when(useAbility('fire-bolt', ogre), miss)
      .then(event('ComboStarted', { step: 1, totalSteps: 3 }));
    expect(tactics.examine(scene.state, scene.content, 'mage')).toMatchObject({
      availableCombos: [{ comboId: 'elemental-burst' }],
      comboProgress: [{ comboId: 'elemental-burst', step: 1 }],
      comboHints: [
        {
          comboId: 'elemental-burst',
          name: 'Elemental Burst',
          nextAbilityId: 'ice-shard',
          windowRemaining: 3,
        },
      ],
    });
  });

  it('belongs to each combatant', () => {
    given(mage, at(1, 2, hero('sorcerer')), ogre)
      .after(useAbility('fire-bolt', ogre), endTurn, useAbility('ice-shard', ogre))
      .thenNo('ComboProgressed');
  });

  it('is only for the required classes', () => {
    given(monster('imp'), mage).after(useAbility('fire-bolt', mage)).thenNo('ComboStarted');
  });

  it('advances the combos in progress, then starts those that it opens', () => {
    given(
      adept,
      ogre,
      knowing(combo(['poke', 'jab', 'poke'], {}, 'long'), combo(['jab', 'poke'], {}, 'brief')),
    )
      .afterTurns(poke(ogre))
      .when(jab(ogre), hit)
      .then(
        event('ComboProgressed', { comboId: 'long', step: 2 }),
        event('ComboStarted', { comboId: 'brief' }),
      )
      .untilTurnOf(adept)
      .when(poke(ogre), hit)
      .then(event('ComboCompleted', { comboId: 'long' }), event('ComboCompleted', { comboId: 'brief' }))
      .thenNo('ComboStarted');
  });

  it('never fills two steps with one use', () => {
    given(adept, ogre, knowing(combo(['poke', 'poke'])))
      .after(poke(ogre))
      .thenNo('ComboCompleted');
  });

  it('is neither advanced, restarted nor broken by step 1 again, another ability or the wrong target', () => {
    const scene = given(
      adept,
      ogre,
      other,
      knowing(combo(['poke', 'jab sameTarget'], { windowTurns: 4 })),
    ).afterTurns(poke(ogre));
    for (const command of [poke(other), useAbility('pray'), jab(other)]) {
      scene.after(command).thenNo('ComboStarted', 'ComboCompleted', 'ComboFailed').untilTurnOf(adept);
    }
    scene.after(jab(ogre)).then(event('ComboCompleted'));
  });

  it('takes steps in the order of their numbers', () => {
    const reversed = combo(['poke', 'jab']);
    reversed.steps.reverse();
    given(adept, ogre, knowing(reversed))
      .after(poke(ogre))
      .then(event('ComboStarted', { nextAbilityId: 'jab' }));
  });

  it.each([
    ['sameTarget', ogre, other],
    ['differentTarget', other, ogre],
  ])('compares %s with the latest step on another combatant', (requirement, right, wrong) => {
    given(adept, ogre, other, knowing(combo(['poke', 'pray self', `jab ${requirement}`])))
      .afterTurns(poke(ogre), useAbility('pray'))
      .after(jab(wrong))
      .thenNo('ComboCompleted')
      .untilTurnOf(adept)
      .after(jab(right))
      .then(event('ComboCompleted'));
  });

  it('holds step 1 to its requirement', () => {
    given(adept, at(1, 2, mage), ogre, knowing(combo(['pray self', 'jab'])))
      .after(useAbility('pray', mage))
      .thenNo('ComboStarted')
      .untilTurnOf(adept)
      .after(useAbility('pray'))
      .then(event('ComboStarted'));
  });

  it.each([
    ['targetBelowHalfHealth', jab(ogre)],
    ['targetHasStatus:slowed', useAbility('hex', ogre)],
    ['userHasStatus:blessed', useAbility('brace')],
  ])('waits for %s', (condition, preparation) => {
    given(adept, having(ogre, { health: 260 }), knowing(combo([`poke any ${condition}`, 'pray'])))
      .after(poke(ogre))
      .thenNo('ComboStarted')
      .untilTurnOf(adept)
      .afterTurns(preparation)
      .after(poke(ogre))
      .then(event('ComboStarted'));
  });

  it('fails when a turn ends with the window at 0', () => {
    given(adept, ogre, knowing(combo(['poke', 'jab'], { windowTurns: 2 })))
      .after(poke(ogre))
      .then(event('ComboStarted', { windowRemaining: 2 }))
      .untilTurnOf(adept)
      .then(event('ComboAged', { windowRemaining: 1 }))
      .untilTurnOf(adept)
      .then(event('ComboAged', { windowRemaining: 0 }))
      .thenNo('ComboFailed')
      .when(endTurn)
      .then(event('ComboFailed', { reason: 'window-expired' }));
  });

  it('fails when the target that it needs is gone, and not when any will do', () => {
    given(
      adept,
      ogre,
      other,
      knowing(
        combo(['poke', 'brace self', 'jab sameTarget'], {}, 'fixed'),
        combo(['poke', 'jab'], {}, 'loose'),
      ),
    )
      .after(poke(ogre), endTurn)
      .when(flee)
      .then(event('ComboFailed', { comboId: 'fixed', reason: 'target-lost' }));
  });

  it('is reset by defeat, and by the end of the battle', () => {
    const opening = () =>
      given(having(mage, { health: 1 }), ogre, at(5, 5, rogue)).after(useAbility('fire-bolt', ogre));
    opening()
      .after(endTurn, attack(mage))
      .then(event('ComboFailed', { reason: 'defeated' }));
    given(rogue, ogre)
      .after(useAbility('backstab', ogre), concede('monsters'))
      .then(event('ComboFailed', { reason: 'battle-ended' }), event('BattleEnded'));
  });
});

describe('combo bonuses', () => {
  const extra = (target?: string) => ({ effectType: 'ExtraDamage', value: '3', target });
  const extraOn = (...targets) =>
    targets.map(({ id }) => ({ targetId: id, source: 'combo', amount: 3, damageType: 'physical' }));
  const bonusDamage = (scene) =>
    scene.events.filter(({ data }) => data.source === 'combo').map(({ data }) => data);

  it('multiply the finisher before resistance, wherever they are listed, and the rest follow in order', () => {
    const content = rewarding({ effectType: 'ApplyStatus', value: '', statusEffectId: 'slowed' }, extra(), {
      effectType: 'DamageMultiplier',
      value: '1.5',
    });
    given(adept, having(ogre, { resistances: { physical: 50 } }), content)
      .afterTurns(poke(ogre))
      .when(jab(ogre), hit)
      .then(
        event('DamageDealt', { multiplier: 1.5, amount: 8 }),
        event('StatusApplied'),
        event('DamageDealt', { multiplier: 1, amount: 2 }),
      );
  });

  it('spread a helpful finisher over allies', () => {
    const content = knowing(
      combo(['poke', 'pray'], { bonusEffects: [{ effectType: 'AreaEffect', value: '1' }] }),
    );
    given(adept, ogre, at(1, 2, mage), at(1, 3, rogue), content)
      .afterTurns(poke(ogre))
      .when(useAbility('pray'))
      .then(event('Healed', { targetId: 'adept' }), event('Healed', { targetId: 'mage' }));
  });

  it('do not land on a target that the finisher missed, though the combo completes', () => {
    given(adept, ogre, rewarding(extra(), { effectType: 'Heal', value: '4' }))
      .afterTurns(poke(ogre))
      .when(jab(ogre), miss)
      .then(event('ComboCompleted'), event('Healed', { targetId: 'adept' }))
      .thenNo('DamageDealt');
  });

  it('do not land on a target that the finisher killed', () => {
    const scene = given(adept, having(ogre, { health: 20 }), other, rewarding(extra()))
      .afterTurns(poke(ogre))
      .after(jab(ogre));
    expect(bonusDamage(scene.then(event('ComboCompleted'), event('CombatantDefeated')))).toEqual([]);
  });

  it('land on everyone whom the steps hit', () => {
    const finish = (first) =>
      given(adept, ogre, other, rewarding(extra('allHitTargets')))
        .when(poke(ogre), first)
        .untilTurnOf(adept)
        .after(jab(other));
    expect(bonusDamage(finish(hit))).toMatchObject(extraOn(ogre, other));
    expect(bonusDamage(finish(miss))).toMatchObject(extraOn(other));
  });

  it("land on enemies within 1 of the last target, or within the combo's own radius", () => {
    const far = at(4, 1, but(ogre, { id: 'far' }));
    const finish = (...bonuses) =>
      given(adept, ogre, other, far, rewarding(...bonuses))
        .afterTurns(poke(ogre))
        .after(jab(ogre));
    expect(bonusDamage(finish(extra('area')))).toMatchObject(extraOn(ogre, other));
    expect(bonusDamage(finish(extra('area'), { effectType: 'AreaEffect', value: 2 }))).toMatchObject(
      extraOn(ogre, other, far),
    );
  });

  it('land on the last other target when the finisher is used on oneself', () => {
    const scene = given(adept, ogre, knowing(combo(['poke', 'brace'], { bonusEffects: [extra()] })))
      .afterTurns(poke(ogre))
      .after(useAbility('brace'));
    expect(bonusDamage(scene)).toMatchObject(extraOn(ogre));
  });

  it('help but never harm a user who has targeted only itself', () => {
    const bonusEffects = [
      extra(),
      ...['slowed', 'mending'].map((statusEffectId) => ({ effectType: 'ApplyStatus', statusEffectId })),
    ];
    const scene = given(adept, ogre, knowing(combo(['pray', 'brace'], { bonusEffects })))
      .afterTurns(useAbility('pray'))
      .after(useAbility('brace'))
      .thenNo('DamageDealt');
    expect(scene.statusesOf(adept)).toEqual(['blessed', 'mending']);
  });

  it.each([
    ['10', 10],
    ['50%', 8],
    [undefined, 15],
  ])('refund %s of the cost as %i', (value, amount) => {
    given(adept, ogre, rewarding({ effectType: 'RefundResource', value }))
      .afterTurns(poke(ogre))
      .after(jab(ogre))
      .then(event('ResourceRegained', { amount, current: 35 + amount }));
  });
});
