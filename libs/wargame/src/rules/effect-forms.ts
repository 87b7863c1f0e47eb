import type { Kind, Step, Subject } from './vocabulary';

const ATTACK_CONDITIONS = [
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
export type ConditionName =
  (typeof ATTACK_CONDITIONS)[number] | 'hitRoll' | 'defenseRoll' | 'moves' | 'causes';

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

function form(step: Step, kind: Kind, affects: Subject[], does: string, details: Details = {}): EffectForm {
  return { step, kind, affects, does, ...details };
}

const SIGNED = [-100, 100] as const;
const AMOUNT = [1, 1000] as const;
const FEW = [1, 10] as const;
const SOME = [1, 100] as const;
const INCHES = [1, 24] as const;
const conditions = ATTACK_CONDITIONS;
const onHit = [...conditions, 'hitRoll'] as const;
const atDeclaration = ['charging', 'over', 'within', 'fatigued'] as const;
const WAIVES = "The bearer's own `rules` do nothing at this step";
const named = { fields: ['rules'] } as const;
const given = { fields: ['rules', 'range'] } as const;

export const EFFECT_FORMS: readonly EffectForm[] = [
  form('muster', 'grant', ['self'], 'The bearer has `rules` too', { fields: ['rules'] }),
  form('muster', 'faction-rules', ['self'], "The bearer has the army's `factionRules`, else `rules`", {
    fields: ['rules'],
  }),
  form('muster', 'join', ['self'], 'The model may join a unit, and takes wounds last'),
  form('muster', 'carry', ['self'], 'The unit is a transport with `value` places', { value: SOME }),
  form(
    'muster',
    'aloft',
    ['self'],
    "The unit stops anywhere, is in nobody's way, cannot be charged and holds no objective",
  ),
  form('muster', 'one-per-army', ['self'], 'An army may have one unit or hero of this name'),
  form('placement', 'deploy-forward', ['self'], 'Deploys up to `value` inches beyond the zone', {
    value: AMOUNT,
  }),
  form('placement', 'reserve', ['self'], 'May wait, and arrive over `value` inches from every enemy', {
    value: AMOUNT,
  }),
  form(
    'placement',
    'deploy-last',
    ['self'],
    'Once only such units wait, deploys `value` inches further out',
    { value: AMOUNT },
  ),
  form('placement', 'arrive-early', ['self'], 'May arrive from reserve in round 1'),
  form('placement', 'keep-away', ['enemy'], 'Enemies arrive over `value` inches from the unit', {
    value: AMOUNT,
  }),
  form('placement', 'waive', ['self'], WAIVES, named),
  form('round-start', 'rally', ['self'], 'A Shaken unit rallies on `needs` or more', { fields: ['needs'] }),
  form(
    'power',
    'place',
    ['self'],
    'Is put down up to `value` inches away; `moves` are those that may go with it',
    {
      value: [0, 24],
      options: ['plusD3'],
      conditions: ['moved', 'moves'],
    },
  ),
  form(
    'power',
    'inflict-hits',
    ['self'],
    'On `needs` or more, an enemy in sight within `range` takes `value` hits with `rules`',
    {
      value: FEW,
      fields: ['needs', 'range'],
      options: ['rules'],
    },
  ),
  form('power', 'heal', ['self'], 'A model of a friend within `range` regains `value` wounds', {
    value: [0, 100],
    fields: ['range'],
    options: ['plusD3'],
  }),
  form(
    'power',
    'compel',
    ['self'],
    'An enemy in sight within `range` that fails a morale test is moved `value` inches',
    { value: INCHES, fields: ['range'] },
  ),
  form(
    'power',
    'grant-friend',
    ['self'],
    'A friend within `range` has `rules` until they first apply',
    given,
  ),
  form('power', 'grant-enemy', ['self'], 'So does an enemy in sight within `range`', given),
  form(
    'power',
    'grant-attackers',
    ['self'],
    'The next attack on such an enemy that `rules` can affect has them',
    given,
  ),
  form(
    'power',
    'activate-again',
    ['self'],
    'Once a game, a second activation in the round, for one in `value` such units',
    { value: FEW },
  ),
  form(
    'move',
    'modifier',
    ['self', 'enemy'],
    "Adds `value` inches; an enemy's, to a charge at the bearer, leaving `least`",
    { value: SIGNED, options: ['least'], conditions: ['moves'] },
  ),
  form('move', 'waive', ['self'], WAIVES, named),
  form('move', 'forbid', ['self'], 'The unit may not make `moves`', { triggers: ['moves'] }),
  form('move', 'compulsory', ['self'], 'Even when Shaken, must advance straight for `value` inches or more', {
    value: SOME,
  }),
  form('move', 'shoot-after', ['self'], 'May shoot after a rush'),
  form(
    'move',
    'roll-wounds',
    ['self'],
    'At an enemy that it moves through: `value` dice, each a wound on `needs` or more',
    { value: AMOUNT, fields: ['needs'] },
  ),
  form('move', 'ignore-terrain', ['self'], 'Crosses `terrain` as open ground', { fields: ['terrain'] }),
  form('move', 'pass-over-units', ['self'], 'The path may pass near enemies'),
  form('cast', 'cast-spells', ['self'], '`value` spells a round, each working on `needs` or more', {
    value: AMOUNT,
    fields: ['needs'],
  }),
  form(
    'cast',
    'cast-with-tokens',
    ['self'],
    'Gains `value` tokens a round, up to `keeps`, for spells that work on `needs` or more',
    {
      value: SOME,
      fields: ['needs', 'keeps'],
    },
  ),
  form('cast', 'relay', ['self'], 'Friends within `range` cast from its place, adding `value` to the roll', {
    value: [0, 5],
    fields: ['range'],
  }),
  form('declaration', 'extra-attacks', ['weapon'], '`value` more attacks for each copy or model', {
    value: AMOUNT,
    conditions: atDeclaration,
  }),
  form(
    'declaration',
    'roll-hits',
    ['self'],
    'In melee, `value` dice: each is a hit with `rules` on `needs` or more',
    {
      value: AMOUNT,
      fields: ['needs'],
      options: ['rules'],
      conditions: atDeclaration,
    },
  ),
  form('declaration', 'roll-wounds', ['self'], 'In melee, `value` dice: each is a wound on `needs` or more', {
    value: AMOUNT,
    fields: ['needs'],
    conditions: atDeclaration,
  }),
  form(
    'declaration',
    'cancel-dice',
    ['weapon'],
    'For each carrier, an attacker rolls `value` fewer of the dice of `rules`',
    { value: FEW, fields: ['rules'] },
  ),
  form('declaration', 'range', ['weapon', 'enemy'], 'Adds `value` inches of range, leaving `least`', {
    value: SIGNED,
    options: ['least'],
  }),
  form('declaration', 'ignore-penalties', ['weapon'], 'Nothing shortens its range'),
  form('declaration', 'ignore-sight', ['weapon'], 'Needs no line of sight'),
  form('declaration', 'in-passing', ['weapon'], 'Fires only at an enemy that the unit moves through'),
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
  form(
    'hit',
    'bonus-attacks',
    ['weapon'],
    'A hit or a defense die that shows the face gives `value` attacks, which give none',
    {
      value: FEW,
      conditions,
      triggers: ['hitRoll', 'defenseRoll'],
    },
  ),
  form(
    'hit',
    'backfire',
    ['weapon'],
    "A die that shows `hitRoll` deals `value` wounds to the bearer's unit",
    { value: FEW, conditions, triggers: ['hitRoll'] },
  ),
  form('hit', 'ignore-penalties', ['weapon'], 'Nothing is taken from its hit rolls', { conditions }),
  form('hit', 'waive', ['weapon'], WAIVES, named),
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
  form('ap', 'ignore-penalties', ['weapon'], 'No modifier lowers its AP', { conditions }),
  form('defense', 'set-defense', ['self'], 'Defense counts as `value`', { value: [2, 6] }),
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
  form(
    'allocation',
    'inflict-hits',
    ['enemy'],
    'For each wound that the model takes in melee, its enemy takes `value` plain hits',
    { value: FEW },
  ),
  form('regeneration', 'waive', ['self'], WAIVES, named),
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

export function formOf(step: Step, kind: Kind): EffectForm | undefined {
  return EFFECT_FORMS.find((candidate) => candidate.step === step && candidate.kind === kind);
}
