import { FORMS_AFTER_ATTACKS } from './forms/after-attacks';
import { FORMS_BEFORE_ATTACKS } from './forms/before-attacks';
import type { EffectForm } from './forms/effect-form';
import { FORMS_IN_ATTACKS } from './forms/in-attacks';
import type { Kind, Step } from './vocabulary';

/** In the order of play. */
export const EFFECT_FORMS: readonly EffectForm[] = [
  ...FORMS_BEFORE_ATTACKS,
  ...FORMS_IN_ATTACKS,
  ...FORMS_AFTER_ATTACKS,
];

export function formOf(step: Step, kind: Kind): EffectForm | undefined {
  return EFFECT_FORMS.find((candidate) => candidate.step === step && candidate.kind === kind);
}
