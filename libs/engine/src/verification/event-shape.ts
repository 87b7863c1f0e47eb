import { openingIn } from '../replay/battle';
import { checkShape, isLifecycleEvent, lifecycleEventSchema, summariseProblems } from '../rules';
import type { Envelope, Ruleset } from '../rules';

/** For an event that is folded and not re-executed, its shape is all that keeps nonsense from the rules. */
export function flawInShape({ schemas }: Ruleset, envelope: Envelope): string | undefined {
  const shape =
    envelope.version === 1
      ? checkShape(schemas.setup, openingIn(envelope).setup)
      : checkShape<unknown>(isLifecycleEvent(envelope) ? lifecycleEventSchema : schemas.event, envelope);
  return shape.ok ? undefined : summariseProblems(shape.problems);
}
