/**
 * Tells namesakes apart. The first keeps its name and the later ones are numbered, as in "Goblin" and "Goblin 2", so
 * one who joins the end of the list renames nobody. A number that would give another's own name is passed over.
 */
export function numberNamesakes<Named extends { readonly name: string }>(all: readonly Named[]): Named[] {
  const given = new Set(all.map(({ name }) => name));
  const latest = new Map<string, number>();
  return all.map((one) => {
    let number = (latest.get(one.name) ?? 0) + 1;
    while (number > 1 && given.has(`${one.name} ${number}`)) number++;
    latest.set(one.name, number);
    return number === 1 ? one : { ...one, name: `${one.name} ${number}` };
  });
}

/** The names that `numberNamesakes` gives, by id. */
export function namesById(all: readonly Readonly<{ id: string; name: string }>[]): Map<string, string> {
  return new Map(numberNamesakes(all).map(({ id, name }) => [id, name]));
}

/** `fire-bolt`, `health_potion` and `combosCompleted` as people write them. */
export function spelledOut(id: string): string {
  const words = id.replace(/[-_]/g, ' ').replace(/(?<=[a-z])[A-Z]/g, (first) => ` ${first.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}
