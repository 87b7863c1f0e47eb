import type { Simulation } from '@skald/client';
import { searchWith } from '../../shell/address';

/** The metadata of a comparison's second simulation, by which the first is found again. */
export function pairedWith(beforeId: string, beforeHash: string): Record<string, string> {
  return { comparedWith: beforeId, comparedWithContent: beforeHash };
}

export function addressOfComparison({ simulationId, subject }: Simulation): string | undefined {
  if (subject?.metadata.comparedWith === undefined) return undefined;
  return searchWith('', {
    tab: 'contents',
    ruleset: subject.ruleset,
    before: 'hash',
    beforeHash: subject.metadata.comparedWithContent,
    after: 'hash',
    afterHash: subject.contentHash,
    beforeSimulation: subject.metadata.comparedWith,
    afterSimulation: simulationId,
  });
}
