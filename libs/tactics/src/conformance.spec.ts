import fc from 'fast-check';
import { playRandomFight, formatContentProblem, pinContent, Refusal } from '@skald/engine';
import { loadShipped, shippedContent, shippedScenarios } from '@skald/engine/testing';
import { tactics, TACTICS_VERSIONS } from './ruleset';
import { arbitraryContent } from './testing/arbitrary-content';
import { arbitraryEncounter } from './testing/arbitrary-encounter';

describe('under random play', () => {
  const content = shippedContent(tactics);

  it.each(shippedScenarios(tactics))('the scenario $id conforms', ({ id, setup }) => {
    expect(playRandomFight({ ruleset: tactics, content, setup, seed: id }).state.closed).toBe(true);
  });
});

it.each(TACTICS_VERSIONS)(
  'generated content and random play always end under version $rulesVersion, within the budget of events for a command',
  (ruleset) => {
    fc.assert(
      fc.property(arbitraryContent, arbitraryEncounter, fc.string(), (files, setup, seed) => {
        const { content, problems } = loadShipped(ruleset, files);
        expect(problems.filter(({ severity }) => severity === 'error').map(formatContentProblem)).toEqual([]);
        expect(pinContent(ruleset, content.document, content.hash)).not.toBeInstanceOf(Refusal);
        expect(playRandomFight({ ruleset, content, setup, seed }).state.closed).toBe(true);
      }),
      { numRuns: 8, seed: ruleset.rulesVersion, endOnFailure: true },
    );
  },
);
