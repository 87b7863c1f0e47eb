import type { Kind, Step, Subject } from '../vocabulary';

export const ATTACK_CONDITIONS = [
  'charging',
  'over',
  'within',
  'choice',
  'targetKeyword',
  'targetToughness',
  'targetDefense',
  'targetMoved',
  'targetInCover',
  'moved',
  'arrived',
  'fatigued',
  'attackRoll',
] as const;
type ConditionName = (typeof ATTACK_CONDITIONS)[number] | 'hitRoll' | 'defenseRoll' | 'moves' | 'causes';

export const FIELDS = ['needs', 'rules', 'terrain', 'range', 'least', 'keeps', 'plusD3'] as const;
type Field = (typeof FIELDS)[number];

/** One thing that an effect can do. Content is checked against these, and the reference is generated from them. */
export interface EffectForm {
  readonly step: Step;
  readonly kind: Kind;
  readonly affects: readonly Subject[];
  readonly does: string;
  /** The least and the most that `value` can be. Absent when the form has no value. */
  readonly value?: readonly [number, number];
  readonly fields?: readonly Field[];
  /** Fields that it can do without. */
  readonly options?: readonly Field[];
  /** What `when` may hold besides `phases` and `with`. */
  readonly conditions?: readonly ConditionName[];
  /** `when` must hold exactly one of these. */
  readonly triggers?: readonly ConditionName[];
}

type Details = Omit<EffectForm, 'step' | 'kind' | 'affects' | 'does'>;

export function form(
  step: Step,
  kind: Kind,
  affects: Subject[],
  does: string,
  details: Details = {},
): EffectForm {
  return { step, kind, affects, does, ...details };
}

// The bounds of `value`.
export const SIGNED = [-100, 100] as const;
export const AMOUNT = [1, 1000] as const;
export const FEW = [1, 10] as const;
export const SOME = [1, 100] as const;
export const INCHES = [1, 24] as const;

export function waiver(step: Step, affects: Subject): EffectForm {
  return form(step, 'waive', [affects], "The bearer's own `rules` do nothing at this step", {
    fields: ['rules'],
  });
}
