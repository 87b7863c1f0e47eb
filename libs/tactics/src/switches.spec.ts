import { SWITCHES } from './switches';
import {
  ability,
  adept,
  at,
  bearer,
  bearing,
  but,
  cleric,
  damage,
  defend,
  dummy,
  endTurn,
  event,
  given,
  laying,
  ogre,
  on,
  pitAt,
  provingGround,
  rogue,
  rolling,
  useAbility,
  zoneEntry,
} from './testing';
import { StagedBattle } from './testing/staged-battle';

const [V1, V2] = [{ rulesVersion: 1 }, { rulesVersion: 2 }];

it('every switch is off in version 1', () => {
  expect(Object.values(SWITCHES[1])).not.toContain(true);
});

it('a fight that meets no switch plays alike under both versions, triggers and all', () => {
  const { files } = bearing({
    attacks: 2,
    triggers: [on('is-hit', [{ type: 'attack' }])],
    aura: { radius: 2, statusId: 'branded' },
  });
  const teams = ['bearer', 'dummy'].map((monsterId) => ({ members: Array(3).fill({ monsterId }) }));
  const [first, second] = [1, 2].map((rulesVersion) => {
    const battle = new StagedBattle(rulesVersion, files, { teams });
    const events = [];
    while (battle.state.status === 'active') events.push(...battle.append({ type: 'auto' }).events);
    return events;
  });
  expect(first.map(({ type }) => type)).toContain('TriggerFired');
  expect(second).toEqual(first);
});

describe("a combo's opener on that combo's last turn", () => {
  const smite = useAbility('smite', ogre);
  const finish = useAbility('holy-light', ogre);
  const inRound4 = (version) => given(cleric, ogre, version).afterTurns(smite, defend, defend).after(smite);

  it('starts it again in version 2', () => {
    inRound4(V2)
      .then(event('ComboFailed', { reason: 'restarted' }), event('ComboStarted', { windowRemaining: 3 }))
      .untilTurnOf(cleric)
      .after(finish)
      .then(event('ComboCompleted', { comboId: 'divine-judgment' }));
  });

  it('is lost in version 1', () => {
    inRound4(V1).thenNo('ComboStarted').untilTurnOf(cleric).after(finish).thenNo('ComboCompleted');
  });

  it('is not a new start while the combo can still be finished', () => {
    given(cleric, ogre, V2).afterTurns(smite, defend).after(smite).thenNo('ComboFailed', 'ComboStarted');
  });
});

describe('laying a zone while hidden', () => {
  const laid = (abilityId: string, version) =>
    given(rogue, ogre, version)
      .afterTurns(useAbility('vanish'))
      .after(useAbility(abilityId, { x: 3, y: 1 }))
      .statusesOf(rogue);

  it('gives the rogue away in version 2, if the zone is harmful', () => {
    expect(laid('caltrops', V2)).toEqual([]);
    const content = provingGround({
      abilities: [laying('mist')],
      zones: [zoneEntry('mist', { effectType: 'Terrain', terrainModifier: 'ObscuredTerrain' })],
    });
    given(but(adept, { statuses: ['unseen'] }), dummy, content)
      .when(useAbility('mist', dummy))
      .thenNo('StatusRemoved');
  });

  it('does not in version 1', () => {
    expect(laid('caltrops', V1)).toEqual(['hidden']);
  });
});

describe('`abort` after the fight', () => {
  function aborted(rulesVersion: number) {
    const lootTable = { currencyDrops: [{ currencyId: 'gold', minAmount: 1, maxAmount: 1 }] };
    const { files } = bearing(
      { baseHealth: 1, lootTable },
      { abilities: [ability('zap', 'enemy', [damage('1')], { range: 20 })] },
    );
    const teams = [
      { id: 'heroes', members: [{ classId: 'adept' }] },
      { members: [{ id: 'bearer', monsterId: 'bearer' }] },
    ];
    const { events } = new StagedBattle(rulesVersion, files, { teams })
      .after(useAbility('zap', bearer))
      .append({ type: 'abort' });
    return events.map(({ type, data }) => ({ type, data }));
  }

  it('abandons the loot in version 2', () => {
    expect(aborted(2)).toEqual([event('LootAbandoned', { teamId: 'heroes' }), event('BattleClosed')]);
  });

  it('only closes the battle in version 1', () => {
    expect(aborted(1)).toEqual([event('BattleClosed')]);
  });
});

describe('`ZoneTicked`', () => {
  const zones = [zoneEntry('geyser', { effectType: 'Mixed', damageValue: '1d10', healValue: '1d8' })];
  const ticked = (version) =>
    given(at(9, 9, adept), dummy, provingGround({ zones }), { zones: [pitAt(2, 1, 'geyser')] }, version).when(
      endTurn,
      rolling({ d10: [5], d8: [8] }),
    );

  it('gives the damage and the healing in version 2, and their events name the zone', () => {
    const zoneInstanceId = 'zone-1';
    ticked(V2).then(
      event('ZoneTicked', { damage: 5, healing: 5 }),
      event('DamageDealt', { zoneInstanceId }),
      event('Healed', { zoneInstanceId }),
    );
  });

  it('does not in version 1', () => {
    const [tick, ...effects] = ticked(V1)
      .events.slice(-3)
      .map(({ data }) => Object.keys(data));
    expect(tick).toEqual(['zoneInstanceId', 'zoneId', 'casterId', 'targetId']);
    expect(effects.flat()).not.toContain('zoneInstanceId');
  });
});
