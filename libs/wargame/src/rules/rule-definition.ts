import { contentIdSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS } from '../limits';
import { EFFECT_FORMS, formOf } from './effect-forms';
import { FIELDS } from './forms/effect-form';
import type { EffectForm } from './forms/effect-form';
import { nameSchema, writtenRuleSchema } from './rule-name';
import {
  CAUSES,
  CHOICES,
  HINDRANCES,
  KINDS,
  MOVES,
  PHASES,
  PHASES_OF_STEP,
  QUORUMS,
  STEPS,
  SUBJECTS,
} from './vocabulary';
import type { Phase } from './vocabulary';

const phasesSchema = z.array(z.enum(PHASES)).min(1).max(PHASES.length);
const facesSchema = z.array(z.int().min(1).max(6)).min(1).max(6);
const inchesSchema = z.number().min(0).max(1000);

const conditionsSchema = z.strictObject({
  phases: phasesSchema.optional().describe("Narrows this effect to some of the rule's phases"),
  with: nameSchema.optional().describe('The bearer has this rule too'),
  charging: z.boolean().optional().describe('Whether the attacker charged'),
  over: inchesSchema.optional().describe('The attack comes from further than this'),
  within: inchesSchema.optional().describe('The attack comes from no further than this'),
  choice: z.enum(CHOICES).optional().describe("The attack's `versatile`"),
  targetKeyword: nameSchema.optional().describe('A model of the target has this keyword or rule'),
  targetToughness: z.int().min(1).max(1000).optional().describe('Most of the target has this many wounds'),
  targetDefense: z.int().min(2).max(6).optional().describe('The target has this Defense or a better one'),
  targetMoved: z.boolean().optional().describe('Whether the target has moved this round'),
  targetInCover: z
    .boolean()
    .optional()
    .describe('Whether the target stands in cover, and not just behind it'),
  moved: z.boolean().optional().describe('Whether the unit that acts has moved in this activation'),
  arrived: z.boolean().optional().describe('Whether the attacker came from reserve this round'),
  fatigued: z.boolean().optional().describe('Whether the attacker is fatigued'),
  attackRoll: facesSchema.optional().describe('One die for the whole attack shows one of these'),
  hitRoll: facesSchema.optional().describe('The die to hit shows one of these'),
  defenseRoll: facesSchema.optional().describe('The die to defend shows one of these'),
  moves: z.array(z.enum(MOVES)).min(1).max(MOVES.length).optional(),
  causes: z
    .array(z.enum(CAUSES))
    .min(1)
    .max(CAUSES.length)
    .optional()
    .describe('One of these caused the test'),
});
export type Conditions = z.infer<typeof conditionsSchema>;

const effectShape = z.strictObject({
  step: z.enum(STEPS),
  affects: z.enum(SUBJECTS),
  kind: z.enum(KINDS),
  value: z
    .union([z.int(), z.enum(['X', '-X'])])
    .optional()
    .describe('A whole number, or `X` or `-X` for the rating'),
  needs: z
    .union([z.int().min(2).max(6), z.literal('X')])
    .optional()
    .describe('The least face that succeeds'),
  rules: z.array(writtenRuleSchema).max(WARGAME_LIMITS.rulesPerWeapon).optional(),
  terrain: z.array(z.enum(HINDRANCES)).min(1).max(HINDRANCES.length).optional(),
  range: z.int().min(1).max(WARGAME_LIMITS.inches).optional().describe('In inches'),
  least: z.int().min(1).max(WARGAME_LIMITS.inches).optional().describe('A penalty leaves this many inches'),
  keeps: z.int().min(1).max(WARGAME_LIMITS.rating).optional().describe('The most tokens that a model holds'),
  plusD3: z.boolean().optional().describe('Adds half a die, rounded up, to `value`'),
  when: conditionsSchema.optional(),
});
export type EffectDefinition = z.infer<typeof effectShape>;

