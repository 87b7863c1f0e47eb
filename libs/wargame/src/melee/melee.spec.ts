import { charged, charging, duel, STEADY } from '../testing/duels';
import { at, blade, CHARGE, skirmish } from '../testing/skirmish';

describe('a melee', () => {
  it('has no morale test until both sides have struck, and then only for the loser', () => {
    const scene = { red: { size: 2 }, blue: { size: 2, weapons: [{ ...blade(), count: 2 }] } };
    expect(charging(scene, [4, 1, 4, 1]).types).not.toContain('MoraleTested');
    expect(charging(scene, [4, 1, 1, STEADY]).all('MoraleTested')).toMatchObject([
      { unitId: 'blue', modifiers: [{ source: 'half strength' }, { source: 'lost melee' }] },
    ]);
  });

  it('leaves a loser above half strength Shaken, and the charger free to walk away', () => {
    const game = duel(blade, {});
    expect(game.play(CHARGE, [4, 1, 4]).types).toContain('UnitShaken');
    expect(
      game.nextRound().refusalOf({ type: 'move', unitId: 'red', mode: 'rush', path: [at(30, 10)] }),
    ).toBeUndefined();
  });

  it('gives no cover', () => {
    const terrain = [{ x: 28, y: 21.5, width: 4, height: 4, cover: true }];
    expect(charging({ terrain }, [4, 3, STEADY]).wounds).toBe(1);
  });

  it('is opened by every weapon of a unit with Counter, and by none twice', () => {
    const outcome = charged({ red: { rules: ['Counter'], weapons: [blade(), blade()] } }, [1, 1]);
    expect(outcome.all('AttackDeclared')).toMatchObject([
      { kind: 'strike-first', weapons: ['Blade', 'Blade'] },
    ]);
  });

  it('is over before the charger strikes if Counter destroys it', () => {
    const outcome = charging({ blue: { rules: ['Counter'], weapons: [blade()] } }, [4, 1]);
    expect(outcome.all('AttackDeclared')).toHaveLength(1);
    expect(outcome.first('UnitDestroyed')).toEqual({ unitId: 'red' });
  });

  it('costs a loser with NoRetreat wounds where it would be routed, and at least one for a natural 1', () => {
    const outcome = duel(blade, { target: ['NoRetreat'] })
      .shaken('blue')
      .play(CHARGE, [4, 1, 4]);
    expect([outcome.wounds, outcome.types.includes('UnitRouted')]).toEqual([2, false]);
    expect(charging({ target: ['NoRetreat', 'MoraleBoost'], blue: { morale: 2 } }, [4, 1, 1]).wounds).toBe(2);
  });

  it('that wins the battle ends it before the winner falls back into danger', () => {
    const game = skirmish({
      red: { rules: ['HitAndRun'], weapons: [blade()] },
      table: { terrain: [{ x: 31, y: 19, width: 3, height: 2, dangerous: true }] },
    });
    game.play({ ...CHARGE, retreatTo: at(32, 20) }, [4, 1]);
    expect(game.state.winner).toBe('red');
  });
});
