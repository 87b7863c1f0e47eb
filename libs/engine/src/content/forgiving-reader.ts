import type { Node } from 'jsonc-parser';
import type { z } from 'zod';
import { formatPath, isStorable, shorten, suggestName } from '../rules';
import type { JsonSource, Path } from '../rules';
import type { Severity } from './content-problem';
import { isObject } from './is-object';

export type JsonSchema = z.core.JSONSchema.JSONSchema;
export type Note = (severity: Severity, line: number, path: Path, message: string) => void;

interface Member {
  readonly key: string;
  readonly node: Node;
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;
const MAX_DEPTH = 32;

/** The form in which field names and enum values are matched. */
function loosely(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

function membersOf(object: Node): Member[] {
  return (object.children ?? []).flatMap(({ children: [key, node] = [] }) =>
    key && node ? [{ key: String(key.value), node }] : [],
  );
}

/**
 * Turns JSON as people type it into the value that a schema describes: any letter case, padded strings, numbers in
 * quotes, null for an optional field. What it cannot read for certain it passes on unchanged, for the check to refuse.
 */
export class ForgivingReader {
  private readonly lines = new Map<string, number>();

  constructor(
    private readonly source: JsonSource,
    private readonly note: Note,
  ) {}

  /** The line of the value at `path`, or of the nearest value around it. */
  lineAt(path: Path): number {
    return this.lines.get(formatPath(path)) ?? (path.length > 0 ? this.lineAt(path.slice(0, -1)) : 1);
  }

  read(node: Node, schema: JsonSchema, path: Path, root = schema): unknown {
    this.lines.set(formatPath(path), this.source.lineOf(node));
    if (path.length > MAX_DEPTH) {
      this.note('error', this.lineAt(path), path, `is nested more than ${MAX_DEPTH} deep`);
      return undefined;
    }
    const shape = chooseShape(node, alternativesOf(schema, root));
    if (node.type === 'array') {
      return (node.children ?? []).map((item, i) =>
        this.read(item, asSchema(shape.items), [...path, i], root),
      );
    }
    if (node.type === 'object') return this.readObject(node, shape, path, root);
    if (node.type === 'string') return this.readText(String(node.value), shape, path);
    return node.type === 'number' && shape.type === 'string' ? this.source.textOf(node) : node.value;
  }

  private readObject(node: Node, shape: JsonSchema, path: Path, root: JsonSchema): object {
    const fields = new Map<string, unknown>();
    const seen = new Set<string>();
    for (const { key, node: value } of membersOf(node)) {
      const line = this.source.lineOf(value);
      // An object without fixed fields is a map, whose keys are ids.
      const name = shape.properties ? fieldNamed(key, shape) : key.trim().toLowerCase();
      if (name === undefined) {
        const hint = suggestOwners(key, shape, root) ?? suggestName(key, Object.keys(shape.properties ?? {}));
        this.note('warning', line, [...path, key], `is not a known field${hint}; it is ignored`);
      } else if (seen.has(name) || name === '__proto__') {
        this.note('error', line, [...path, name], seen.has(name) ? 'is given twice' : 'is not a valid id');
      } else {
        seen.add(name);
        const schema = asSchema(shape.properties ? shape.properties[name] : shape.additionalProperties);
        if (!isBlank(value) || shape.required?.includes(name)) {
          fields.set(name, this.read(value, schema, [...path, name], root));
        }
      }
    }
    return Object.fromEntries(fields);
  }

  private readText(written: string, shape: JsonSchema, path: Path): unknown {
    const text = written.trim().normalize('NFC');
    if (!isStorable(text)) {
      this.note('error', this.lineAt(path), path, 'holds a NUL or half of a surrogate pair');
    }
    if (isNumeric(shape)) return NUMBER.test(text) ? Number(text) : text;
    if (shape.type === 'boolean') return /^(true|false)$/i.test(text) ? /^t/i.test(text) : text;

    const choices = choicesOf(shape);
    // The closer match first, since a hyphen may be all that tells two choices apart: `X` and `-X`.
    const choice =
      choices.find((name) => name.toLowerCase() === text.toLowerCase()) ??
      choices.find((name) => loosely(name) === loosely(text));
    const fallback = shape['x-fallback'];
    if (choice !== undefined || typeof fallback !== 'string') return choice ?? text;
    const message = `"${shorten(text)}" is not known${suggestName(text, choices)}; it is read as ${fallback}`;
    this.note('warning', this.lineAt(path), path, message);
    return fallback;
  }
}

function asSchema(schema: unknown): JsonSchema {
  return isObject(schema) ? schema : {};
}

function isBlank({ type, value }: Node): boolean {
  return type === 'null' || (type === 'string' && String(value).trim() === '');
}

function isNumeric({ type }: JsonSchema): boolean {
  return type === 'number' || type === 'integer';
}

function choicesOf(shape: JsonSchema): string[] {
  return (shape.enum ?? [shape.const]).filter((choice) => typeof choice === 'string');
}

function fieldNamed(key: string, { properties = {} }: JsonSchema): string | undefined {
  if (Object.hasOwn(properties, key)) return key;
  const wanted = loosely(key);
  return Object.keys(properties).find((name) => {
    const aliases = (asSchema(properties[name])['x-aliases'] ?? []) as string[];
    return [name, ...aliases].some((spelling) => loosely(spelling) === wanted);
  });
}

/** For a field that was written one level too high. */
function suggestOwners(key: string, { properties = {} }: JsonSchema, root: JsonSchema): string | undefined {
  const owners = Object.keys(properties).filter((name) =>
    alternativesOf(asSchema(properties[name]), root).some((inner) => fieldNamed(key, inner) !== undefined),
  );
  return owners.length > 0
    ? ` (it belongs inside ${owners.map((name) => `"${name}"`).join(' or ')})`
    : undefined;
}

/** A schema with its references followed and its unions spread out. */
function alternativesOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const { $ref, anyOf, oneOf, allOf, ...own } = schema;
  const target = $ref === '#' ? root : root.$defs?.[$ref?.replace('#/$defs/', '') ?? ''];
  const inner = target ? [target] : (anyOf ?? oneOf ?? allOf);
  return inner ? inner.flatMap((option) => alternativesOf({ ...asSchema(option), ...own }, root)) : [schema];
}

/** The alternative that `node` was most likely meant as. */
function chooseShape(node: Node, shapes: JsonSchema[]): JsonSchema {
  if (shapes.length === 1) return shapes[0] ?? {};
  const fit = (shape: JsonSchema): number => {
    if (node.type === 'object') return shape.type === 'object' ? objectFit(node, shape) : -Infinity;
    if (node.type !== 'string') {
      return Number(shape.type === node.type || (node.type === 'number' && isNumeric(shape)));
    }
    const text = String(node.value).trim();
    if (isNumeric(shape)) return NUMBER.test(text) ? 2 : 0;
    const choices = choicesOf(shape);
    if (choices.length > 0) return choices.some((name) => loosely(name) === loosely(text)) ? 3 : 0;
    return Number(shape.type === 'string');
  };
  return shapes.reduce((best, shape) => (fit(shape) > fit(best) ? shape : best));
}

/** One point for each field that the shape knows; a tag such as `type` outweighs them all. */
function objectFit(node: Node, shape: JsonSchema): number {
  return membersOf(node).reduce((points, { key, node: value }) => {
    const name = fieldNamed(key, shape);
    if (name === undefined) return points;
    const choices = choicesOf(asSchema(shape.properties?.[name]));
    const isWrongTag =
      choices.length > 0 && !choices.some((tag) => loosely(tag) === loosely(String(value.value)));
    return points + (isWrongTag ? -1000 : 1);
  }, 0);
}
