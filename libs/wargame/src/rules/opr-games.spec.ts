import { playRandomFight } from '@skald/engine';
import { checkConformance } from '@skald/engine/entries/testing';
import plugin from '../plugin';
import { botGame } from '../testing/bot-game';
import { oprSetups } from '../testing/opr-setups';
import { opr } from '../testing/skirmish';
import { wargame } from '../wargame';

const SEEDS = [1, 2];

describe('opr-3.5', () => {
  it('passes the conformance suite in the shipped scenarios', () => {
    expect(() => checkConformance(plugin, { rulebook: 'opr-3.5', fights: 1 })).not.toThrow();
  });

  it.each(SEEDS)('conforms in random play with every one of its rules (deal %i)', (seed) => {
    for (const setup of oprSetups(seed)) {
      expect(
        playRandomFight({ ruleset: wargame, content: opr, setup, seed: String(seed) }).state.closed,
      ).toBe(true);
    }
  });

  it('is played to the end by the bots, with every rule named in the prose of the events that name it', () => {
    const seen = new Set<string>();
    for (const setup of [...SEEDS, 0].flatMap(oprSetups)) {
      const { state } = botGame(setup, 'bots', opr, (event, now) => {
        if (event.type.startsWith('Battle')) return;
        seen.add(event.type).add(event.data.kind).add(event.data.mode);
        const line = wargame.describe(now, opr.compiled, event);
        for (const [, rule] of JSON.stringify(event.data).matchAll(/"rule":"([^"]+)"/g)) {
          expect(line).toContain(rule);
        }
      });
      expect(state).toMatchObject({ round: 4, closed: true });
    }
    expect([...seen]).toEqual(
      expect.arrayContaining([
        'UnitFatigued',
        'TokensSpent',
        'GiftSpent',
        'UnitMarked',
        'WoundsHealed',
        'placed',
        'extra',
        'consolidate',
        'activate-again',
      ]),
    );
  });
});
