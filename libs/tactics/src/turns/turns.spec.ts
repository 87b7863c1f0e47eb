import { ScriptedDice } from '@skald/engine/testing';
import {
  ability,
  at,
  attack,
  but,
  concede,
  defend,
  endTurn,
  event,
  flee,
  given,
  goblin,
  having,
  hero,
  mage,
  move,
  opened,
  orc,
  rogue,
  rolling,
  status,
  useAbility,
  withContent,
} from '../testing';

const adept = hero('adept');

describe('initiative', () => {
  const teams = [
    {
      members: [
        { id: 'warrior', classId: 'warrior' },
        { id: 'rogue', classId: 'rogue' },
      ],
    },
    {
      members: [
        { id: 'kobold', monsterId: 'kobold' },
        { id: 'orc', monsterId: 'orc' },
      ],
    },
  ];
  const orderAfter = (d20) => opened({ teams }, new ScriptedDice({ d20 })).state.turnOrder;

  it("is a d20 plus a hero's Finesse or a monster's modifier", () => {
    expect(orderAfter([10, 10, 12, 15])).toEqual(['orc', 'kobold', 'rogue', 'warrior']);
  });

  it('breaks ties by the higher modifier, then by set-up order', () => {
    expect(orderAfter([10, 9, 10, 12])).toEqual(['rogue', 'warrior', 'kobold', 'orc']);
  });
});

describe('a turn', () => {
  it('has one action, with movement before and after it, and ends only on end-turn', () => {
    given(at(0, 1, rogue), orc)
      .after(move(1, 1), attack(orc), move(1, 5))
      .thenNo('TurnEnded')
      .when(defend)
      .thenRefused('already-acted')
      .when(move(1, 6))
      .thenRefused('not-enough-movement', 'has 0 movement left')
      .when(endTurn)
      .then(event('TurnEnded', { actorId: 'rogue' }), event('TurnStarted', { actorId: 'orc' }))
      .when(endTurn)
      .then(event('RoundStarted', { round: 2 }), event('TurnStarted', { actorId: 'rogue' }));
  });

  it('is refused to anyone else', () => {
    given(rogue, orc)
      .when({ ...endTurn, actorId: 'orc' })
      .thenRefused('not-your-turn', 'the turn of rogue');
  });

  it("starts with zones, then its own zones' ageing, statuses, resources and combo windows", () => {
    given(
      mage,
      at(3, 1, but(mage, { id: 'rival', team: 'rivals' })),
      at(1, 2, but(hero('assassin'), { team: 'rivals' })),
    )
      .afterTurns(useAbility('slow-field', { x: 7, y: 1 }))
      .after(
        useAbility('fire-bolt', hero('assassin')),
        endTurn,
        useAbility('wall-of-fire', { x: 1, y: 1 }, 'n'),
        endTurn,
        useAbility('venom-blade', mage),
      )
      .when(endTurn, rolling({ d6: [1, 1], d4: [1] }))
      .then(
        event('TurnStarted'),
        event('ZoneTicked'),
        event('DamageDealt', { source: 'zone' }),
        event('ZoneAged'),
        event('DamageDealt', { source: 'status' }),
        event('ResourceRegained', { resourceId: 'mana', amount: 4 }),
        event('ComboAged'),
      );
  });

  it('regenerates after statuses have dealt their damage', () => {
    given(hero('assassin'), but(orc, { traitIds: ['regenerating'] }))
      .after(useAbility('venom-blade', orc), endTurn)
      .then(event('DamageDealt', { sourceId: 'poisoned' }), event('Healed', { sourceId: 'regenerating' }));
  });

  it('ends by itself when its combatant flees, which yields nothing', () => {
    given(goblin, mage, at(5, 5, orc))
      .when(flee)
      .then(
        event('CombatantFled', { combatantId: 'goblin' }),
        event('TurnEnded', { reason: 'fled' }),
        event('TurnStarted', { actorId: 'mage' }),
      )
      .thenNo('LootDropped', 'ExperienceAwarded')
      .when(move(2, 1))
      .then(event('CombatantMoved'));
  });

  it('ends by itself when its combatant is defeated', () => {
    given(mage, having(goblin, { health: 1 }), at(5, 5, orc))
      .after(useAbility('wall-of-fire', goblin), endTurn)
      .then(
        event('TurnEnded', { actorId: 'mage' }),
        event('CombatantDefeated'),
        event('TurnEnded', { actorId: 'goblin', reason: 'defeated' }),
      );
  });

  it('is left open by a long command, so that an endless stun cannot run away with it', () => {
    const sleep = ability('sleep', 'self', [status('stunned', { duration: 1000 })], {
      area: { radius: 2, affects: 'everyone' },
    });
    const scene = given(adept, orc, withContent({ abilities: [sleep] }), { maxRounds: 1000 }).after(
      useAbility('sleep'),
      endTurn,
    );
    expect(scene.events.length).toBeLessThan(700);
    scene.when(defend).thenRefused('cannot-act', 'stunned');
    while (!scene.state.closed) scene.after(endTurn);
    expect(scene.state).toMatchObject({ winner: null, round: 1000 });
  });
});

describe('the fight', () => {
  it('is won by the last team standing', () => {
    given(having(mage, { health: 1 }), orc)
      .after(endTurn, attack(mage))
      .then(event('BattleEnded', { winner: 'monsters', reason: 'last-team-standing' }), event('BattleClosed'))
      .when({ ...endTurn, actorId: 'orc' })
      .thenRefused('battle-ended')
      .when(concede('monsters'))
      .thenRefused('battle-ended');
  });

  it('is a draw after maxRounds', () => {
    given(mage, orc, { maxRounds: 2 })
      .after(endTurn, endTurn, endTurn)
      .thenNo('BattleEnded')
      .when(endTurn)
      .then(event('BattleEnded', { winner: null, reason: 'round-limit' }));
  });

  it('is a draw when the last of all sides fall together', () => {
    given(having(but(mage, { level: 5 }), { health: 1 }), having(orc, { health: 1 }))
      .after(useAbility('fireball', orc))
      .then(event('BattleEnded', { winner: null, reason: 'no-survivors' }));
  });

  it('may be conceded out of turn, and monsters that concede yield nothing', () => {
    given(mage, orc)
      .when(concede('monsters'))
      .then(event('BattleEnded', { winner: 'heroes', reason: 'conceded' }), event('BattleClosed'))
      .thenNo('LootDropped', 'ExperienceAwarded');
  });

  it('goes on when one of three teams concedes', () => {
    given(mage, orc, at(5, 5, but(goblin, { team: 'raiders' })))
      .when(concede('heroes'))
      .then(event('TurnEnded', { reason: 'conceded' }), event('TurnStarted', { actorId: 'orc' }))
      .thenNo('BattleEnded')
      .when(concede('heroes'))
      .thenRefused('team-out')
      .when(concede('raider'))
      .thenRefused('unknown-team', 'did you mean "raiders"?');
  });
});
