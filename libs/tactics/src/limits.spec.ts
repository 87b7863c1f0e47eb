import { TACTICS_LIMITS } from './limits';
import {
  ability,
  damage,
  endTurn,
  event,
  laying,
  opened,
  useAbility,
  withContent,
  zoneEntry,
} from './testing';

const square = { shape: 'Square', radius: 6 };
const steps = [1, 2].map((stepNumber) => ({ stepNumber, abilityId: 'quake' }));
const bonusEffects = [
  { effectType: 'AreaEffect', value: '6' },
  ...Array(5).fill({ effectType: 'ExtraDamage', value: '1', target: 'area' }),
];
const content = withContent({
  abilities: [
    ability('quake', 'cell', Array(6).fill(damage('1')), { area: square, range: 20 }),
    ability('doom', 'cell', [damage('999')], { area: square, range: 20 }),
    laying('mist'),
  ],
  combos: Array.from({ length: 12 }, (_, i) => ({
    comboId: `combo-${i}`,
    name: 'Combo',
    windowTurns: 1,
    steps,
    bonusEffects,
  })),
  zones: [zoneEntry('mist', { effectType: 'Healing', healValue: '0', duration: 1000 })],
});
const crowd = { x: 15, y: 5 };

/** More than an envelope and its private metadata add to an event. */
const ENVELOPE_BYTES = 600;
const longestId = (left, i) => `${left}-${i}`.padEnd(128, '-');

/** 100 heroes beside 100 monsters, packed tight, with the longest ids. The first hero acts first. */
function packed() {
  const block = (left, member) =>
    Array.from({ length: 100 }, (_, i) => ({
      ...member,
      id: longestId(left, i),
      position: { x: left + (i % 10), y: Math.floor(i / 10) },
    }));
  const teams = [
    { members: block(0, { classId: 'adept' }) },
    { members: block(10, { monsterId: 'orc', overrides: { maxHealth: 500 } }) },
  ];
  return opened({ grid: { width: 20, height: 10 }, teams }, undefined, content);
}
const count = ({ events }, type) => events.filter((one) => one.type === type).length;

describe('with 200 combatants packed together', () => {
  it('a blast reaches only so many, and tells each hero of its experience once', () => {
    const scene = packed().after(useAbility('doom', crowd));
    expect(count(scene, 'CombatantDefeated')).toBe(TACTICS_LIMITS.areaTargets);
    expect(count(scene, 'ExperienceAwarded')).toBe(50);
  });

  it('the widest ability that finishes the most combos fits in one append of 1 MiB', () => {
    const scene = packed().afterTurns(useAbility('quake', crowd)).after(useAbility('quake', crowd));
    expect(count(scene, 'ComboCompleted')).toBe(TACTICS_LIMITS.combosAtOnce);
    expect(count(scene, 'DamageDealt')).toBe(6 * TACTICS_LIMITS.areaTargets + TACTICS_LIMITS.bonusLandings);
    expect(JSON.stringify(scene.events).length + scene.events.length * ENVELOPE_BYTES).toBeLessThan(2 ** 20);
  });

  it("a battle's zones are capped, and the oldest gives way", () => {
    const scene = packed();
    const mist = () => useAbility('mist', scene.of({ id: scene.state.activeId }).position);
    for (let cast = 0; cast < TACTICS_LIMITS.zonesPerBattle; cast++) scene.after(mist(), endTurn);
    scene
      .untilTurnOf({ id: longestId(0, 0) })
      .after(mist())
      .then(event('ZoneExpired', { zoneInstanceId: 'zone-1', reason: 'replaced' }));
    expect(scene.state.zones).toHaveLength(TACTICS_LIMITS.zonesPerBattle);
  });
});
