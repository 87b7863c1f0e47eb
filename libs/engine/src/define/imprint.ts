import { firstDifference } from '../log/first-difference';
import type { Path } from '../rules';

const LIST = Symbol('list');
const FIELDS = Symbol('fields');
const END = Symbol('end');
const MISMATCH = -1;
/** Growing a list costs more than filling it. */
const USUAL_LENGTH = 64;

/**
 * What a JSON value held at one moment, as a flat list of its keys and values. Taking one and comparing with it are
 * each several times quicker than `JSON.stringify`, and a command does both around every event.
 */
export class Imprint {
  private readonly marks = new Array<unknown>(USUAL_LENGTH);

  constructor(value: object) {
    this.retake(value);
  }

  retake(value: object): void {
    // What is left of a longer one lies past the last END, where nothing reads it.
    write(value, this.marks, 0);
  }

  /** Where `value` first differs from what was taken. A field that is `undefined` counts as absent. */
  changeIn(value: object): Path | undefined {
    if (match(value, this.marks, 0) !== MISMATCH) return undefined;
    return firstDifference(JSON.parse(JSON.stringify(value)), read(this.marks.values()))?.path ?? [];
  }
}

/** Like `match`, it returns the place after the value's last mark. */
function write(value: object, marks: unknown[], start: number): number {
  let at = start;
  if (Array.isArray(value)) {
    marks[at++] = LIST;
    for (let index = 0; index < value.length; index++) {
      const item: unknown = value[index];
      if (typeof item === 'object' && item !== null) at = write(item, marks, at);
      else marks[at++] = item;
    }
  } else {
    marks[at++] = FIELDS;
    for (const key in value) {
      const field: unknown = value[key as keyof object];
      if (field === undefined) continue;
      marks[at++] = key;
      if (typeof field === 'object' && field !== null) at = write(field, marks, at);
      else marks[at++] = field;
    }
  }
  marks[at] = END;
  return at + 1;
}

function match(value: object, marks: readonly unknown[], start: number): number {
  let at = start;
  if (Array.isArray(value)) {
    if (marks[at++] !== LIST) return MISMATCH;
    for (let index = 0; index < value.length && at !== MISMATCH; index++) {
      at = matchInner(value[index], marks, at);
    }
  } else {
    if (marks[at++] !== FIELDS) return MISMATCH;
    for (const key in value) {
      const field: unknown = value[key as keyof object];
      if (field === undefined) continue;
      at = marks[at] === key ? matchInner(field, marks, at + 1) : MISMATCH;
      if (at === MISMATCH) break;
    }
  }
  return at !== MISMATCH && marks[at] === END ? at + 1 : MISMATCH;
}

function matchInner(value: unknown, marks: readonly unknown[], at: number): number {
  if (typeof value === 'object' && value !== null) return match(value, marks, at);
  return Object.is(value, marks[at]) || value === marks[at] ? at + 1 : MISMATCH;
}

/** The next value that the marks tell of, or END. */
function read(marks: Iterator<unknown, undefined>): unknown {
  const { value: mark } = marks.next();
  if (mark !== LIST && mark !== FIELDS) return mark;
  const inner: unknown[] = [];
  for (let next = read(marks); next !== END; next = read(marks)) {
    inner.push(mark === LIST ? next : [next, read(marks)]);
  }
  return mark === LIST ? inner : Object.fromEntries(inner as [string, unknown][]);
}
