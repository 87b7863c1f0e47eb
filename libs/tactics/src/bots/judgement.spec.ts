import {
  adept,
  at,
  attack,
  bearer,
  but,
  bystander,
  casting,
  cleric,
  damage,
  dummy,
  endTurn,
  friend,
  given,
  goblin,
  having,
  mage,
  monster,
  ogre,
  on,
  orc,
  pitAt,
  rogue,
  triggering,
  useAbility,
  warrior,
} from '../testing';
import { distance } from '../grid/grid';

const actionOf = (commands) => commands.find(({ type }) => type !== 'move');
const abilitiesIn = (commands) => commands.flatMap(({ abilityId }) => abilityId ?? []);
const level = (value: number, player) => but(player, { level: value });
const pack = (count: number, monsterId: string, x: number) =>
  Array.from({ length: count }, (_, i) => at(x, 4 + i, monster(monsterId, { id: `${monsterId}-${i}` })));

describe('a bot with a safe choice does not take a certain death', () => {
  const thorny = having(bearer, { health: 1 });
  const content = triggering(on('is-hit', [damage('5')]), on('is-defeated', [damage('5')]));
  const plain = at(2, 2, dummy);

  it.each([
    [100, 'bearer'],
    [5, 'dummy'],
  ])('on thorns: with %i health a hero strikes the %s', (health, targetId) => {
    const strong = having(thorny, { attack: 30 });
    expect(actionOf(given(having(adept, { health }), strong, plain, content).botTurn())).toMatchObject({
      targetId,
    });
  });

  it('and nor does a monster, which otherwise picks on the weakest', () => {
    const rival = (health) => at(1, 1, having(but(dummy, { id: 'rival', team: 'rivals' }), { health }));
    const victim = (health) => actionOf(given(rival(health), thorny, plain, content).botTurn()).targetId;
    expect([victim(20), victim(5)]).toEqual(['bearer', 'dummy']);
  });

  it('in a hazard that lies across its way', () => {
    const scene = given(having(adept, { health: 1 }), at(4, 1, dummy), casting([]), {
      map: ['######', '#....#', '######'],
      zones: [pitAt(2, 1)],
    });
    scene.botTurn();
    expect(scene.of(adept).condition).toBe('standing');
  });

  it('by turning its back on one who watches for that', () => {
    const watcher = but(ogre, { traitIds: ['watchful'] });
    const moves = (enemy) =>
      given(having(mage, { health: 2 }), enemy)
        .botTurn()
        .some(({ type }) => type === 'move');
    expect([moves(ogre), moves(watcher)]).toEqual([true, false]);
  });
});

