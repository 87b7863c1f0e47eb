import type { SpellParameters } from './spell-parameters';

// Army Forge's templates, by their ids, which all its books share. Only the id tells some of them apart:
// a bonus to morale and one to Defense have the same parameters.

export const TARGETS_TEMPLATE = '9o9ZgMk8pLf5';
export const HITS_TEMPLATE = 'QFjxWsOHTCSi';

export interface GiftTemplate {
  /** The rule goes to those who attack the target, and not to the target. */
  readonly isMark: boolean;
  /** The rule that does what the template says. */
  ruleOf(parameters: SpellParameters): string;
}

export const GIFT_TEMPLATES: ReadonlyMap<string, GiftTemplate> = new Map([
  ['RWnJrrMKAUbg', { isMark: false, ruleOf: unitRule }],
  ['1yTPcanTyckX', { isMark: true, ruleOf: unitRule }],
  ['i1BVqztsr1V6', { isMark: false, ruleOf: weaponRule }],
  ['54xO9EKTj-ix', { isMark: true, ruleOf: weaponRule }],
  ['gqflE2vy38aQ', { isMark: false, ruleOf: hitModifier }],
  ['YbOvC9oIIli9', { isMark: true, ruleOf: hitModifier }],
  ['7w-FrWUjKqqG', { isMark: false, ruleOf: rangeModifier }],
  ['LixCCuyRq4-_', { isMark: true, ruleOf: rangeModifier }],
  ['txtrnRX2fPJJ', { isMark: false, ruleOf: defenseModifier }],
  ['nxIQS1UnUBL_', { isMark: false, ruleOf: moraleModifier }],
  ['rz0b1dShgnvg', { isMark: false, ruleOf: moveModifier }],
]);

/** What the templates do that no spell here can. */
export const UNPLAYED_TEMPLATES: ReadonlyMap<string, string> = new Map([
  ['4xqVFHJrq78d', 'changes casting rolls'],
  ['Urj6dU6Tua8B', 'takes spell tokens away'],
  ['_m0wja4blbg8', 'makes a unit count as being in terrain'],
  ['ZcZbsyKjR5yN', 'forces a morale test'],
  ['q9OJ_WVwJw5w', 'forces a morale test'],
]);

// A modifier is put into plain words, such as `+1 to hit`. It is played if a rule of the content goes by that name.

const VERB = 'gets/loses/ignores';
const SUFFIXES = {
  'when attacking': '',
  'in melee': ' in Melee',
  'when shooting': ' when Shooting',
  'when charging': ' when Charging',
};

function unitRule(parameters: SpellParameters): string {
  if (parameters.has(VERB)) parameters.match(VERB, /^gets$/);
  return parameters.rule('unitRule');
}

function weaponRule(parameters: SpellParameters): string {
  const verb = parameters.has(VERB) ? parameters.choice(VERB, { gets: '', loses: 'Loses ' }) : '';
  return verb + parameters.rule('weaponRule') + parameters.choice('attackType', SUFFIXES);
}

function hitModifier(parameters: SpellParameters): string {
  return `${rollModifier(parameters)} to hit${parameters.choice('attackType', SUFFIXES)}`;
}

function defenseModifier(parameters: SpellParameters): string {
  return `${rollModifier(parameters)} to defend`;
}

function moraleModifier(parameters: SpellParameters): string {
  return `${rollModifier(parameters)} to morale`;
}

function rollModifier(parameters: SpellParameters): string {
  return parameters.match('rollModifier', /^[-+]\d$/);
}

function rangeModifier(parameters: SpellParameters): string {
  return `${inches(parameters, 'rangeModifier')} range`;
}

function moveModifier(parameters: SpellParameters): string {
  return `${inches(parameters, 'advanceSpeed')}/${inches(parameters, 'rushSpeed')} move`;
}

function inches(parameters: SpellParameters, name: string): string {
  const amount = Number(parameters.match(name, /^([-+]?\d{1,3})"$/));
  return `${amount < 0 ? '' : '+'}${amount}"`;
}
