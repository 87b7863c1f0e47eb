import { LIMITS } from '@skald/engine/rules';

/** `Ash Wardens` becomes `ash-wardens`, or if that is taken `ash-wardens-2`. A name with no letter or digit gets `fallback`. */
export function freeId(name: string, fallback: string, taken: ReadonlySet<string>): string {
  const words = name
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? [fallback];
  const stem = words.join('-').slice(0, LIMITS.idLength - 4);
  let id = stem;
  for (let copy = 2; taken.has(id); copy++) id = `${stem}-${copy}`;
  return id;
}
