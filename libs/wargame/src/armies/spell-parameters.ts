import { shorten } from '@skald/engine/rules';
import type { SpellTemplate } from './army-book-file';
import { ruleSchema } from './army-forge-file';
import { ruleText } from './army-forge-outfit';

/** A book's spell cannot be played as it is written. The message says why. */
export class UnreadableSpell extends Error {}

/** The parameters of one template. Each is taken once, so that one which nothing understood is noticed. */
export class SpellParameters {
  private readonly left = new Map<string, unknown>();

  constructor({ parameters }: SpellTemplate) {
    for (const { name, value } of parameters) {
      // Army Forge keeps a blank that its author left empty.
      if (value === undefined || value === null || value === '') continue;
      if (this.left.has(name)) throw new UnreadableSpell(`it has the parameter ${show(name)} twice`);
      this.left.set(name, value);
    }
  }

  has(name: string): boolean {
    return this.left.has(name);
  }

  /** What `meanings` gives for the parameter's text. */
  choice<Meaning>(name: string, meanings: Readonly<Record<string, Meaning>>): Meaning {
    return this.take(name, (value) => {
      const text = textOf(value);
      return Object.hasOwn(meanings, text) ? meanings[text] : undefined;
    });
  }

  /** The pattern's first group, or all that it matches. */
  match(name: string, pattern: RegExp): string {
    return this.take(name, (value) => {
      const found = pattern.exec(textOf(value));
      return found?.[1] ?? found?.[0];
    });
  }

  /** As lists write it. */
  rule(name: string): string {
    return this.take(name, (value) => {
      const { data } = ruleSchema.safeParse(value);
      return data?.name.trim() ? ruleText(data) : undefined;
    });
  }

  expectNoneLeft(): void {
    const [name] = this.left.keys();
    if (name !== undefined) throw new UnreadableSpell(`its parameter ${show(name)} is not known`);
  }

  private take<Meaning>(name: string, read: (value: unknown) => Meaning | undefined): Meaning {
    if (!this.left.has(name)) throw new UnreadableSpell(`it lacks the parameter "${name}"`);
    const value = this.left.get(name);
    const meaning = read(value);
    if (meaning === undefined) {
      throw new UnreadableSpell(`its "${name}" is ${show(value)}, which is not played`);
    }
    this.left.delete(name);
    return meaning;
  }
}

/** For quoting any value of a book in a cause. */
export function show(value: unknown): string {
  return typeof value === 'object' ? 'an object' : shorten(JSON.stringify(value), 60);
}

function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number'
    ? String(value).trim().toLowerCase().replace(/[“”″]/g, '"')
    : '';
}
