import { tactics } from '../ruleset';
import {
  ability,
  adept,
  at,
  attack,
  bearer,
  bearing,
  but,
  collectLoot,
  concede,
  dummy,
  endTurn,
  event,
  friend,
  given,
  having,
  prepared,
  status,
  useAbility,
} from '../testing';

const guest = but(friend, { team: 'guests' });
const sides = { sides: { heroes: 'good', guests: 'good' } };
const lootTable = { currencyDrops: [{ currencyId: 'gold', minAmount: 3, maxAmount: 3 }] };
const content = bearing(
  { baseHealth: 1, lootTable },
  { abilities: [ability('rally', 'ally', [status('cheered')])] },
);

describe('teams of one side', () => {
  it('are allies, each with its own turns', () => {
    const scene = given(adept, guest, bearer, content, sides);
    scene.when(attack(guest)).thenRefused('invalid-target');
    scene.when(useAbility('rally', guest)).then(event('StatusApplied'));
    expect(scene.after(endTurn).state.activeTeamId).toBe('guests');
  });

  it('win together, under the first of them, though it has fallen', () => {
    given(bearer, having(adept, { health: 1 }), guest, content, sides)
      .after(attack(adept), endTurn, attack(bearer))
      .then(event('BattleEnded', { winner: 'heroes', winners: ['heroes', 'guests'] }));
  });

  it('fight on when one of them concedes', () => {
    given(adept, guest, bearer, content, sides).when(concede('heroes')).thenNo('BattleEnded');
  });

  it('each take their own loot', () => {
    const second = at(2, 2, but(bearer, { id: 'second' }));
    given(adept, guest, bearer, second, content, sides)
      .after(attack(bearer), endTurn, attack(second))
      .when(collectLoot({ actorId: 'adept' }))
      .then(event('LootCollected', { fromTeamId: 'heroes', currency: { gold: 3 } }))
      .thenNo('BattleClosed')
      .when(collectLoot({ actorId: 'friend' }))
      .then(event('LootCollected', { fromTeamId: 'guests' }), event('BattleClosed'));
  });

  it('take the loot of an ally with no heroes', () => {
    const scene = given(at(2, 2, but(dummy, { team: 'guests' })), adept, bearer, content, sides).after(
      attack(bearer),
    );
    expect(tactics.actions(scene.state, scene.content).actions).toContainEqual({
      type: 'collect-loot',
      actorId: 'adept',
    });
  });
});

it('a set-up with no side has no `winners`', () => {
  const { events } = given(adept, bearer, content).after(attack(bearer));
  expect(events.find(({ type }) => type === 'BattleEnded')!.data).toEqual({
    winner: 'heroes',
    reason: 'last-team-standing',
  });
});

it('sides that differ only in case are refused, and so is a side where a team is wanted', () => {
  const teams = (sides) =>
    sides.map((side, i) => ({ id: `team-${i}`, side, members: [{ classId: 'mage' }] }));
  expect(prepared({ teams: teams(['Party', 'party', 'court']) })).toMatchObject({
    detail: expect.stringContaining('only in case'),
  });
  const objectives = [{ teamId: 'party', type: 'survive', rounds: 1 }];
  expect(prepared({ teams: teams(['party', 'court']), objectives })).toMatchObject({
    code: 'unknown-team',
    detail: expect.stringContaining('such as "team-0"'),
  });
});
