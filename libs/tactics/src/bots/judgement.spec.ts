import {
  ability,
  adept,
  at,
  attack,
  bearer,
  bearing,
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
  onSelf,
  orc,
  pitAt,
  rogue,
  statusEntry,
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

  const frail = having(adept, { health: 3 });
  const flurry = ability('spell', 'enemy', [{ type: 'attack', times: 4 }], { range: 1 });

  it.each([
    [
      'an ability that attacks',
      bearing({ triggers: [on('is-hit', [damage('5')])] }, { abilities: [flurry] }),
    ],
    [
      'thorns against one type of damage',
      triggering(on('is-hit', [damage('5')], { if: { damageType: 'physical' } })),
    ],
  ])('by %s', (_, files) => {
    expect(actionOf(given(frail, having(bearer, { attack: 30 }), plain, files).botTurn()).targetId).toBe(
      'dummy',
    );
  });

  it('by a trigger of its own', () => {
    const cursed = triggering(on('deals-damage', [onSelf(damage('5'))]));
    const strikes = (health) => actionOf(given(having(bearer, { health }), adept, cursed).botTurn()).type;
    expect([strikes(20), strikes(5)]).toEqual(['attack', 'end-turn']);
  });

  it('by a leap into a hazard', () => {
    const charge = casting([{ type: 'move-user' }, damage('19')]);
    const scene = given(
      frail,
      at(1, 2, dummy),
      at(9, 1, having(bystander, { health: 9, attack: 30 })),
      charge,
      { zones: [0, 1, 2].map((y) => pitAt(8, y)) },
    );
    expect(actionOf(scene.botTurn())).toMatchObject({ abilityId: 'spell', targetId: 'dummy' });
  });

  it('in an aura', () => {
    const statuses = [statusEntry('seared', { damagePerTurn: '20' })];
    const blazing = bearing({ aura: { radius: 1, statusId: 'seared' } }, { statuses });
    const scene = given(
      having(adept, { health: 15 }),
      at(5, 1, having(bearer, { health: 1 })),
      at(1, 5, dummy),
      blazing,
    );
    expect(actionOf(scene.botTurn()).targetId).toBe('dummy');
  });

  it('on a cell of its goal', () => {
    const objectives = [
      {
        teamId: 'heroes',
        type: 'reach',
        cells: [
          { x: 1, y: 1 },
          { x: 0, y: 1 },
        ],
      },
    ];
    const scene = given(adept, at(11, 0, friend), bystander, casting([]), {
      objectives,
      zones: [pitAt(1, 1)],
    });
    scene.botTurn();
    expect(scene.of(adept).position).toEqual({ x: 0, y: 1 });
  });

  it('by seeking a fight when it has only to last', () => {
    const objectives = [{ teamId: 'heroes', type: 'survive', rounds: 3 }];
    const moves = (player) =>
      given(player, bystander, casting([]), { objectives })
        .botTurn()
        .some(({ type }) => type === 'move');
    expect([moves(adept), moves(frail)]).toEqual([true, false]);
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

  it('uses a free leap to reach its goal', () => {
    const content = casting([{ type: 'move-user' }], { target: 'cell', range: 5, free: true });
    const objectives = [{ teamId: 'heroes', type: 'reach', cells: [{ x: 10, y: 1 }] }];
    const scene = given(adept, bystander, content, { objectives });
    scene.botTurn();
    expect(scene.state.winner).toBe('heroes');
  });

  it('drains when it is hurt, and otherwise hits harder', () => {
    const abilities = [ability('leech', 'enemy', [{ ...damage('6'), drain: 1 }])];
    const chosen = (health) =>
      abilitiesIn(
        given(having(adept, { health }), dummy, casting([damage('8')], {}, { abilities })).botTurn(),
      );
    expect([chosen(100), chosen(20)]).toEqual([['spell'], ['leech']]);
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

  it('that fight by blasts alone go on fighting when an objective names them', () => {
    const abilities = [ability('blast', 'cell', [damage('8d6')], { range: 3, area: { radius: 1 } })];
    const lich = bearing({ damageDice: '1d4', abilityIds: ['blast'] }, { abilities });
    const objectives = [{ teamId: 'heroes', type: 'defeat', combatantIds: ['bearer'] }];
    expect(abilitiesIn(given(at(7, 1, bearer), warrior, lich, { objectives }).botTurn())).toEqual(['blast']);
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
