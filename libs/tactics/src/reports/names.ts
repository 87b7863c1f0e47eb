import { namesById } from '@skald/engine/rules';
import type { TacticsState } from '../battle/state';
import { UNTOLD_KIND } from '../monsters/summoning';

type Named = Readonly<{ id: string; name: string }>;

/** What each combatant is called wherever people read of it, by id. One that a view has never seen is left out. */
export function combatantNames({
  combatants,
  fog,
}: Readonly<{ combatants: readonly Named[] }> & Pick<TacticsState, 'fog'>): Map<string, string> {
  if (!fog) return namesById(combatants);
  const remembered = fog.unseen.flatMap(({ id, lastSeen }) => (lastSeen ? { id, name: lastSeen.name } : []));
  return namesInFog([...combatants, ...remembered]);
}

/**
 * A count of namesakes would tell of those who have not been seen, and a count of those seen would differ from view to
 * view. So the number is the one that ends the id, which every view has. Those who are still alike get the whole id.
 */
function namesInFog(known: readonly Named[]): Map<string, string> {
  const isShared = sharedIn(known);
  const numbered = known.map(({ id, name }) => {
    const [, stem = '', number = '1'] = /^(.+)-(\d+)$/.exec(id) ?? [];
    // These have their numbers from the start, so that the sight of a namesake does not rename them.
    const isOfKind = stem === UNTOLD_KIND || name.toLowerCase().replaceAll(' ', '-').endsWith(stem);
    return { id, name: number !== '1' && (isOfKind || isShared(name)) ? `${name} ${number}` : name };
  });
  const isStillShared = sharedIn(numbered);
  return new Map(numbered.map(({ id, name }) => [id, isStillShared(name) ? `${name} (${id})` : name]));
}

function sharedIn(all: readonly Named[]): (name: string) => boolean {
  const counts = new Map<string, number>();
  for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (name) => counts.get(name) !== 1;
}
