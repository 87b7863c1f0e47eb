/** Numbers those that share a name, passing over any number that would give another's name. */
export function numberNamesakes<Named extends { readonly name: string }>(all: readonly Named[]): Named[] {
  const counts = new Map<string, number>();
  for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1);
  const latest = new Map<string, number>();
  return all.map((one) => {
    if (counts.get(one.name) === 1) return one;
    let number = (latest.get(one.name) ?? 0) + 1;
    while (counts.get(`${one.name} ${number}`) === 1) number++;
    latest.set(one.name, number);
    return { ...one, name: `${one.name} ${number}` };
  });
}
