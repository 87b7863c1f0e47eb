import { actorOf } from '../battle/events';
import { tactics } from '../ruleset';
import {
  at,
  attack,
  but,
  cleric,
  defend,
  endTurn,
  given,
  having,
  mage,
  ogre,
  orc,
  rolling,
  skeleton,
  useAbility,
} from '../testing';

describe('statistics', () => {
  it('count damage without overkill, healing, kills, combos, dice, zones and drops', () => {
    const scene = given(having(cleric, { health: 90 }), having(skeleton, { health: 20 }));
    const tally = tactics.statistics();
    const record = () => scene.events.forEach((one) => tally.record(one, scene.state));
    for (const [command, dice] of [
      [useAbility('consecration', { x: 3, y: 2 })],
      [endTurn, { d8: [2] }],
      [endTurn],
      [useAbility('smite', skeleton), { d20: [10], d4: [1], d6: [1] }],
      [endTurn, { d8: [2] }],
      [endTurn],
      [useAbility('holy-light', skeleton), { d6: [6, 6], d8: [1, 3], d100: [1, 1], d13: [1] }],
    ]) {
      scene.when(command, dice);
      record();
    }
    const damage = {
      total: 20,
      byType: { holy: 20 },
      bySource: { 'zone:consecration': 6, 'ability:smite': 6, 'ability:holy-light': 8 },
    };
    expect(tally.report(scene.state)).toMatchObject({
      combatants: [
        {
          survived: true,
          damageDealt: damage,
          kills: 1,
          healingDone: 4,
          healingReceived: 4,
          combos: { started: 1, completed: 1, failed: 0 },
          dice: expect.arrayContaining([{ sides: 6, count: 3, total: 13, expected: 10.5 }]),
        },
        { survived: false, damageTaken: damage },
      ],
      totals: {
        combosCompleted: { 'divine-judgment': 1 },
        zonesCreated: { consecration: 1 },
        zonesTicked: { consecration: 2 },
        currencyDropped: { gold: 8 },
        itemsDropped: { bone_dust: 1 },
      },
    });
  });
});

describe('prose', () => {
  it('shows every factor of a blow', () => {
    const scene = given(mage, but(ogre, { traitIds: ['armored'] }))
      .afterTurns(useAbility('fire-bolt', ogre))
      .after(useAbility('ice-shard', ogre), endTurn, defend, endTurn)
      .when(useAbility('lightning', ogre), rolling({ d20: [14], d8: [5, 3] }));
    expect(scene.log).toContain(
      'Orc takes 5 lightning damage from Lightning: 2d8 [5, 3] = 8, × 2 (Elemental Burst), × 0.5 (defending), less 3 for armour. Health 500 to 495.',
    );
  });

  it('tells namesakes apart, and keeps a name from breaking the line', () => {
    const scene = given(but(mage, { name: 'A\n\u001b[2J' }), at(5, 5, ogre), orc).when(
      attack(orc),
      rolling({ d20: [1] }),
    );
    expect(scene.log).toEqual([
      'A\\u000a\\u001b[2J attacks Orc 2: 1 + 3 (Finesse) = 4 against 12, a miss on a natural 1.',
    ]);
  });
});

it("an event's actor is whose doing it is", () => {
  const scene = given(mage, orc).after(useAbility('web', orc), endTurn);
  expect(scene.events.map((one) => [one.type, actorOf(one)])).toEqual([
    ['TurnEnded', 'mage'],
    ['TurnStarted', 'orc'],
    ['ZoneTicked', 'mage'],
    ['SaveRolled', 'orc'],
  ]);
});
