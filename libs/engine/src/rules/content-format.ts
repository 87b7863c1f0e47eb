import { z } from 'zod';
import { parseDice } from './dice-notation';
import { LIMITS } from './limits';
import { Refusal } from './refusal';

/** A ruleset's content as plain JSON: a list of entries for each kind, sorted by id. */
export type Definitions = Readonly<Record<string, readonly object[]>>;

/** One kind of content, such as monsters. Its name is the key that holds it at the root of a file. */
export interface ContentKind<Entry> {
  /** The files that may hold it. */
  readonly files: readonly string[];
  readonly idField: string;
  /**
   * Gives the type, the check and the JSON Schema. Use `z.strictObject`, and no transform: the entry must read
   * back unchanged from what it parsed to. Battles pin entries for ever, so a field that is added after a release
   * is optional, or has a default that plays as before.
   */
  readonly entry: z.ZodType<Entry>;
  /** For the API's document, when `resolve` fills in fields that `entry` leaves optional. */
  readonly resolvedEntry?: z.ZodType<Entry>;
  /** Set when files write this kind as a map from id to one value, which goes into this field of the entry. */
  readonly mapValueField?: string;
  /** Fields that an entry which omits them takes from the entry that it replaces. */
  readonly inherited?: readonly string[];
}

/** A place in the content, which the loader turns into a file, a line and a path. */
export interface ContentPlace {
  readonly kind: string;
  readonly id: string | number;
  readonly path: readonly (string | number)[];
}

export interface ContentReport {
  /** Stops the load. */
  error(place: ContentPlace, message: string): void;
  warn(place: ContentPlace, message: string): void;
  /** Warns of a reference to an id that nothing defines, naming the nearest that something does. */
  warnUndefined(place: ContentPlace, reference: UndefinedReference): void;
}

export interface UndefinedReference {
  /** Such as "status". */
  readonly noun: string;
  readonly id: string;
  readonly known: Iterable<string>;
  /** Such as "it is left out". */
  readonly consequence: string;
}

export interface ContentFormat<Defined extends Definitions = Definitions, Content = unknown> {
  readonly version: number;
  readonly kinds: { readonly [Kind in keyof Defined]: ContentKind<Defined[Kind][number]> };
  /**
   * Checks entries against each other, reports what it finds, and returns definitions that are safe to play. The
   * result is what battles pin, so spellings that mean the same must come out the same. Resolving it again
   * changes nothing.
   */
  resolve(definitions: Defined, report: ContentReport): Defined;
  /** Builds what the rules read (maps by id, parsed dice), once for each content hash and rules version. */
  compile(definitions: Defined): Content;
  /** The id of an entry that has other names, given one of them. */
  idOf?(content: Content, kind: string, name: string): string | undefined;
  /** Whether an entry passes a filter that only the ruleset understands. Undefined when that kind has no such filter. */
  matches?(
    content: Content,
    kind: string,
    id: string,
    filter: { name: string; value: string },
  ): boolean | undefined;
}

/** The id of a content entry, or a reference to one. Ids are compared in lower case. */
export const contentIdSchema = z
  .string()
  .toLowerCase()
  .max(LIMITS.idLength)
  .regex(/^[A-Za-z0-9][\x20-\x7e]*$/, 'must start with a letter or digit, and be printable ASCII');

/** Dice notation, which comes out in its one standard spelling. */
export const diceNotationSchema = z
  .string()
  .superRefine((text, context) => {
    const parsed = parseDice(text);
    if (parsed instanceof Refusal) context.addIssue({ code: 'custom', message: parsed.detail });
  })
  .overwrite((text) => {
    const parsed = parseDice(text);
    return parsed instanceof Refusal ? text : parsed.notation;
  });

/** Lets files write a field under other names. Apply it last, after `optional` or `default`. */
export function alsoCalled<Schema extends z.ZodType>(field: Schema, ...names: string[]): Schema {
  return field.meta({ ...field.meta(), 'x-aliases': names });
}

/** Makes an unknown value of an enum a warning, and reads it as `fallback`. */
export function withFallback<Schema extends z.ZodType>(field: Schema, fallback: z.infer<Schema>): Schema {
  return field.meta({ ...field.meta(), 'x-fallback': fallback });
}
