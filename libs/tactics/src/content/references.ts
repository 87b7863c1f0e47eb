import { compareText } from '@skald/engine/rules';
import type { ContentPlace, ContentReport, Path } from '@skald/engine/rules';

const LEFT_OUT = 'it is left out';

type Noun =
  | 'ability'
  | 'class'
  | 'currency'
  | 'damage type'
  | 'item'
  | 'loot table'
  | 'monster'
  | 'resource'
  | 'status'
  | 'tag'
  | 'tier'
  | 'trait'
  | 'zone';

/** Every id that content defines, by what it is the id of. */
export type KnownIds = Readonly<Record<Noun, ReadonlySet<string>>> & {
  readonly aliases: ReadonlyMap<string, string>;
  /** The abilities whose `target` is `self`. */
  readonly selfAimed: ReadonlySet<string>;
};

/** Checks the references made at one place in the content. */
export class References {
  constructor(
    readonly known: KnownIds,
    private readonly report: ContentReport,
    private readonly place: ContentPlace,
  ) {}

  at(...path: Path): References {
    return new References(this.known, this.report, { ...this.place, path: [...this.place.path, ...path] });
  }

  warn(message: string): void {
    this.report.warn(this.place, message);
  }

  error(message: string): void {
    this.report.error(this.place, message);
  }

  /** Whether `id` is defined. Warns if it is not. */
  defines(noun: Noun, id: string, consequence = LEFT_OUT): boolean {
    const known = this.known[noun];
    if (!known.has(id)) this.report.warnUndefined(this.place, { noun, id, known, consequence });
    return known.has(id);
  }

  optional(noun: Noun, id: string | undefined, consequence = LEFT_OUT): string | undefined {
    return id !== undefined && this.defines(noun, id, consequence) ? id : undefined;
  }

  /** Those of `ids` that are defined, each once. */
  list(noun: Noun, ids: readonly string[]): string[] {
    return [...new Set(ids.filter((id, i) => this.at(i).defines(noun, id)))];
  }

  damageType(id: string): string {
    const type = this.known.aliases.get(id) ?? id;
    this.defines('damage type', type, 'it stands as a type of its own');
    return type;
  }

  optionalDamageType(id: string | undefined): string | undefined {
    return id === undefined ? undefined : this.damageType(id);
  }

  resistances(written: Readonly<Record<string, number>>): Record<string, number> {
    const resolved = new Map<string, number>();
    for (const [id, percent] of Object.entries(written).sort(([a], [b]) => compareText(a, b))) {
      const type = this.at(id).damageType(id);
      const other = resolved.get(type) ?? percent;
      if (other !== percent) this.at(id).error(`means ${type}, which is given as ${other} already`);
      resolved.set(type, percent);
    }
    return Object.fromEntries(resolved);
  }
}

/** The entry without its `undefined` fields, which are not JSON. */
export function withoutUndefined<Entry extends object>(entry: Entry): Entry {
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined)) as Entry;
}
