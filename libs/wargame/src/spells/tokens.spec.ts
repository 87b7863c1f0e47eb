import { BOLT } from '../testing/duels';
import { BLUE_SHOOTS, bolt, CASTER, deploy, itUnderOpr, reserve, withTokens } from '../testing/opr';
import { at, gun, hero, moveTo, pass, SHOOT, Skirmish, skirmish } from '../testing/skirmish';
import type { Scene } from '../testing/skirmish';
import type { Spell } from './spell';

/** Red has six tokens, and knows this spell and a plain one. */
const knowing = (spell: Partial<Spell> = { hits: 1 }, scene: Scene = {}) =>
  withTokens(
    skirmish({
      red: { ...CASTER, weapons: [gun()] },
      blue: { size: 10 },
      redArmy: { spells: [bolt(spell), bolt({ id: 'spark', hits: 1 })] },
      ...scene,
    }),
    6,
  );
const SPARK = { ...BOLT, spellId: 'spark' };
const WALL = { terrain: [{ x: 28, y: 15, width: 4, height: 1, blocksSight: true }] };

describe('tokens', () => {
  itUnderOpr('come from round 1 on, in reserve too, up to 6', () => {
    const game = new Skirmish({ red: { rules: ['Caster(4)', 'Ambush'] } });
    game.play(reserve('red'));
    const rounds = [game.play(deploy('blue', 30, 40)), game.play(pass('blue'))];
    expect(rounds.map((round) => round.first('TokensGained').tokens)).toEqual([4, 6]);
  });

  itUnderOpr('are paid before the roll, and lost if it fails', () => {
    const game = knowing({ hits: 1, cost: 2 });
    expect(game.play(BOLT, [3]).types).toEqual(['ActivationStarted', 'TokensSpent', 'SpellCast']);
    expect(game.unit('red').tokens).toBe(4);
  });

  itUnderOpr('must cover the cost and the boost', () => {
    const game = withTokens(knowing({ hits: 1, cost: 3 }), 2);
    const tries = [BOLT, { ...SPARK, boost: 2 }, { ...SPARK, boost: 1 }];
    expect(tries.map((command) => game.refusalOf(command))).toEqual([
      'cannot-cast',
      'cannot-cast',
      undefined,
    ]);
  });
});

describe('a caster', () => {
  itUnderOpr('tries each spell once in an activation', () => {
    const game = knowing();
    game.play(BOLT, [1]);
    expect([BOLT, SPARK].map((command) => game.refusalOf(command))).toEqual(['cannot-cast', undefined]);
  });

  itUnderOpr('casts after a rush, and then does not shoot', () => {
    const game = knowing();
    game.play(moveTo('rush', at(30, 20)));
    expect(game.play(BOLT, [4, 1]).wounds).toBe(1);
    expect(game.refusalOf(SHOOT)).toBe('action-forbidden');
  });

  itUnderOpr('needs range, sight and steady nerves', () => {
    const games = [
      knowing({ hits: 1, range: 11 }),
      knowing(undefined, { table: WALL }),
      knowing().shaken('red'),
    ];
    expect(games.map((game) => game.refusalOf(BOLT))).toEqual([
      'out-of-range',
      'no-line-of-sight',
      'unit-shaken',
    ]);
  });
});

