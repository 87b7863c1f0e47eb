import { AMOUNT, FEW, form, INCHES, SIGNED, SOME, waiver } from './effect-form';
import type { EffectForm } from './effect-form';

const given = { fields: ['rules', 'range'] } as const;

/** From the muster to spells. */
export const FORMS_BEFORE_ATTACKS: readonly EffectForm[] = [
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
  waiver('placement', 'self'),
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
  waiver('move', 'self'),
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
];
