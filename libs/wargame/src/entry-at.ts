/** The entry at an index that the rules know to be in range. */
export function entryAt<Entry>(entries: ArrayLike<Entry>, index: number): Entry {
  const entry = entries[index];
  if (entry === undefined) throw new RangeError(`There is no entry ${index} among ${entries.length}`);
  return entry;
}
