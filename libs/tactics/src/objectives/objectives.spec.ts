import {
  adept,
  at,
  attack,
  but,
  bystander,
  casting,
  damage,
  dummy,
  endTurn,
  event,
  flee,
  friend,
  given,
  having,
  move,
  provingGround,
  useAbility,
  walk,
} from '../testing';

const aiming = (...objectives: object[]) => ({ ...provingGround(), objectives });
const ours = (type: string, fields: object) => ({ type, teamId: 'heroes', ...fields });
const theirs = (type: string, fields: object) => ({ type, teamId: 'monsters', ...fields });
const won = (winner: string | null) => event('BattleEnded', { winner, reason: 'objective' });
const frail = (player) => having(player, { health: 1 });
const exit = [1, 2].map((x) => ({ x, y: 4 }));

describe('`survive`', () => {
  it('wins as that round ends, even if it is the last', () => {
    given(adept, dummy, aiming(ours('survive', { rounds: 2 })), { maxRounds: 2 })
      .after(endTurn, endTurn, endTurn)
      .thenNo('BattleEnded')
      .when(endTurn)
      .then(event('ObjectiveMet', { teamId: 'heroes', index: 0 }), won('heroes'));
  });

  it('is a draw when two sides meet it at once', () => {
    given(adept, dummy, aiming(ours('survive', { rounds: 1 }), theirs('survive', { rounds: 1 })))
      .after(endTurn, endTurn)
      .then(won(null));
  });

  it('does not keep its side from winning sooner', () => {
    given(adept, frail(dummy), aiming(ours('survive', { rounds: 9 })))
      .after(attack(dummy))
      .then(event('BattleEnded', { winner: 'heroes', reason: 'last-team-standing' }));
  });
});

describe('`reach`', () => {
  it('wins when all of the team are on its cells', () => {
    given(adept, friend, dummy, aiming(ours('reach', { cells: exit })))
      .after(move(1, 4))
      .thenNo('BattleEnded')
      .after(endTurn, move(2, 4))
      .then(won('heroes'));
  });

  it('asks only for its `combatantIds`, and not for one who passes through', () => {
    given(adept, friend, dummy, aiming(ours('reach', { cells: exit, combatantIds: ['adept'] })))
      .after(walk([1, 2], [1, 3], [1, 4], [1, 5]))
      .thenNo('BattleEnded')
      .after(move(1, 4))
      .then(won('heroes'));
  });

  it('does not wait for the fallen, and needs one who stands', () => {
    const players = [dummy, at(1, 4, adept), frail(friend)];
    given(...players, aiming(ours('reach', { cells: exit })))
      .after(attack(friend))
      .then(won('heroes'));
    given(...players, aiming(ours('reach', { cells: exit, combatantIds: ['friend'] })))
      .after(attack(friend))
      .thenNo('BattleEnded');
  });
});

describe('`defeat`', () => {
  const other = at(2, 2, but(frail(dummy), { id: 'other' }));
  const hunt = aiming(ours('defeat', { combatantIds: ['dummy', 'other'] }));

  it('wins when all whom it names are defeated', () => {
    given(adept, frail(dummy), other, bystander, hunt)
      .afterTurns(attack(dummy))
      .after(attack(other))
      .then(won('heroes'));
  });

  it('does not count one who fled', () => {
    given(dummy, adept, other, bystander, hunt).after(flee, attack(other)).thenNo('BattleEnded');
  });
});

describe('`protect`', () => {
  const ward = ours('protect', { combatantIds: ['friend'] });

  it('loses when one whom it names falls', () => {
    given(dummy, adept, frail(friend), aiming(ward))
      .after(attack(friend))
      .then(event('ObjectiveFailed', { teamId: 'heroes' }), won('monsters'));
  });

  it('fails before a win at the same moment', () => {
    const content = casting([damage('1')], { area: { shape: 'Square', radius: 1, affects: 'everyone' } });
    given(adept, frail(friend), frail(dummy), bystander, content, {
      objectives: [ours('defeat', { combatantIds: ['dummy'] }), ward],
    })
      .when(useAbility('spell', dummy))
      .then(won('monsters'))
      .thenNo('ObjectiveMet');
  });

  it('among three sides sends the loser off, and the rest fight on', () => {
    const scene = given(dummy, adept, frail(friend), but(bystander, { team: 'rivals' }), aiming(ward))
      .after(attack(friend))
      .then(event('CombatantFled', { combatantId: 'adept' }))
      .thenNo('BattleEnded');
    expect(scene.after(endTurn).state.activeId).toBe('bystander');
  });
});

it('a side that was wiped out earlier does not win by what others do', () => {
  const rival = at(8, 9, but(adept, { id: 'rival', team: 'rivals' }));
  const objectives = [{ teamId: 'heroes', type: 'defeat', combatantIds: ['bystander'] }];
  const [frail, quarry] = [having(adept, { health: 1 }), having(bystander, { health: 1 })];
  given(dummy, rival, frail, quarry, provingGround(), { objectives })
    .after(attack(frail), endTurn, attack(quarry))
    .then(event('CombatantDefeated'))
    .thenNo('ObjectiveMet', 'BattleEnded');
});
