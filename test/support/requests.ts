import { CommittedDice, pick, Seed } from '@skald/engine';

type Schema = ReturnType<typeof JSON.parse>;

const ODD_VALUES = [
  null,
  true,
  -1,
  0,
  0.5,
  2 ** 53,
  1e308,
  '',
  ' ',
  'constructor',
  '__proto__',
  "'; --",
  '\u001b[2J',
  '💥',
  'x'.repeat(5000),
  [],
  [[]],
  [null],
  {},
  { type: {} },
];

/** Makes values that fit a JSON Schema, most of the time, with names that the server knows where it has any. */
export class RequestMaker {
  private readonly dice: CommittedDice;
  /** One value in this many is odd. */
  private oddness = Infinity;

  constructor(
    seed: string,
    private readonly components: Record<string, Schema>,
    /** Real values, by the name of the field that takes them. */
    readonly known: Record<string, unknown[]>,
  ) {
    this.dice = new CommittedDice(Seed.fromText(seed), 'bot', 0, '');
  }

  oneIn(chances: number): boolean {
    return chances !== Infinity && this.dice.roll(chances) === 1;
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return pick(this.dice, choices);
  }

  /** Call before each request, so that some are wholly valid and some far from it. */
  next(): void {
    this.oddness = this.pick([Infinity, Infinity, 30, 5]);
  }

  /** A copy of a good value, with parts of it made odd. */
  spoil(value: unknown): unknown {
    if (this.oneIn(this.oddness * 3)) return this.pick(ODD_VALUES);
    if (Array.isArray(value)) return value.map((item) => this.spoil(item));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, this.spoil(field)]));
  }

  make(schema: Schema, name = '', depth = 0): unknown {
    if (this.oneIn(this.oddness) || depth > 12) return this.pick(ODD_VALUES);
    if (schema.$ref) return this.make(this.components[schema.$ref.split('/').pop()], name, depth);
    const options = schema.anyOf ?? schema.oneOf ?? schema.allOf;
    if (options) return this.make(this.pick(options), name, depth);
    if ('const' in schema) return schema.const;
    if (schema.enum) return this.pick(schema.enum);
    if (Object.hasOwn(this.known, name)) return this.pick(this.known[name]);

    const { minimum = 0, maximum = 1000, minItems = 0, properties = {}, required = [] } = schema;
    switch (schema.type) {
      case 'boolean':
        return this.oneIn(2);
      case 'integer':
      case 'number':
        return this.oneIn(8)
          ? this.pick([minimum, maximum])
          : Math.min(maximum, Math.max(minimum, 0) + this.dice.roll(8) - 1);
      case 'array':
        return Array.from({ length: minItems + this.dice.roll(2) - 1 }, () =>
          this.make(schema.items ?? {}, name, depth + 1),
        );
      case 'object': {
        const fields = Object.keys(properties).filter((field) => required.includes(field) || this.oneIn(3));
        return Object.fromEntries(
          fields.map((field) => [field, this.make(properties[field], field, depth + 1)]),
        );
      }
      default:
        return `text-${this.dice.roll(1000)}`;
    }
  }
}