describe("the heroes' bot", () => {
  it('heals nobody who is at full health', () => {
    const scene = given(level(3, cleric), at(1, 2, warrior), at(11, 11, ogre), {
      map: [...Array(10).fill('.'), '..........##', '..........#.'],
    });
    const used = [0, 1, 2, 3].flatMap(() => {
      const commands = scene.botTurn();
      scene.untilTurnOf(cleric);
      return abilitiesIn(commands);
    });
    expect(used.filter((id) => ['cure-wounds', 'healing-circle'].includes(id))).toEqual([]);
  });

  it('steps out of its own fireball before it casts it', () => {
    const content = casting([damage('3d6')], { target: 'cell', area: { radius: 2, affects: 'everyone' } });
    const scene = given(adept, dummy, at(2, 2, bystander), content);
    expect(scene.botTurn().slice(0, 2)).toMatchObject([{ type: 'move' }, { abilityId: 'spell' }]);
    expect(scene.of(adept).health).toBe(100);
  });

  it('casts, and then backs away from whoever could reach it', () => {
    const scene = given(at(5, 5, mage), at(7, 5, ogre));
    expect(scene.botTurn().map(({ type }) => type)).toEqual(['use-ability', 'move', 'end-turn']);
    expect(distance(scene.of(mage).position, scene.of(ogre).position)).toBeGreaterThan(5);
  });

  it('blinks out of a crowd that it cannot walk out of', () => {
    const ring = [
      [0, 1],
      [1, 0],
      [1, 1],
    ].map(([x, y], i) => at(x, y, but(ogre, { id: `ogre-${i}` })));
    expect(abilitiesIn(given(at(0, 0, having(level(3, mage), { health: 10 })), ...ring).botTurn())).toEqual([
      'blink',
    ]);
  });

  it('cleanses an ally, and drinks an antidote', () => {
    const afar = at(11, 11, ogre);
    const ailing = at(1, 2, but(warrior, { statuses: ['poisoned', 'weakened'] }));
    expect(actionOf(given(level(2, cleric), ailing, afar).botTurn())).toMatchObject({
      abilityId: 'cleanse',
      targetId: 'warrior',
    });
    const poisoned = but(adept, { statuses: ['poisoned'], items: [{ itemId: 'antidote' }] });
    expect(actionOf(given(poisoned, afar, casting([])).botTurn())).toMatchObject({ itemId: 'antidote' });
  });

  it('revives the fallen', () => {
    const frail = at(1, 2, having(warrior, { health: 1 }));
    const scene = given(ogre, level(6, cleric), frail).after(attack(frail), endTurn);
    expect(actionOf(scene.botTurn())).toMatchObject({ abilityId: 'revive', targetId: 'warrior' });
  });

  it('uses a free ability, and its action too', () => {
    expect(abilitiesIn(given(level(6, mage), ogre).botTurn())).toEqual(['arcane-ward', expect.any(String)]);
  });

  it('goes round an enemy to push it into a hazard', () => {
    const content = casting([{ type: 'push', cells: 1 }], { range: 1 });
    const scene = given(at(4, 5, adept), at(5, 5, dummy), content, { zones: [pitAt(5, 6)] });
    scene.botTurn();
    expect(scene.of(dummy).position).toEqual({ x: 5, y: 6 });
  });

  it('opens no combo on an enemy that will not last until its end', () => {
    const opens = (enemy) => {
      const scene = given(rogue, enemy);
      scene.botTurn();
      return scene.of(rogue).comboProgress.length;
    };
    expect([opens(ogre), opens(having(ogre, { health: 9 }))]).toEqual([1, 0]);
  });

  it('goes for whoever an objective names', () => {
    const objectives = [{ teamId: 'heroes', type: 'defeat', combatantIds: ['bystander'] }];
    const struck = (setting) =>
      actionOf(given(adept, dummy, at(2, 2, bystander), casting([]), setting).botTurn()).targetId;
    expect([struck({}), struck({ objectives })]).toEqual(['dummy', 'bystander']);
  });

  it('runs for the cells of an objective', () => {
    const objectives = [{ teamId: 'heroes', type: 'reach', cells: [{ x: 1, y: 4 }] }];
    const scene = given(adept, dummy, casting([]), { objectives });
    scene.botTurn();
    expect(scene.state.winner).toBe('heroes');
  });
});

describe('monsters', () => {
  const [first, second] = [at(3, 4, having(adept, { health: 90 })), at(3, 6, friend)];
  const victimsOf = (band) => {
    const scene = given(...band, first, second, casting([]));
    return band.map(() => actionOf(scene.botTurn()).targetId);
  };

  it('spread out over the heroes', () => {
    expect(victimsOf(pack(2, 'goblin', 6))).toEqual(['adept', 'friend']);
  });

  it('that hunt in packs go for the same one', () => {
    expect(victimsOf(pack(2, 'wolf', 6))).toEqual(['adept', 'adept']);
  });

  it('with bows keep their distance', () => {
    const archer = at(5, 5, monster('orc_archer'));
    const scene = given(archer, at(3, 5, warrior));
    expect(scene.botTurn().map(({ type }) => type)).toEqual(['attack', 'move', 'end-turn']);
    expect(distance(scene.of(archer).position, scene.of(warrior).position)).toBeGreaterThan(5);
  });

  it('do not stand still in the caltrops of someone who has vanished', () => {
    const victim = at(4, 1, orc);
    const scene = given(rogue, victim)
      .afterTurns(useAbility('caltrops', { x: 4, y: 1 }))
      .after(useAbility('vanish'), endTurn);
    scene.botTurn();
    expect(scene.of(orc).zoneInstanceIds).toEqual([]);
  });

  it('that must be protected do not run ahead of their guards', () => {
    const pilgrim = at(0, 5, but(monster('pilgrim'), { team: 'heroes' }));
    const objectives = [
      { teamId: 'heroes', type: 'protect', combatantIds: ['pilgrim'] },
      { teamId: 'heroes', type: 'reach', combatantIds: ['pilgrim'], cells: [{ x: 11, y: 5 }] },
    ];
    const reached = (x) => {
      const scene = given(pilgrim, at(0, 6, warrior), at(x, 5, goblin), { objectives });
      scene.botTurn();
      return scene.of(pilgrim).position.x;
    };
    expect([reached(10), reached(4)]).toEqual([3, 1]);
  });
});
