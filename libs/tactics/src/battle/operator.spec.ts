import {
  adept,
  attack,
  bearer,
  bearing,
  but,
  bystander,
  collectLoot,
  concede,
  dummy,
  endTurn,
  event,
  friend,
  given,
  provingGround,
  rolling,
} from '../testing';

const content = provingGround();
const spawn = (member: object, teamId = 'monsters') => ({
  type: 'spawn',
  teamId,
  member: { monsterId: 'dummy', ...member },
});
const end = (winner: string | null, reason?: string) => ({ type: 'end', winner, reason });

describe('`spawn`', () => {
  it('brings a member in by its initiative, and leaves the turn as it is', () => {
    const scene = given(adept, dummy, content)
      .when(spawn({ position: { x: 5, y: 5 }, statuses: ['cheered'] }), rolling({ d20: [20] }))
      .then(
        event('CombatantSpawned', { combatant: { id: 'dummy-1', position: { x: 5, y: 5 } } }),
        event('StatusApplied'),
      );
    expect(scene.state).toMatchObject({ activeId: 'adept', turnOrder: ['dummy-1', 'adept', 'dummy'] });
  });

  it('gives a turn in this round to one whose place is still to come', () => {
    expect(
      given(adept, dummy, content)
        .when(spawn({}), rolling({ d20: [1] }))
        .after(endTurn, endTurn).state,
    ).toMatchObject({ round: 1, activeId: 'dummy-1' });
  });

  it.each([
    ['unknown-team', spawn({}, 'nobody')],
    ['unknown-monster', spawn({ monsterId: 'nothing' })],
    ['unknown-status', spawn({ statuses: ['nothing'] })],
    ['duplicate-id', spawn({ id: 'adept' })],
    ['duplicate-id', spawn({ id: 'friend' })],
    ['out-of-bounds', spawn({ position: { x: 50, y: 0 } })],
    ['invalid-setup', spawn({ arrivesInRound: 3 })],
  ] as const)('is refused as %s: %j', (code, command) => {
    given(adept, dummy, but(friend, { arrivesInRound: 5 }), content)
      .when(command)
      .thenRefused(code);
  });

  it('is refused with no free cell, for a team that has conceded, and after the fight', () => {
    const map = Array.from({ length: 12 }, (_, y) => (y === 1 ? '#..' : '').padEnd(12, '#'));
    given(adept, dummy, content, { map }).when(spawn({})).thenRefused('no-room');
    given(adept, dummy, but(friend, { team: 'rivals' }), content)
      .after(concede('monsters'))
      .when(spawn({}))
      .thenRefused('team-out');
    given(adept, dummy, content).after(end(null)).when(spawn({})).thenRefused('battle-ended');
  });
});

describe('`end`', () => {
  it.each([
    [end('monsters'), { winner: 'monsters', reason: 'ended-by-operator' }],
    [end(null, 'time-is-up'), { winner: null, reason: 'time-is-up' }],
  ])('%j ends the fight', (command, data) => {
    given(adept, dummy, content).when(command).then(event('BattleEnded', data), event('BattleClosed'));
  });

  it("lets the winner's side win", () => {
    given(adept, but(friend, { team: 'guests' }), dummy, content, { sides: { guests: 'heroes' } })
      .when(end('guests'))
      .then(event('BattleEnded', { winner: 'heroes', winners: ['heroes', 'guests'] }));
  });

  it('leaves loot to be collected', () => {
    const lootTable = { currencyDrops: [{ currencyId: 'gold', minAmount: 1, maxAmount: 1 }] };
    given(adept, bearer, bystander, bearing({ baseHealth: 1, lootTable }))
      .after(attack(bearer), end('heroes'))
      .when(collectLoot({ actorId: 'adept' }))
      .then(event('LootCollected'), event('BattleClosed'));
  });

  it('is refused for an unknown team, a reason that is not kebab-case, and a second time', () => {
    const scene = given(adept, dummy, content);
    scene.when(end('nobody')).thenRefused('unknown-team');
    expect(() => scene.commandOf(end(null, 'Time is up'))).toThrow('kebab-case');
    scene.after(end(null)).when(end(null)).thenRefused('battle-ended');
  });
});
