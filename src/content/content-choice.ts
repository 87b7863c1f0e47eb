import { hashSchema, idSchema } from '@skald/engine';
import { invalidField } from '../requests/rejection';

/** How a request names content: by its hash, by its rulebook, or not at all for the current. */
export interface ContentChoice {
  readonly contentHash?: string | undefined;
  readonly rulebook?: string | undefined;
}

export function namesContent({ contentHash, rulebook }: ContentChoice): boolean {
  return (contentHash ?? rulebook) !== undefined;
}

export function requireOneAtMost({ contentHash, rulebook }: ContentChoice): void {
  if (contentHash !== undefined && rulebook !== undefined) {
    throw invalidField('rulebook', 'cannot be given with contentHash');
  }
}

/** For a request that has no use for the current content. */
export function requireOne(choice: ContentChoice): void {
  if (!namesContent(choice)) throw invalidField('contentHash', 'is required, unless a rulebook is given');
  requireOneAtMost(choice);
}

/** The same, for a request that a schema checks. */
export const contentChoiceShape = {
  contentHash: hashSchema.optional().describe("Uploaded content, in place of the server's own"),
  rulebook: idSchema.optional().describe('A rulebook, in place of `contentHash`'),
};
