import { Refusal } from '@skald/engine/rules';
import { isRefusal } from '../battle/refusals';
import type { RefusalCode, TacticsRefusal } from '../battle/refusals';

/** Carries a refusal out of the depths of a set-up. */
class SetupRefused extends Error {
  constructor(readonly refusal: TacticsRefusal) {
    super(refusal.detail);
  }
}

export function refuse(code: RefusalCode, detail: string): never {
  throw new SetupRefused(new Refusal(code, detail));
}

export function accepted<Value>(result: Value | TacticsRefusal): Value {
  if (isRefusal(result)) throw new SetupRefused(result);
  return result;
}

/** What `check` gives, or the refusal that it ran into. */
export function refusing<Value>(check: () => Value): Value | TacticsRefusal {
  try {
    return check();
  } catch (error) {
    if (error instanceof SetupRefused) return error.refusal;
    throw error;
  }
}
