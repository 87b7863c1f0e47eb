import { charging, duel, shooting, STEADY } from '../testing/duels';
import { itUnderOpr, use } from '../testing/opr';
import { at, gun, hero, moveTo, SHOOT, skirmish } from '../testing/skirmish';

describe('rules with one effect', () => {
  itUnderOpr('add up under different names', () => {
    expect(shooting({ model: ['Ferocious', 'Devout'] }, [6, 6, 6, 6]).hits).toBe(3);
    expect(shooting({ target: ['Changebound', 'Screened'] }, [5]).hits).toBe(0);
    expect(shooting({ model: ['Warbound'], weapon: ['Shred'] }, [4, 1]).wounds).toBe(3);
    expect(shooting({ model: ['Bloodborn', 'Primal'] }, [6, 6, 1, 1]).all('HitsRolled')[1].attacks).toBe(2);
    expect(shooting({ target: ['Plaguebound', 'Protected'] }, [4, 1, 5, 6]).wounds).toBe(0);
    expect(
      skirmish({ red: { rules: ['Highborn', 'Scurry'] } }).refusalOf(moveTo('advance', at(40, 10))),
    ).toBeUndefined();
  });

  itUnderOpr('count once under one name, and their ratings add', () => {
    expect(shooting({ model: ['Surge'], weapon: ['Surge'] }, [6, 6, 6]).hits).toBe(2);
    expect(shooting({ model: ['AP(1)'], weapon: ['AP(1)'] }, [4, 5]).wounds).toBe(1);
  });

  itUnderOpr('reroll a die once at most', () => {
    expect(shooting({ model: ['Bestial'], weapon: ['Bane'] }, [4, 6, 6]).wounds).toBe(0);
  });
});

describe('a suffix', () => {
  itUnderOpr('Aura gives the rule to the bearer and its unit, while it lives', () => {
    const blue = { heroes: [hero({ rules: ['Stealth Aura'] })] };
    const game = duel(gun, { weapon: ['Takedown'], blue });
    expect(game.play(SHOOT, [4]).hits).toBe(0);
    expect(game.nextRound().play(SHOOT, [5, 1]).killed).toEqual(['h1']);
    expect(game.nextRound().play(SHOOT, [4, 6]).hits).toBe(1);
    expect(shooting({ blue }, [4]).hits).toBe(0);
  });

  itUnderOpr('in Melee and when Shooting keep the rule to that kind of attack', () => {
    const [melee, ranged] = [{ model: ['Shred in Melee'] }, { model: ['Shred when Shooting'] }];
    expect([melee, ranged].map((scene) => shooting(scene, [4, 1]).wounds)).toEqual([1, 2]);
    expect([melee, ranged].map((scene) => charging(scene, [4, 1, STEADY]).wounds)).toEqual([2, 1]);
  });

  itUnderOpr('Aura follows either of those', () => {
    const red = { size: 2, heroes: [hero({ rules: ['Shred in Melee Aura'] })] };
    expect([shooting({ red }, [4, 1]).wounds, charging({ red }, [4, 1, STEADY]).wounds]).toEqual([1, 2]);
  });

  itUnderOpr('Buff keeps the rating and the kind of attack, and gives its bearer nothing by itself', () => {
    const rule = 'AP(2) when Shooting Buff';
    expect(shooting({ model: [rule] }, [4, 5]).wounds).toBe(0);
    const game = duel(gun, { model: [rule] });
    game.play(use(rule, { targetId: 'red' }));
    expect(game.play(SHOOT, [4, 5]).wounds).toBe(1);
  });

  itUnderOpr('is no rule without a known name before it', () => {
    for (const rule of ['Buff', 'Mystery Mark']) {
      expect(() => skirmish({ red: { rules: [rule] } })).toThrow('no content defines');
    }
  });
});
