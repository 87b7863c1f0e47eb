import fc from 'fast-check';
import { playRandomFight, formatContentProblem, pinContent, Refusal } from '@skald/engine';
import { loadShipped, shippedContent, shippedScenarios } from '@skald/engine/testing';
import { tactics } from './ruleset';
import { arbitraryContent } from './testing/arbitrary-content';

describe('under random play', () => {
  const content = shippedContent(tactics);

  it.each(shippedScenarios(tactics))('the scenario $id conforms', ({ id, setup }) => {
    expect(playRandomFight({ ruleset: tactics, content, setup, seed: id }).state.closed).toBe(true);
  });
});

it('generated content and random play always end, within the budget of events for a command', () => {
  const row = fc.string({
    unit: fc.constantFrom('.', '.', '.', '.', '~', '#'),
    minLength: 12,
    maxLength: 12,
  });
  fc.assert(
    fc.property(arbitraryContent, row, fc.string(), (files, cells, seed) => {
      const { content, problems } = loadShipped(tactics, files);
      expect(problems.filter(({ severity }) => severity === 'error').map(formatContentProblem)).toEqual([]);
      expect(pinContent(tactics, content.document, content.hash)).not.toBeInstanceOf(Refusal);

      const kinds = { '.': 'open', '~': 'difficult', '#': 'wall' };
      const terrain = [...cells].map((symbol, i) => ({
        x: 1 + (i % 4),
        y: Math.floor(i / 4),
        kind: kinds[symbol],
      }));
      const teams = [
        {
          id: 'toString',
          members: [
            { id: '__proto__', classId: 'constructor', items: [{ itemId: 'constructor', quantity: 2 }] },
            { classId: 'class-1' },
          ],
        },
        {
          id: 'constructor',
          controller: 'bot',
          members: [{ monsterId: 'constructor' }, { monsterId: 'monster-1', tierId: 'named' }],
        },
        { controller: 'bot', members: [{ classId: 'class-2' }, { monsterId: 'monster-2' }] },
      ];
      const setup = { grid: { width: 6, height: 4, terrain }, maxRounds: 6, teams };
      expect(playRandomFight({ ruleset: tactics, content, setup, seed }).state.closed).toBe(true);
    }),
    { numRuns: 12, endOnFailure: true },
  );
});
