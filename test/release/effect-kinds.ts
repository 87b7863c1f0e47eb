import type { PinnedContent, Ruleset } from '@skald/engine';
import { loadShipped } from '@skald/engine/testing';
import { TacticsContent } from '@skald/tactics';
import { SWITCHES } from '@skald/tactics/switches';
import { z } from 'zod';
import { SWITCHES as CORE_SWITCHES } from '../../libs/wargame/src/rules/core';
import { EFFECT_FORMS } from '../../libs/wargame/src/rules/effect-forms';

/** One thing that content can do, and how to take it out. */
export interface EffectKind {
  /** The kind of content that holds it, or `switches` for one of a version of `tactics`. */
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

/** Each form of dice that the corpus rolls, and what is left without it. */
export const DICE_FORMS = {
  '3d4kh2': '3d4',
  '3d4kl2': '3d4',
  '4d3dh1': '4d3',
  '4d3dl1': '4d3',
  '2d2!': '2d2',
  '1d3*2': '1d3',
  '1d6-1d2+1': '1d6+1',
};

function tacticsKinds({ contentFormat: { kinds }, rulesVersion }: Ruleset): EffectKind[] {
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
    ...Object.entries(SWITCHES[rulesVersion]).flatMap(([name, isOn]) =>
      isOn ? { in: 'switches', where: { [name]: true }, undo: { [name]: false } } : [],
    ),
    ...Object.entries(DICE_FORMS).map(([dice, plain]) => ({
      in: 'abilities',
      where: { dice },
      undo: { dice: plain },
    })),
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

/** Each switch as `opr-3.5` has it. It is undone by the default, or by another value where that is the same. */
function coreKinds(ruleset: Ruleset): EffectKind[] {
  const { core }: Json = loadShipped(ruleset, {}, 'opr-3.5').content!.document.definitions;
  return [...CORE_SWITCHES].map(([id, { schema }]) => {
    const { value } = core.find((setting: Json) => setting.id === id);
    const usual = schema.parse(undefined);
    const another = typeof value === 'number' ? 1 : value === 'dealt' ? 'taken' : !value;
    return { in: 'core', where: { id, value }, undo: { value: value === usual ? another : usual } };
  });
}

export const EFFECT_KINDS: Partial<Record<string, (ruleset: Ruleset) => EffectKind[]>> = {
  tactics: tacticsKinds,
  wargame: (ruleset) => [
    ...EFFECT_FORMS.flatMap(({ step, kind, affects }) =>
      affects.map((subject) => ({ in: 'rules', where: { step, kind, affects: subject } })),
    ),
    ...coreKinds(ruleset),
  ],
};

/** The content with one kind of effect taken out, or undefined when it has none. */
export function without(ruleset: Ruleset, content: PinnedContent, kind: EffectKind) {
  const { definitions }: Json = content;
  if (kind.in === 'switches') {
    const switches = { ...SWITCHES[ruleset.rulesVersion], ...kind.undo };
    return { ...content, compiled: new TacticsContent(definitions, switches) };
  }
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
