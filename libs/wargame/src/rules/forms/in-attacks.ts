import { AMOUNT, ATTACK_CONDITIONS, FEW, form, SIGNED, waiver } from './effect-form';
import type { EffectForm } from './effect-form';

const conditions = ATTACK_CONDITIONS;
const onHit = [...conditions, 'hitRoll'] as const;
const atDeclaration = ['charging', 'over', 'within', 'fatigued'] as const;

/** From the declaration to the deaths. */
export const FORMS_IN_ATTACKS: readonly EffectForm[] = [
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
  waiver('hit', 'weapon'),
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
  waiver('regeneration', 'self'),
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
];
