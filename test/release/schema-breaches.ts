type Json = ReturnType<typeof JSON.parse>;

/** A request must still take all that it took. A reply must still have all that it had. */
export type Direction = 'request' | 'reply';

const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
/** Whether another one of these is wider cannot be worked out, so each may only stay or go. */
const DEMANDS = ['pattern', 'format', 'multipleOf', 'uniqueItems', 'not', 'allOf', 'prefixItems'];
/** These say how an input is read. */
const READINGS = ['default', 'x-fallback'];

const show = JSON.stringify;
const valuesOf = (schema: Json): unknown[] | undefined => ('const' in schema ? [schema.const] : schema.enum);
const lacking = (wanted: unknown[] = [], had: unknown[] = []) => wanted.filter((one) => !had.includes(one));

/** Finds what a JSON Schema of today has lost or narrowed, however its unions and references were rearranged. */
export class SchemaComparison {
  constructor(
    /** The documents that references point into. */
    private readonly roots: { then: Json; now: Json },
    private readonly direction: Direction,
  ) {}

  breaches(then: Json, now: Json, path: string): string[] {
    const [olds, news] = [alternativesOf(then, this.roots.then), alternativesOf(now, this.roots.now)];
    const lost = olds.flatMap((old) => {
      const tag = old.properties?.type?.const;
      const at = olds.length > 1 && tag !== undefined ? `${path}(${tag})` : path;
      const heirs = news.filter(
        ({ properties }) => tag === undefined || (properties?.type?.const ?? tag) === tag,
      );
      let fewest = [`${at} is gone`];
      for (const [index, heir] of heirs.entries()) {
        const found = this.compare(old, heir, at);
        if (index === 0 || found.length < fewest.length) fewest = found;
        if (fewest.length === 0) break;
      }
      return fewest;
    });
    const types = olds.map(({ type }) => type);
    const strange = this.direction === 'reply' && !types.includes(undefined);
    const surprises = strange ? lacking([...new Set(news.map(({ type }) => type))], types) : [];
    return [...lost, ...surprises.map((type) => `${path} may now be ${type ?? 'anything'}`)];
  }

  private compare(then: Json, now: Json, path: string): string[] {
    const isWider = now.type === undefined || (then.type === 'integer' && now.type === 'number');
    if (then.type !== now.type && !isWider) {
      // Weighted, so that an alternative of the right type is always the nearer heir.
      return Array(1000).fill(`${path} was ${then.type ?? 'anything'}, and is ${now.type}`);
    }
    const inner = (keyword: string, suffix: string) =>
      now[keyword] === undefined || (then[keyword] === false && this.direction === 'reply')
        ? []
        : this.breaches(then[keyword] ?? true, now[keyword], path + suffix);
    return [
      ...limitBreaches(then, now).map((breach) => `${path} ${breach}`),
      ...this.fieldBreaches(then, now, path),
      ...(this.direction === 'reply' && then.items && !now.items ? [`${path}[] may now be anything`] : []),
      ...inner('items', '[]'),
      ...inner('propertyNames', '{name}'),
      ...inner('additionalProperties', '{other fields}'),
    ];
  }

  private fieldBreaches(then: Json, now: Json, path: string): string[] {
    const presence =
      this.direction === 'request'
        ? lacking(now.required, then.required).map((field) => `${path}.${field} is now required`)
        : lacking(then.required, now.required).map((field) => `${path}.${field} may now be absent`);
    const fields = Object.entries(then.properties ?? {}).flatMap(([field, schema]) =>
      Object.hasOwn(now.properties ?? {}, field)
        ? this.breaches(schema, now.properties[field], `${path}.${field}`)
        : [`${path}.${field} is gone`],
    );
    return [...fields, ...presence];
  }
}

function limitBreaches(then: Json, now: Json): string[] {
  const changed = (keyword: string) => `has the ${keyword} ${show(now[keyword])}, not ${show(then[keyword])}`;
  const differs = (keyword: string) => show(now[keyword]) !== show(then[keyword]);
  const [had, has] = [valuesOf(then), valuesOf(now)];
  return [
    ...(has && !had ? [`is now limited to ${show(has)}`] : []),
    ...lacking(had, has ?? had).map((value) => `lost the value ${show(value)}`),
    ...lacking(then['x-aliases'], now['x-aliases']).map((alias) => `lost the name ${alias}`),
    ...FLOORS.filter((bound) => now[bound] > (then[bound] ?? -Infinity)).map(changed),
    ...CEILINGS.filter((bound) => now[bound] < (then[bound] ?? Infinity)).map(changed),
    ...DEMANDS.filter((keyword) => now[keyword] !== undefined && differs(keyword)).map(changed),
    ...READINGS.filter((keyword) => keyword in then && differs(keyword)).map(changed),
  ];
}

function alternativesOf(schema: Json, root: Json): Json[] {
  if (typeof schema === 'boolean') return schema ? [{}] : [];
  if (schema.allOf?.length === 1) {
    return alternativesOf({ ...schema, allOf: undefined, ...schema.allOf[0] }, root);
  }
  const { $ref, anyOf, oneOf, ...own } = schema;
  const target = $ref?.split('/').reduce((part: Json, key: string) => (key === '#' ? root : part[key]), root);
  const types = Array.isArray(own.type) ? own.type.map((type: string) => ({ type })) : undefined;
  const inner = target ? [target] : (anyOf ?? oneOf ?? types);
  if (!inner) return [schema];
  if (types) delete own.type;
  return inner.flatMap((one: Json) => alternativesOf(one, root).map((found) => ({ ...own, ...found })));
}
