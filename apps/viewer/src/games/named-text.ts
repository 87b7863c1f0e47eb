/** The rules speak in ids, which may have spaces. This puts in its name wherever one stands as a word of its own. */
export function withNames(text: string, names: ReadonlyMap<string, string>): string {
  const ids = [...names.keys()]
    .sort((a, b) => b.length - a.length)
    .map((id) => id.replace(/[^\w ]/g, '\\$&'));
  // What follows "is" is never an id, so a fighter called `a` stays out of "is a wall".
  const pattern = new RegExp(`(?<=^| )(?<! is )(?:${ids.join('|')})(?=$|[\\s,;])`, 'g');
  return text.replace(pattern, (id) => names.get(id) ?? id);
}
