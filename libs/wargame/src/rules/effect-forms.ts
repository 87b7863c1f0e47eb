import type { Kind, Step, Subject } from './vocabulary';

const ATTACK_CONDITIONS = [
  'charging',
  'over',
  'within',
  'choice',
  'targetKeyword',
  'targetToughness',
] as const;
export type Condition = (typeof ATTACK_CONDITIONS)[number] | 'hitRoll' | 'defenseRoll' | 'moves';

/** One thing that an effect can do. Content is checked against these, and the reference is generated from them. */
export interface EffectForm {
  readonly step: Step;
  readonly kind: Kind;
  readonly affects: readonly Subject[];
  readonly does: string;
  /** The least and the most that `value` can be. Absent when the form has no value. */
  readonly value?: readonly [number, number];
  readonly fields?: readonly ('needs' | 'rules' | 'terrain')[];
  /** What `when` may hold besides `phases`. */
  readonly conditions?: readonly Condition[];
  /** `when` must hold exactly one of these. */
  readonly triggers?: readonly Condition[];
}

type Details = Omit<EffectForm, 'step' | 'kind' | 'affects' | 'does'>;

function form(step: Step, kind: Kind, affects: Subject[], does: string, details: Details = {}): EffectForm {
  return { step, kind, affects, does, ...details };
}

const SIGNED = [-100, 100] as const;
const AMOUNT = [1, 1000] as const;
const FEW = [1, 10] as const;
const conditions = ATTACK_CONDITIONS;
const onHit = [...conditions, 'hitRoll'] as const;

export const EFFECT_FORMS: readonly EffectForm[] = [
  form('muster', 'grant', ['self'], 'The bearer has `rules` too', { fields: ['rules'] }),
  form('muster', 'faction-rules', ['self'], "The bearer has the army's `factionRules`, else `rules`", {
    fields: ['rules'],
  }),
  form('muster', 'join', ['self'], 'The model may join a unit, and takes wounds last'),
  form('placement', 'deploy-forward', ['self'], 'Deploys up to `value` inches beyond the zone', {
    value: AMOUNT,
  }),
  form('placement', 'reserve', ['self'], 'May wait, and arrive over `value` inches from every enemy', {
    value: AMOUNT,
  }),
  form('round-start', 'rally', ['self'], 'A Shaken unit rallies on `needs` or more', { fields: ['needs'] }),
  form('move', 'modifier', ['self'], 'Adds `value` inches', { value: SIGNED, conditions: ['moves'] }),
  form('move', 'ignore-terrain', ['self'], 'Crosses `terrain` as open ground', { fields: ['terrain'] }),
  form('move', 'pass-over-units', ['self'], 'The path may pass near enemies'),
  form('cast', 'cast-spells', ['self'], '`value` spells a round, each working on `needs` or more', {
    value: AMOUNT,
    fields: ['needs'],
  }),
  form('declaration', 'extra-attacks', ['weapon'], '`value` more attacks for each copy or model', {
    value: AMOUNT,
    conditions: ['charging', 'over', 'within'],
  }),
  form('declaration', 'once-a-game', ['weapon'], 'The weapon is spent by its first attack'),
  form('declaration', 'needs-pair', ['weapon'], 'The weapon attacks only beside its pair'),
  form('declaration', 'strike-first', ['weapon'], 'The weapon strikes before a charger'),
  form('declaration', 'single-out', ['weapon'], 'Attacks the named model as a unit of one'),
  form('hit', 'set-quality', ['weapon'], 'Quality counts as `value`', { value: [2, 6], conditions }),
  form('hit', 'modifier', ['weapon', 'enemy'], 'Adds `value` to hit rolls', { value: SIGNED, conditions }),
  form('hit', 'reroll', ['weapon', 'enemy'], 'Rerolls the faces in `hitRoll`, else the misses', {
    conditions: onHit,
  }),
  form('hit', 'extra-attacks', ['weapon'], 'A die that shows `hitRoll` gives one more attack', {
    conditions,
    triggers: ['hitRoll'],
  }),
  form('extra-hits', 'extra-hits', ['weapon'], 'A hit adds `value` hits', { value: FEW, conditions: onHit }),
  form('extra-hits', 'multiply', ['weapon'], "A hit becomes `value` hits, at most the target's models", {
    value: AMOUNT,
    conditions,
  }),
  form('ap', 'modifier', ['weapon', 'enemy'], 'Adds `value` to AP, which stays at 0 or more', {
    value: SIGNED,
    conditions: onHit,
  }),
  form('ap', 'minimum', ['weapon'], "Raises AP to `value`, before the target's modifiers", {
    value: AMOUNT,
    conditions: onHit,
  }),
  form(
    'ap',
    'roll-to-reduce',
    ['enemy'],
    'A die for each hit with AP: `needs` or more lowers it by `value`',
    {
      value: AMOUNT,
      fields: ['needs'],
      conditions,
    },
  ),
  form('defense', 'modifier', ['self', 'weapon'], 'Adds `value` to defense rolls', {
    value: SIGNED,
    conditions,
  }),
  form('defense', 'reroll', ['self', 'weapon'], 'Rerolls the faces in `defenseRoll`, else the failures', {
    conditions: [...conditions, 'defenseRoll'],
  }),
  form('defense', 'ignore-cover', ['weapon'], 'Cover gives no bonus', { conditions }),
  form('wound', 'multiply', ['weapon'], 'An unblocked hit is a bundle of `value` wounds', {
    value: AMOUNT,
    conditions,
  }),
  form('wound', 'extra-wounds', ['weapon'], '`value` single wounds for each die that shows the face', {
    value: FEW,
    conditions,
    triggers: ['hitRoll', 'defenseRoll'],
  }),
  form('resistance', 'ignore-wounds', ['self'], 'Ignores each wound on `needs` or more', {
    fields: ['needs'],
  }),
  form('resistance', 'bypass', ['weapon'], '`rules` do not roll at this step', {
    fields: ['rules'],
    conditions,
  }),
  form('allocation', 'toughness', ['self'], 'The model dies at `value` wounds', { value: [1, 10_000] }),
  form('allocation', 'name-model', ['weapon'], 'The named model takes the wounds first'),
  form('regeneration', 'ignore-wounds', ['self'], 'Ignores each wound on `needs` or more', {
    fields: ['needs'],
  }),
  form('regeneration', 'bypass', ['weapon'], '`rules` do not roll at this step', {
    fields: ['rules'],
    conditions,
  }),
  form('death', 'inflict-hits', ['enemy'], 'The unit that killed the model takes `value` plain hits', {
    value: AMOUNT,
  }),
  form('melee-result', 'modifier', ['self'], 'Each living model counts as `value` more wounds caused', {
    value: SIGNED,
  }),
  form('morale', 'modifier', ['self'], 'Adds `value` to morale tests', { value: SIGNED }),
  form('morale', 'reroll', ['self'], 'Rerolls a failed test'),
  form(
    'morale',
    'wounds-instead',
    ['self'],
    'A failed test costs as many wounds as it missed by, and no more',
  ),
  form('fall-back', 'fall-back', ['self'], 'Moves `value` inches away after a melee', { value: [1, 24] }),
];

export function formOf(step: Step, kind: Kind): EffectForm | undefined {
  return EFFECT_FORMS.find((candidate) => candidate.step === step && candidate.kind === kind);
}
