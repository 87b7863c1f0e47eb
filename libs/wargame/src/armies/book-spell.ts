import { checkShape, summariseProblems } from '@skald/engine/rules';
import type { z } from 'zod';
import { spellSchema } from '../spells/spell';
import type { Spell } from '../spells/spell';
import { generatedSpellSchema } from './army-book-file';
import type { BookSpell, SpellTemplate } from './army-book-file';
import { show, SpellParameters, UnreadableSpell } from './spell-parameters';
import { GIFT_TEMPLATES, HITS_TEMPLATE, TARGETS_TEMPLATE, UNPLAYED_TEMPLATES } from './spell-templates';

interface Targeting {
  readonly range: number;
  readonly targets: number;
  readonly isAtEnemy: boolean;
  readonly isAtModel: boolean;
}

type SpellEffect = Pick<
  Spell,
  'hits' | 'rules' | 'rollsFaces' | 'picksModel' | 'grants' | 'hinders' | 'marks'
>;

const TARGET_COUNTS = {
  one: 1,
  'up to two': 2,
  'up to three': 3,
  'up to four': 4,
  'up to five': 5,
  'up to six': 6,
};

/** Reads a spell from its `generation`. Whatever is not understood in full throws `UnreadableSpell`. */
export function readBookSpell(written: BookSpell, id: string): Spell {
  if (!written.generation) throw new UnreadableSpell('the book gives it only as text');
  const { threshold: cost, generation, effect: printed } = checked(generatedSpellSchema, written);
  const targeting = targetingOf(generation.assignment);
  const parameters = new SpellParameters(generation.effect);
  const effect =
    generation.effect.id === HITS_TEMPLATE
      ? hitsEffectOf(parameters, targeting, cost)
      : giftEffectOf(generation.effect.id, parameters, targeting);
  parameters.expectNoneLeft();

  const { range, targets } = targeting;
  const spell = checked(spellSchema, {
    id,
    name: written.name,
    range,
    cost,
    ...(targets > 1 && { targets }),
    ...effect,
  });
  expectAgreement(spell, printed ?? '');
  return spell;
}

function targetingOf(template: SpellTemplate): Targeting {
  if (template.id !== TARGETS_TEMPLATE) {
    throw new UnreadableSpell(`it picks its targets in an unknown way, ${show(template.id)}`);
  }
  const parameters = new SpellParameters(template);
  const targeting = {
    range: Number(parameters.match('inRange', /^within (\d{1,9})"$/)),
    targets: parameters.choice('numberText', TARGET_COUNTS),
    isAtEnemy: parameters.choice('friendly-enemy', { friendly: false, enemy: true }),
    isAtModel: parameters.choice('target', { unit: false, model: true }),
  };
  // Every spell needs that, whether it says so or not.
  if (parameters.has('inLoS')) parameters.match('inLoS', /^in line of sight$/);
  parameters.expectNoneLeft();
  return targeting;
}

function hitsEffectOf(
  parameters: SpellParameters,
  { isAtEnemy, isAtModel }: Targeting,
  cost: number,
): SpellEffect {
  if (!isAtEnemy) throw new UnreadableSpell('it hits friends, which is not played');
  parameters.match('hits-wounds', /^hits$/);
  // The book gives the hits for each token of the cost.
  const hits = cost * Number(parameters.match('numberDigit', /^\d{1,9}$/));
  const rules = ['weaponRule1', 'weaponRule2']
    .filter((name) => parameters.has(name))
    .map((name) => parameters.rule(name));
  const rollsFaces = parameters.has('spellHitRoll') && parameters.match('spellHitRoll', /^roll\b/) !== '';
  return {
    hits,
    ...(rules.length > 0 && { rules }),
    ...(rollsFaces && { rollsFaces }),
    ...(isAtModel && { picksModel: true }),
  };
}

function giftEffectOf(
  templateId: string,
  parameters: SpellParameters,
  { isAtEnemy, isAtModel }: Targeting,
): SpellEffect {
  const template = GIFT_TEMPLATES.get(templateId);
  if (!template) {
    const deed = UNPLAYED_TEMPLATES.get(templateId);
    throw new UnreadableSpell(
      deed ? `it ${deed}, which is not played` : `its effect is of an unknown kind, ${show(templateId)}`,
    );
  }
  if (isAtModel) throw new UnreadableSpell('it gives a rule to one model, which is not played');
  if (template.isMark && !isAtEnemy) throw new UnreadableSpell('it marks friends, which is not played');
  parameters.match('effectDuration', /^once \(next time\b/);
  const rule = template.ruleOf(parameters);
  if (template.isMark) return { marks: rule };
  return isAtEnemy ? { hinders: rule } : { grants: rule };
}

/** An author can edit the text and leave `generation` as it was, and players go by the text. */
function expectAgreement({ range, hits, rollsFaces }: Spell, printed: string): void {
  const differs = (pattern: RegExp, value: number | undefined): boolean =>
    Number(pattern.exec(printed)?.[1] ?? value ?? 0) !== (value ?? 0);
  const disagree = (about: string): Error =>
    new UnreadableSpell(`its text and its generation disagree about ${about}`);
  if (differs(/\bwithin (\d+)["”]/, range)) throw disagree('the range');
  if (differs(/\btakes? (\d+) hits?\b/, hits)) throw disagree('the number of hits');
  if (!rollsFaces && /\broll as many dice\b/i.test(printed)) throw disagree('whether its hits roll dice');
}

function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = checkShape(schema, input);
  if (!result.ok) throw new UnreadableSpell(`its ${summariseProblems(result.problems)}`);
  return result.value;
}
