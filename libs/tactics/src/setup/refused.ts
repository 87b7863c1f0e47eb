import { Refusal } from '@skald/engine/rules';
import type { RefusalCode, TacticsRefusal } from '../battle/refusals';

/** Carries a refusal out of the depths of a set-up. It never leaves `prepare`. */
export class SetupRefused extends Error {
  constructor(readonly refusal: TacticsRefusal) {
    super(refusal.detail);
  }
}

export function refuse(code: RefusalCode, detail: string): never {
  throw new SetupRefused(new Refusal(code, detail));
}

export function accepted<Value>(result: Value | TacticsRefusal): Value {
  if (result instanceof Refusal) throw new SetupRefused(result);
  return result;
}
