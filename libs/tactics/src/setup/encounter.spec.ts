import {
  ability,
  adept,
  at,
  attack,
  but,
  bystander,
  concede,
  defend,
  dummy,
  endTurn,
  event,
  flee,
  friend,
  given,
  having,
  pitAt,
  prepared,
  provingGround,
  rolling,
  useAbility,
  zoneEntry,
} from '../testing';

const content = provingGround({ abilities: [ability('zap', 'enemy', [])] });
const late = (player, arrivesInRound = 2) => but(player, { arrivesInRound });

describe('a reinforcement', () => {
  it('joins as its round starts, and takes its turn in it', () => {
    const scene = given(adept, dummy, late(bystander, 3), content)
      .untilTurnOf(adept)
      .thenNo('CombatantSpawned');
    scene
      .after(endTurn)
      .when(endTurn, rolling({ d20: [20] }))
      .then(
        event('RoundStarted', { round: 3 }),
        event('CombatantSpawned'),
        event('TurnStarted', { actorId: 'bystander' }),
      );
  });

  it('takes the nearest free cell when its own is taken', () => {
    const scene = given(adept, dummy, at(1, 1, late(bystander)), content).after(endTurn, endTurn);
    expect(scene.of(bystander).position).toEqual({ x: 1, y: 0 });
  });

  it('keeps its team in the fight, until that concedes', () => {
    given(adept, having(dummy, { health: 1 }), late(bystander, 9), content)
      .after(attack(dummy))
      .thenNo('BattleEnded')
      .when(concede('monsters'))
      .then(event('BattleEnded', { winner: 'heroes', reason: 'conceded' }));
  });

  it('is waited for when nobody is left standing', () => {
    const scene = given(adept, dummy, late(friend, 4), late(bystander, 5), content).after(flee, flee);
    expect(scene.state).toMatchObject({ round: 4, activeId: 'friend' });
  });
});

describe('a member', () => {
  it('starts with its `statuses`, for their own time or another', () => {
    const { statuses } = given(
      adept,
      but(dummy, { statuses: ['cheered', { statusId: 'branded', duration: 7 }] }),
      content,
    ).of(dummy);
    expect(statuses).toMatchObject([{ remainingDuration: 3 }, { remainingDuration: 7 }]);
  });

  it('knows its `abilityIds`', () => {
    given(but(dummy, { abilityIds: ['ZAP'] }), adept, content)
      .when(useAbility('zap', adept))
      .then(event('AbilityUsed'));
  });
});

describe('a hazard', () => {
  it('acts on every team, outlasts its duration and cannot be dismissed', () => {
    const scene = given(adept, dummy, content, { zones: [pitAt(1, 1), pitAt(2, 1)] }).afterTurns(
      ...Array(5).fill(defend),
    );
    scene
      .then(...['dummy', 'adept'].map((targetId) => event('DamageDealt', { targetId, actorId: '' })))
      .thenNo('ZoneAged');
    scene.when({ type: 'dismiss-zone', zoneInstanceId: 'zone-1' }).thenRefused('not-your-zone');
  });

  it('earns nobody a defeat', () => {
    given(adept, having(dummy, { health: 1 }), content, { zones: [pitAt(2, 1)] })
      .after(endTurn)
      .then(event('CombatantDefeated', { creditedTeamId: null }));
  });

  it('points where it is told to', () => {
    const zones = [zoneEntry('jet', { effectType: 'Damage', damageValue: '1', shape: 'Line', radius: 3 })];
    const { state } = given(adept, dummy, provingGround({ zones }), {
      zones: [{ ...pitAt(5, 5, 'jet'), direction: 's' }],
    });
    expect(state.zones[0].cells.map(({ x }) => x)).toEqual([5, 5, 5, 5]);
  });
});

describe('a set-up is refused', () => {
  const [wall, off] = [
    { x: 5, y: 5 },
    { x: 50, y: 5 },
  ];
  const request = ({ red = {}, blue = {}, sides = [], ...fields }: Record<string, object>) => ({
    grid: { width: 9, height: 9, terrain: [{ ...wall, kind: 'wall' }] },
    maxRounds: 5,
    teams: Object.entries({ red, blue }).map(([id, member], i) => ({
      id,
      side: sides[i],
      members: [{ id, monsterId: 'dummy', ...member }],
    })),
    ...fields,
  });
  const aim = (objective: object) => ({ objectives: [{ teamId: 'red', ...objective }] });

  it.each([
    [{ sides: ['one', 'one'] }, 'invalid-setup', 'on one side'],
    [{ sides: ['blue'] }, 'invalid-setup', 'on one side'],
    [{ red: { arrivesInRound: 6 } }, 'invalid-setup', 'maxRounds is 5'],
    [
      { red: { arrivesInRound: 2 }, blue: { arrivesInRound: 2 } },
      'invalid-setup',
      'nobody is there in round 1',
    ],
    [{ red: { arrivesInRound: 2, position: wall } }, 'cell-blocked', 'wall'],
    [{ red: { statuses: ['brandid'] } }, 'unknown-status', 'did you mean "branded"'],
    [{ red: { abilityIds: ['nothing'] } }, 'unknown-ability', 'nothing'],
    [{ zones: [pitAt(1, 1, 'nothing')] }, 'unknown-zone', 'nothing'],
    [{ zones: [pitAt(off.x, off.y)] }, 'out-of-bounds', 'off the'],
    [aim({ type: 'survive', rounds: 6 }), 'invalid-setup', 'maxRounds is 5'],
    [aim({ type: 'survive', rounds: 1, teamId: 'green' }), 'unknown-team', 'green'],
    [aim({ type: 'reach', cells: [wall] }), 'cell-blocked', 'wall'],
    [aim({ type: 'defeat', combatantIds: ['blu'] }), 'unknown-combatant', 'did you mean "blue"'],
    [aim({ type: 'protect', combatantIds: ['green'] }), 'unknown-combatant', 'green'],
  ])('with %j', (fields, code, detail) => {
    expect(prepared(request(fields), content)).toMatchObject({
      code,
      detail: expect.stringContaining(detail),
    });
  });

  it('when its members start with too many statuses', () => {
    const members = Array(20).fill({ monsterId: 'dummy', statuses: Array(8).fill('branded') });
    expect(prepared({ teams: [{ members }, { members }] }, content)).toMatchObject({
      code: 'setup-too-large',
    });
  });
});
