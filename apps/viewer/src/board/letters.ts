import { initialsOf } from '../shell/wording';

/**
 * The letters on each piece, by id: its initials and its number, as in `Go2`. Of two kinds with the same initials, the
 * later takes other letters of its name.
 */
export function lettersOf(fighters: readonly Readonly<{ id: string; name: string }>[]): Map<string, string> {
  const ofKind = new Map<string, string>();
  const taken = new Set<string>();
  return new Map(
    fighters.map(({ id, name }) => {
      const [, kind = name, number = ''] = /^(.+) (\d+)$/.exec(name) ?? [];
      const letters = ofKind.get(kind) ?? freeLetters(kind, taken);
      ofKind.set(kind, letters);
      taken.add(letters);
      return [id, letters + number];
    }),
  );
}

function freeLetters(name: string, taken: ReadonlySet<string>): string {
  const initials = initialsOf(name);
  const [first = '', ...rest] = name.match(/\p{L}/gu) ?? [];
  const others = [...rest, ...Array.from('abcdefghijklmnopqrstuvwxyz')].map((next) => first + next);
  return [initials, ...others].find((letters) => !taken.has(letters)) ?? initials;
}
