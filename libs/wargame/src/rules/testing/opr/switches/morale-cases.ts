import { BOLT, charging, duel, shooting, STEADY } from '../../../../testing/duels';
import { bolt, CASTER, withTokens } from '../../../../testing/opr';
import { blade, CHARGE, gun, SHOOT, Skirmish, withContent } from '../../../../testing/skirmish';
import { Rulebook } from '../../../rulebook';
import { OPR } from '../definitions';
import type { SwitchCase } from './switch-case';

const ARMED = { weapons: [blade()] };

export const MORALE_SWITCH_CASES: Record<string, SwitchCase> = {
  'half-strength-morale': [
    'half strength takes nothing from a test',
    -1,
    () => expect(shooting({ blue: { size: 2 } }, [4, 1, 4]).first('MoraleTested').passed).toBe(true),
  ],
  'lost-melee-morale': [
    'a lost melee takes nothing from a test',
    -1,
    () => expect(charging({}, [4, 1, 4]).first('MoraleTested').passed).toBe(true),
  ],
  'morale-at-activation-end': [
    'a spell and a shot cause one test, after both',
    false,
    () => {
      const game = duel(gun, {
        model: CASTER.rules,
        blue: { size: 2, rules: ['1x Tough(3)'] },
        redArmy: { spells: [bolt()] },
      });
      expect(withTokens(game, 1).play(BOLT, [4, 1]).killed).toEqual(['m2']);
      expect(game.play(SHOOT, [4, 1, STEADY]).all('MoraleTested')).toHaveLength(1);
    },
  ],
  'shaken-to-hit': [
    'being Shaken takes nothing from a roll to hit',
    -1,
    () => {
      // Fatigue would hide any modifier.
      const game = withoutShakenFatigue(() => duel(blade, { blue: ARMED }));
      expect(game.shaken('blue').play(CHARGE, [1, 1]).all('HitsRolled')[1].needed).toBe(4);
    },
  ],
  'shaken-to-defend': [
    'being Shaken takes nothing from a roll to block',
    -1,
    () => expect(duel(gun, {}).shaken('blue').play(SHOOT, [4, 4]).wounds).toBe(0),
  ],
  'shaken-is-fatigued': [
    'a Shaken unit strikes back on 6s',
    false,
    () =>
      expect(duel(blade, { blue: ARMED }).shaken('blue').play(CHARGE, [1, 5]).all('HitsRolled')[1].hits).toBe(
        0,
      ),
  ],
  'shaken-fails-morale': [
    'a Shaken unit fails a test without a roll',
    false,
    () =>
      expect(
        duel(blade, { blue: { size: 2 } })
          .shaken('blue')
          .play(CHARGE, [4, 1]).types,
      ).toContain('UnitRouted'),
  ],
  'shaken-routs': [
    'a Shaken loser above half strength stays',
    true,
    () => expect(duel(blade, {}).shaken('blue').play(CHARGE, [4, 1]).types).not.toContain('UnitRouted'),
  ],
};

function withoutShakenFatigue(stage: () => Skirmish) {
  const { content } = stage();
  const rulebook = new Rulebook(OPR.rules, { ...content.rulebook.core, shakenIsFatigued: false });
  return withContent({ ...content, rulebook }, stage);
}
