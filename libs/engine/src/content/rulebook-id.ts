import { z } from 'zod';
import { checkShape, LIMITS } from '../rules';

const rulebookIdSchema = z
  .string()
  .max(LIMITS.idLength)
  .regex(
    /^[a-z0-9][a-z0-9._-]*$/,
    'must start with a letter or digit, and have only lower-case letters, digits, ".", "-" and "_"',
  );

/** Why this cannot be a rulebook's id, as the end of a sentence, if it cannot. */
export function faultInRulebookId(id: unknown): string | undefined {
  const checked = checkShape(rulebookIdSchema, id);
  return checked.ok ? undefined : checked.problems[0]?.message;
}

/** A hint to end a message about an unknown rulebook with. */
export function listRulebooks(rulesetId: string, ids: readonly string[]): string {
  return ` for ${rulesetId}, which has ${ids.join(', ') || 'none'}`;
}
