import { checkConformance } from '@skald/engine';
import { shippedContent, shippedScenarios } from '@skald/engine/testing';
import { wargame } from './wargame';

const content = shippedContent(wargame);

describe.each(shippedScenarios(wargame))('the scenario $id', ({ setup }) => {
  it.each(['one', 'two', 'three'])('conforms to the kernel with the seed %s', (seed) => {
    expect(checkConformance({ ruleset: wargame, content, setup, seed }).state.closed).toBe(true);
  });
});
