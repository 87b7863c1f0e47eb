/**
 * `{ ...base, ...more }`, for paths that every command takes. In Node 20, a spread that more fields follow gives each
 * result a hidden class of its own. That takes about a microsecond, and slows every function that reads one.
 */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return Object.assign({}, base, more);
}
