/**
 * Makes `instanceof` hold for instances from any copy of Skald. A ruleset often brings a copy of its own, whose
 * classes are not the server's. Subclasses keep the usual meaning.
 */
export function shareAcrossCopies(type: abstract new (...given: never) => object, name: string): void {
  const brand = Symbol.for(`skald.${name}`);
  Object.defineProperty(type.prototype, brand, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: unknown, value: unknown): boolean {
      return this === type
        ? typeof value === 'object' && value !== null && (value as Record<symbol, unknown>)[brand] === true
        : Function.prototype[Symbol.hasInstance].call(this, value);
    },
  });
}