const effectSchema = effectShape.superRefine((effect, context) => {
  for (const [path, message] of faultsOf(effect)) context.addIssue({ code: 'custom', path, message });
});

export const ruleDefinitionSchema = z.strictObject({
  id: contentIdSchema,
  name: nameSchema.describe('What lists call the rule, and events too'),
  aliases: z.array(nameSchema).max(16).default([]),
  description: z.string().max(1000).default(''),
  phases: phasesSchema.describe('The rule acts in these phases only'),
  models: z
    .enum(QUORUMS)
    .optional()
    .describe('How many living models must have it for the unit to; `all` by default'),
  single: z.boolean().optional().describe('A list that gives it no count gives it to one model'),
  suffix: z
    .boolean()
    .optional()
    .describe("Its name follows another rule's, and that rule joins the `rules` of its effects"),
  approximation: z
    .string()
    .min(1)
    .max(WARGAME_LIMITS.causeLength)
    .optional()
    .describe(
      'How it falls short of the rule that it stands for. Replies name this for each unit that has it',
    ),
  effects: z.array(effectSchema).max(16),
});
export type RuleDefinition = z.infer<typeof ruleDefinitionSchema>;

export function isRated({ effects }: RuleDefinition): boolean {
  return effects.some(({ value, needs }) => typeof value === 'string' || needs === 'X');
}

/** Whether the effect's step comes up in any of these phases. A model's wounds hold in all of them. */
export function comesUp({ step, kind, when }: EffectDefinition, phases: readonly Phase[]): boolean {
  if (kind === 'toughness') return true;
  return phases.some(
    (phase) => PHASES_OF_STEP[step].includes(phase) && (when?.phases?.includes(phase) ?? true),
  );
}

type Fault = [path: string[], message: string];

function faultsOf(effect: EffectDefinition): Fault[] {
  const form = formOf(effect.step, effect.kind);
  if (form) return [...fieldFaults(effect, form), ...conditionFaults(effect.when ?? {}, form)];
  const kinds = EFFECT_FORMS.filter(({ step }) => step === effect.step).map(({ kind }) => kind);
  return [[['kind'], `must be one of ${kinds.join(', ')} at the step ${effect.step}, not "${effect.kind}"`]];
}

function fieldFaults(effect: EffectDefinition, form: EffectForm): Fault[] {
  const faults: Fault[] = [];
  if (!form.affects.includes(effect.affects)) {
    faults.push([['affects'], `must be ${form.affects.join(' or ')} for ${nameOf(form)}`]);
  }
  for (const field of ['value', ...FIELDS] as const) {
    if (field !== 'value' && form.options?.includes(field)) continue;
    const isWanted = field === 'value' ? form.value !== undefined : (form.fields ?? []).includes(field);
    if (isWanted === (effect[field] !== undefined)) continue;
    faults.push([[field], `${isWanted ? 'is required' : 'means nothing'} for ${nameOf(form)}`]);
  }
  const value = effect.value === '-X' ? -1 : effect.value;
  if (form.value && typeof value === 'number' && (value < form.value[0] || value > form.value[1])) {
    faults.push([['value'], `must be from ${form.value[0]} to ${form.value[1]} for ${nameOf(form)}`]);
  }
  return faults;
}

function conditionFaults(when: Conditions, form: EffectForm): Fault[] {
  const { conditions = [], triggers = [] } = form;
  const allowed: string[] = ['phases', 'with', ...conditions, ...triggers];
  const faults = Object.keys(when)
    .filter((condition) => !allowed.includes(condition))
    .map((condition): Fault => [['when', condition], `cannot be asked of ${nameOf(form)}`]);
  if (triggers.length > 0 && triggers.filter((trigger) => trigger in when).length !== 1) {
    faults.push([['when'], `must have ${triggers.join(' or else ')} for ${nameOf(form)}`]);
  }
  return faults;
}

function nameOf({ kind, step }: EffectForm): string {
  return `${kind} at the step ${step}`;
}
