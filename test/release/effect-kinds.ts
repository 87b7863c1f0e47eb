import type { PinnedContent, Ruleset } from '@skald/engine';
import { z } from 'zod';
import { EFFECT_FORMS } from '../../libs/wargame/src/rules/effect-forms';

/** One thing that content can do, and how to take it out. */
export interface EffectKind {
  /** The kind of content that holds it. */
  in: string;
  /** It is each object with these fields. `*` stands for any value. */
  where: Record<string, unknown>;
  /** The fields to change, where null removes one. Without this, the object is dropped from its list. */
  undo?: Record<string, unknown>;
}

type Json = ReturnType<typeof JSON.parse>;

/** Every value that a schema allows in fields of this name. */
function choicesOf(schema: Json, field: string): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const own = schema.properties?.[field];
  const inner = Object.values(schema).flatMap((part) => choicesOf(part, field));
  return [...new Set<string>([...(own?.enum ?? [own?.const ?? []].flat()), ...inner])];
}

function tacticsKinds({ contentFormat: { kinds } }: Ruleset): EffectKind[] {
  const each = (kind: string, field: string, undo?: (choice: string) => unknown) =>
    choicesOf(z.toJSONSchema(kinds[kind].entry), field).map((choice) => ({
      in: kind,
      where: { [field]: choice },
      ...(undo && { undo: { [field]: undo(choice) } }),
    }));
  const other = (a: string, b: string) => (choice: string) => (choice === a ? b : a);
  const idleStatus = {
    damagePerTurn: null,
    healingPerTurn: null,
    stats: { attack: 0, defense: 0, might: 0, finesse: 0, speed: 0 },
    resistances: {},
    speedMultiplier: 1,
    damageDealtMultiplier: 1,
    damageTakenMultiplier: 1,
    preventsActions: false,
    preventsMovement: false,
    untargetable: false,
    endsOnAttack: false,
    endsOnSave: null,
    endsOnDamage: null,
    endsWithSource: null,
  };
  /** Optional fields, each of which turns something on. */
  const optional = (kind: string, fields: string) =>
    fields.split(' ').map((field) => ({ in: kind, where: { [field]: '*' }, undo: { [field]: null } }));
  return [
    ...each('abilities', 'type'),
    ...optional('abilities', 'save drain collisionDice uses recharge free'),
    ...optional('abilities', 'healthAtMost healthAtLeast hasStatus lacksStatus tag flanked'),
    ...optional('abilities', 'within movedAtLeast melee critical roundAtLeast'),
    { in: 'abilities', where: { onSuccess: 'half' }, undo: { onSuccess: 'none' } },
    ...each('classes', 'when'),
    ...each('classes', 'per', other('battle', 'turn')),
    { in: 'classes', where: { reaction: true }, undo: { reaction: false } },
    ...optional('classes', 'toHit toBeHit advantage disadvantage extraDamage damageMultiplier'),
    ...optional('classes', 'aura statusImmunities grantsAbilityIds'),
    ...['items', 'monsters', 'statuses', 'traits'].flatMap((kind) => optional(kind, 'triggers')),
    ...optional('monsters', 'attacks'),
    { in: 'monsters', where: { baseHealth: '*', toHit: '*' }, undo: { toHit: null } },
    ...each('abilities', 'shape', other('Circle', 'Square')),
    ...each('combos', 'effectType'),
    ...each('traits', 'effect', () => 'None').filter(({ where }) => where.effect !== 'None'),
    ...each('zones', 'effectType', other('Terrain', 'Mixed')),
    ...each('zones', 'terrainModifier', () => null),
    ...each('zones', 'shape', other('Circle', 'Square')),
    ...each('statuses', 'stacking', other('refresh', 'block')),
    ...Object.entries(idleStatus).map(([field, idle]) => ({
      in: 'statuses',
      where: { [field]: '*' },
      undo: { [field]: idle },
    })),
  ];
}

export const EFFECT_KINDS: Record<string, (ruleset: Ruleset) => EffectKind[]> = {
  tactics: tacticsKinds,
  wargame: () =>
    EFFECT_FORMS.flatMap(({ step, kind, affects }) =>
      affects.map((subject) => ({ in: 'rules', where: { step, kind, affects: subject } })),
    ),
};

/** The content with one kind of effect taken out, or undefined when it has none. */
export function without(ruleset: Ruleset, content: PinnedContent, kind: EffectKind) {
  const { definitions } = content;
  const isIt = (value: Json) =>
    typeof value === 'object' &&
    Object.entries(kind.where).every(([field, wanted]) =>
      wanted === '*' ? field in value : value[field] === wanted,
    );
  const strip = (value: Json): Json => {
    if (Array.isArray(value)) return value.filter((item) => kind.undo || !isIt(item)).map(strip);
    if (typeof value !== 'object') return value;
    const fields = Object.entries({ ...value, ...(isIt(value) && kind.undo) });
    return Object.fromEntries(
      fields.flatMap(([name, field]) => (field === null ? [] : [[name, strip(field)]])),
    );
  };
  const entries = strip(definitions[kind.in]);
  if (JSON.stringify(entries) === JSON.stringify(definitions[kind.in])) return undefined;
  return { ...content, compiled: ruleset.contentFormat.compile({ ...definitions, [kind.in]: entries }) };
}
