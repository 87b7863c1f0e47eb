import { AMOUNT, form, INCHES, SIGNED } from './effect-form';
import type { EffectForm } from './effect-form';

/** A melee's result, morale, and falling back. */
export const FORMS_AFTER_ATTACKS: readonly EffectForm[] = [
  form(
    'melee-result',
    'burn-out',
    ['self'],
    'A model that outlives the blows dies, and deals `value` plain hits',
    { value: AMOUNT },
  ),
  form('melee-result', 'modifier', ['self'], 'Each living model counts as `value` more wounds caused', {
    value: SIGNED,
  }),
  form('morale', 'modifier', ['self'], 'Adds `value` to morale tests', {
    value: SIGNED,
    conditions: ['causes'],
  }),
  form('morale', 'reroll', ['self'], 'Rerolls a failed test'),
  form(
    'morale',
    'wounds-instead',
    ['self'],
    'A failed test costs as many wounds as it missed by, and no more',
  ),
  form('morale', 'second-chance', ['self'], 'A failed test passes on a further `needs` or more', {
    fields: ['needs'],
  }),
  form(
    'morale',
    'stand-fast',
    ['self'],
    'Is not shaken or routed, but loses each wound left for which a die is under `needs`',
    { fields: ['needs'] },
  ),
  form(
    'fall-back',
    'extra-move',
    ['self'],
    'Once a round, may move `value` inches after shooting or a melee',
    { value: INCHES },
  ),
  form('fall-back', 'fall-back', ['self'], 'Moves `value` inches away after a melee', { value: INCHES }),
];