describe('the roll', () => {
  itUnderOpr("is 1 easier for each token of a boost, the caster's own first, and fails on a 1", () => {
    const game = knowing(undefined, { red: [CASTER, CASTER] });
    const outcome = withTokens(withTokens(game, 2), 3, 'red-2').play({ ...BOLT, boost: 3 }, [1]);
    expect(outcome.all('TokensSpent').slice(1)).toEqual([
      { unitId: 'red', tokens: 1, purpose: 'boost' },
      { unitId: 'red-2', tokens: 2, purpose: 'boost' },
    ]);
    expect(outcome.first('SpellCast')).toMatchObject({ needed: 2, success: false });
  });

  function resisted(resist: number, scene: Scene = {}) {
    const game = withTokens(knowing(undefined, { blue: { ...CASTER, size: 10 }, ...scene }), 6, 'blue');
    if (resist > 0) game.play({ type: 'set-orders', unitId: 'blue', resist });
    return game;
  }

  itUnderOpr('is 1 harder for each token that standing orders spend against it', () => {
    expect([0, 1].map((resist) => resisted(resist).play(BOLT, [1]).first('SpellCast').needed)).toEqual([
      4, 5,
    ]);
  });

  itUnderOpr('works on a 6, so no token is wasted on going past it', () => {
    const game = resisted(6);
    expect(game.play({ ...BOLT, boost: 1 }, [6, 1]).wounds).toBe(1);
    expect(game.unit('blue').tokens).toBe(3);
  });

  itUnderOpr('is resisted by no unit that is beyond 18" or cannot see the caster', () => {
    const redArmy = { spells: [bolt({ grants: 'Precise' })] };
    for (const scene of [{ table: WALL }, { blue: { ...CASTER, at: at(30, 28.1) } }]) {
      const outcome = resisted(2, { ...scene, redArmy }).play({ ...BOLT, targetId: 'red' }, [4]);
      expect(outcome.first('SpellCast').success).toBe(true);
    }
  });
});

describe('a spell', () => {
  const TWO = { blue: [{ size: 10 }, { size: 10, at: at(36, 16) }, { at: at(24, 16) }] };

  itUnderOpr('hits each of its targets for one roll', () => {
    const outcome = knowing({ hits: 1, targets: 2 }, TWO).play(
      { ...BOLT, moreTargetIds: ['blue-2'] },
      [4, 1, 1],
    );
    expect([outcome.wounds, outcome.woundsTo('blue-2')]).toEqual([1, 1]);
  });

  itUnderOpr('takes no more targets than it has, none twice, and none of the wrong side', () => {
    const game = knowing({ hits: 1, targets: 2 }, TWO);
    for (const moreTargetIds of [['blue-2', 'blue-3'], ['blue'], ['red']]) {
      expect(game.refusalOf({ ...BOLT, moreTargetIds })).toBe('invalid-target');
    }
  });

  itUnderOpr('ignores cover', () => {
    const table = { terrain: [{ x: 28, y: 20, width: 4, height: 4, cover: true }] };
    expect(knowing(undefined, { table }).play(BOLT, [4, 3]).wounds).toBe(1);
  });

  itUnderOpr('may pick a model, which blocks alone', () => {
    const blue = { size: 5, defense: 2, heroes: [hero({ defense: 5 })] };
    const game = knowing({ hits: 2, picksModel: true }, { blue });
    expect(game.refusalOf({ ...BOLT, modelId: 'h2' })).toBe('unknown-model');
    expect(game.play({ ...BOLT, modelId: 'h1' }, [4, 4, 4]).killed).toEqual(['h1']);
  });

  itUnderOpr('may roll a die for each hit, which sets off rules and never misses', () => {
    const hitsOf = (rollsFaces: boolean, dice: number[]) =>
      knowing({ hits: 2, rules: ['Surge'], rollsFaces })
        .play(BOLT, [4, ...dice])
        .first('HitsInflicted').hits;
    expect([hitsOf(true, [6, 1, 6, 6, 6]), hitsOf(false, [6, 6])]).toEqual([3, 2]);
  });

  itUnderOpr('may hinder an enemy, until that first applies', () => {
    const game = knowing({ hinders: '-1 to hit' }, { blue: { weapons: [gun()] } });
    game.play(BOLT, [4]);
    game.play(pass('red'));
    expect(game.play(BLUE_SHOOTS, [4]).first('GiftSpent').unitId).toBe('blue');
    expect(game.turnOf('blue').play(BLUE_SHOOTS, [4, 6]).first('HitsRolled').hits).toBe(1);
  });

  itUnderOpr('may mark an enemy, and does not mark it twice', () => {
    const game = knowing({ marks: 'AP(2)' });
    game.play(BOLT, [4]);
    game.play(pass('red'));
    expect(game.nextRound().refusalOf(BOLT)).toBe('invalid-target');
    expect(game.play(SHOOT, [4, 5]).wounds).toBe(1);
    expect(game.unit('blue').marks).toEqual([]);
  });
});
