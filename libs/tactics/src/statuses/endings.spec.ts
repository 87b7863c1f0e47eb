import {
  adept,
  at,
  attack,
  but,
  casting,
  damage,
  dummy,
  endTurn,
  event,
  flee,
  friend,
  given,
  having,
  rolling,
  status,
  statusEntry,
  useAbility,
} from '../testing';

const spell = useAbility('spell', dummy);
const cursing = (fields: object, effects: object[] = [status('curse')]) =>
  casting(effects, {}, { statuses: [statusEntry('curse', { duration: 9, ...fields })] });
const removed = (reason: string) => event('StatusRemoved', { statusId: 'curse', reason });

describe('a status with `endsOnSave`', () => {
  it("is saved against as its bearer's turn ends", () => {
    given(adept, having(dummy, { defense: 2 }), cursing({ endsOnSave: { difficulty: 12, stat: 'defense' } }))
      .after(spell)
      .when(endTurn)
      .when(endTurn, rolling({ d20: [9] }))
      .thenNo('StatusRemoved')
      .when(endTurn)
      .when(endTurn, rolling({ d20: [10] }))
      .then(event('SavingThrowRolled', { statusId: 'curse', saved: true }), removed('saved'));
  });

  it('is saved against at the end of a turn that it has cost', () => {
    given(
      adept,
      dummy,
      cursing({ preventsActions: true, preventsMovement: true, endsOnSave: { difficulty: 12 } }),
    )
      .after(spell)
      .when(endTurn, rolling({ d20: [12] }))
      .then(
        event('TurnEnded'),
        removed('saved'),
        event('TurnEnded', { actorId: 'dummy', reason: 'stunned' }),
      );
  });
});

describe('a status with `endsOnDamage`', () => {
  it('ends at the first damage after it has landed', () => {
    given(adept, dummy, cursing({ endsOnDamage: true }, [damage('1'), status('curse')]))
      .when(spell)
      .thenNo('StatusRemoved')
      .untilTurnOf(adept)
      .when(attack(dummy), rolling({ d20: [10], d4: [1] }))
      .then(removed('damaged'));
  });

  it('outlasts a blow that does none', () => {
    given(adept, having(dummy, { resistances: { physical: 100 } }), cursing({ endsOnDamage: true }))
      .afterTurns(spell)
      .after(attack(dummy))
      .thenNo('StatusRemoved');
  });
});

describe('a status with `endsWithSource`', () => {
  const cursed = () =>
    given(
      having(adept, { health: 1 }),
      dummy,
      having(friend, { health: 1 }),
      at(5, 5, but(friend, { id: 'third' })),
      cursing({ endsWithSource: true }),
    ).after(spell, endTurn);

  it('ends when whoever applied it falls, and not when another does', () => {
    cursed().after(attack(adept)).then(removed('source-gone'));
    cursed().after(attack(friend)).thenNo('StatusRemoved');
  });

  it('ends when that one flees', () => {
    cursed().untilTurnOf(adept).when(flee).then(removed('source-gone'));
  });
});
