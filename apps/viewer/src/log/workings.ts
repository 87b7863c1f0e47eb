import { signed, spelledOut } from '../shell/wording';

export interface Throw {
  readonly label: string;
  readonly faces: readonly number[];
  /** The least face that succeeds, where the dice are a test. */
  readonly needed?: number;
  /** The greatest face that succeeds, for a roll of chance. */
  readonly atMost?: number;
  /** The places in `faces` of dice that do not count, and of those that added another. */
  readonly dropped?: readonly number[];
  readonly exploded?: readonly number[];
}

export interface Workings {
  readonly throws: Throw[];
  readonly terms: { readonly label: string; readonly value: string }[];
}

type Fields = Readonly<Record<string, unknown>>;

const TERMS = [
  'attacks',
  'quality',
  'defense',
  'morale',
  'bonus',
  'needed',
  'cover',
  'base',
  'multiplier',
].concat(['resistance', 'reduction', 'absorbed', 'amount', 'shield', 'hits', 'blocked', 'wounds', 'taken']);

/** The dice and modifiers in an event's data. Both rulesets use the same words for them, at any depth. */
export function workingsOf(data: object): Workings {
  const fields = data as Fields;
  const terms = TERMS.flatMap((name) => {
    const value = fields[name];
    return typeof value === 'number' ? [{ label: spelledOut(name), value: termOf(name, value) }] : [];
  });
  const modifiers = [fields.modifiers, fields.edges, fields.extraDamage, fields.factors]
    .flatMap(objectsIn)
    .map((modifier) => ({
      label: spelledOut(textOf(modifier.sourceId ?? modifier.source) ?? 'modifier'),
      value: effectOf(modifier),
    }));
  const rules = [...new Set(objectsIn(fields.rules).flatMap(({ rule }) => textOf(rule) ?? []))];
  return {
    throws: throwsIn(fields),
    terms: [
      ...terms,
      ...modifiers,
      ...(typeof fields.saved === 'boolean'
        ? [{ label: 'Save', value: fields.saved ? 'made' : 'failed' }]
        : []),
      ...(rules.length > 0 ? [{ label: 'Rules', value: rules.join(', ') }] : []),
    ],
  };
}

function effectOf({ multiplier, value }: Fields): string {
  if (typeof multiplier === 'number') return `×${multiplier}`;
  if (typeof value !== 'string') return signed(Number(value));
  return value.endsWith('advantage') ? value : `+${value}`;
}

function termOf(name: string, value: number): string {
  if (name === 'bonus') return signed(value);
  if (name === 'multiplier') return `×${value}`;
  return name === 'resistance' ? `${value}%` : String(value);
}

function throwsIn(fields: Fields): Throw[] {
  const { roll, rolls, rerolled, initiativeRoll, needed, bonus, ap, sides, edge, atMost } = fields;
  const label =
    textOf(fields.notation ?? fields.rule ?? fields.id ?? fields.teamId) ??
    (typeof ap === 'number' ? `AP ${ap}` : typeof sides === 'number' ? `d${sides}` : 'Roll');
  // With a bonus, it is the sum that has to reach `needed`, and not the face.
  const test = typeof needed === 'number' && bonus === undefined ? { needed } : {};
  const faces = numbersIn(rolls ?? roll);
  // Of a pair of d20, `roll` is the one that counts.
  const dropped = typeof edge === 'string' ? [faces[0] === roll ? 1 : 0] : numbersIn(fields.dropped);
  const exploded = numbersIn(fields.exploded);
  const own: Throw[] = [
    {
      label: typeof edge === 'string' ? spelledOut(edge) : label,
      faces,
      ...test,
      ...(typeof atMost === 'number' && { atMost }),
      ...(dropped.length > 0 && { dropped }),
      ...(exploded.length > 0 && { exploded }),
    },
    { label: 'Rerolled', faces: numbersIn(rerolled) },
    { label: 'Initiative', faces: numbersIn(initiativeRoll) },
  ];
  const nested = Object.values(fields).flatMap(objectsIn).flatMap(throwsIn);
  return [...own.filter(({ faces }) => faces.length > 0), ...nested];
}

function numbersIn(value: unknown): number[] {
  return [value].flat().filter((item) => typeof item === 'number');
}

function objectsIn(value: unknown): Fields[] {
  return [value].flat().filter((item): item is Fields => typeof item === 'object' && item !== null);
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
