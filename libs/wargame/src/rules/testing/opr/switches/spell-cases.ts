import { BOLT, duel } from '../../../../testing/duels';
import { bolt, CASTER, finishRound, withTokens } from '../../../../testing/opr';
import { at, gun, SHOOT, skirmish } from '../../../../testing/skirmish';
import type { SwitchCase } from './switch-case';

export const SPELL_SWITCH_CASES: Record<string, SwitchCase> = {
  'spells-last': [
    "a spell's bonus outlasts the round, and is gone once it has applied",
    'round',
    () => {
      const game = duel(gun, { model: CASTER.rules, redArmy: { spells: [bolt({ grants: 'Precise' })] } });
      withTokens(game, 1).play({ ...BOLT, targetId: 'red' }, [4]);
      finishRound(game);
      const needed = () => game.nextRound().play(SHOOT, [1]).first('HitsRolled').needed;
      expect([needed(), needed()]).toEqual([3, 4]);
    },
  ],
  'token-reach': [
    'a friend boosts a spell from within 18"',
    19,
    () => {
      const refusals = [18, 18.1].map((inches) => {
        const game = skirmish({
          red: [CASTER, { ...CASTER, at: at(30 + inches, 10) }],
          redArmy: { spells: [bolt()] },
        });
        return withTokens(withTokens(game, 1), 1, 'red-2').refusalOf({ ...BOLT, boost: 1 });
      });
      expect(refusals).toEqual([undefined, 'cannot-cast']);
    },
  ],
};
