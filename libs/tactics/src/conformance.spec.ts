import { checkConformance } from '@skald/engine';
import { shippedContent, shippedScenarios } from '@skald/engine/testing';
import { tactics } from './ruleset';

const content = shippedContent(tactics);

describe.each(shippedScenarios(tactics))('the scenario $id', ({ setup }) => {
  it.each(['first', 'second'])('conforms under random play from the %s seed', (seed) => {
    expect(checkConformance({ ruleset: tactics, content, setup, seed }).state.closed).toBe(true);
  });
});
