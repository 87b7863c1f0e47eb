import { nameKey } from '../rules/rule-name';
import { UnreadableSpell } from './spell-parameters';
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

const VERB = 'gets/loses/ignores';
/** No suffix limits a rule to a charge, so only the rules in `WHEN_CHARGING` can be. */
const CHARGING = ' when charging';
const SUFFIXES = {
  'when attacking': '',
  'in melee': ' in Melee',
  'when shooting': ' when Shooting',
  'when charging': CHARGING,
};
const WHEN_CHARGING: ReadonlyMap<string, string> = new Map([
  [nameKey('Precise'), 'Precision Charge'],
  [nameKey('AP(1)'), 'Piercing Assault'],
]);
/** By the inches for an advance, and those for a rush or a charge. */
const MOVE_RULES: ReadonlyMap<string, string> = new Map([
  ['1 2', 'Agile'],
  ['2 4', 'Fast'],
  ['-2 -4', 'Hobbled'],
  ['4 0', 'Rapid Advance'],
]);

function unitRule(parameters: SpellParameters): string {
  if (parameters.has(VERB)) parameters.match(VERB, /^gets$/);
  return parameters.rule('unitRule');
}

function weaponRule(parameters: SpellParameters): string {
  const isLost = parameters.has(VERB) && parameters.choice(VERB, { gets: false, loses: true });
  const rule = parameters.rule('weaponRule');
  if (isLost && nameKey(rule) !== nameKey('AP(1)')) {
    throw new UnreadableSpell(`it takes ${rule} away, which is not played`);
  }
  return inAttacks(isLost ? 'Blunted' : rule, parameters);
}

function hitModifier(parameters: SpellParameters): string {
  return inAttacks(rollModifier(parameters, 'Precise', 'Wild Aim'), parameters);
}

function defenseModifier(parameters: SpellParameters): string {
  return rollModifier(parameters, 'Braced', 'Exposed');
}

function moraleModifier(parameters: SpellParameters): string {
  return rollModifier(parameters, 'Courage', 'Dread');
}

function rollModifier(parameters: SpellParameters, bonus: string, penalty: string): string {
  return parameters.choice('rollModifier', { '+1': bonus, '-1': penalty });
}

function rangeModifier(parameters: SpellParameters): string {
  return parameters.choice('rangeModifier', { '+6"': 'Increased Shooting Range' });
}

function moveModifier(parameters: SpellParameters): string {
  const inches = (name: string): number => Number(parameters.match(name, /^([-+]?\d{1,3})"$/));
  const [advance, rush] = [inches('advanceSpeed'), inches('rushSpeed')];
  const rule = MOVE_RULES.get(`${advance} ${rush}`);
  if (rule) return rule;
  throw new UnreadableSpell(
    `it changes an advance by ${advance}" and a rush by ${rush}", which is not played`,
  );
}

function inAttacks(rule: string, parameters: SpellParameters): string {
  const suffix = parameters.choice('attackType', SUFFIXES);
  const limited = suffix === CHARGING ? WHEN_CHARGING.get(nameKey(rule)) : rule + suffix;
  if (limited) return limited;
  throw new UnreadableSpell(`it gives ${rule} only${CHARGING}, which is not played`);
}
