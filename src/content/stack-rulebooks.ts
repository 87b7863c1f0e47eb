import { filesOf, listRulebooks } from '@skald/engine';
import type { InstalledGame, Layers } from '@skald/engine';
import { RULEBOOKS_FOLDER } from './rulebook-folder';
import type { RulebookLayer } from './rulebook-folder';

/** A rulebook's files, in the order in which they are laid over each other. */
export interface RulebookStack {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly layers: Layers;
  /** Whether the game ships it, and no folder takes its place. */
  readonly isShipped: boolean;
  /** Whether a user's folder has a part in it. */
  readonly isInFolder: boolean;
}

/**
 * A game's rulebooks: its own, and then those that the user's layers define. A layer lies over what its id stood for
 * until then, which for a new id is the default content, unless its manifest says otherwise. A rulebook that lies over
 * nothing known is left out, with an error in its manifest.
 */
export function stackRulebooks(
  { newest, rulebooks }: InstalledGame,
  defaultLayers: Layers,
  userLayers: readonly RulebookLayer[],
): RulebookStack[] {
  const ids = [...new Set([...rulebooks, ...userLayers].map(({ id }) => id))];
  const stacks = new Map<string, RulebookStack | undefined>();

  /** `above` has the rulebooks that wait for this one, since they lie over it. */
  const stackOf = (id: string, above: readonly string[]): RulebookStack | undefined => {
    if (!stacks.has(id)) stacks.set(id, stack(id, [...above, id]));
    return stacks.get(id);
  };

  const layersUnder = ({ id, manifest }: RulebookLayer, chain: readonly string[]): Layers | undefined => {
    const over = manifest?.over;
    if (over === undefined) return [];
    if (chain.includes(over)) {
      const circle = [id, ...chain.slice(chain.indexOf(over))].join(' over ');
      manifest?.note('error', ['over'], `goes round in a circle: ${circle}`);
    } else if (!ids.includes(over)) {
      const known = listRulebooks(newest.id, ids);
      manifest?.note('error', ['over'], `is "${over}", but there is no such rulebook${known}`);
    } else return stackOf(over, chain)?.layers;
    return undefined;
  };

  const stack = (id: string, chain: readonly string[]): RulebookStack | undefined => {
    const shipped = rulebooks.find((rulebook) => rulebook.id === id);
    const own = userLayers.filter((layer) => layer.id === id);
    const start = own.findLast(
      ({ manifest }) => manifest?.standalone === true || manifest?.over !== undefined,
    );
    const usual = shipped
      ? [filesOf(shipped.content, `${newest.id}/${RULEBOOKS_FOLDER}/${id}/`)]
      : defaultLayers;
    const under = start ? layersUnder(start, chain) : usual;
    if (!under) return undefined;
    const labels = [shipped, ...own.map(({ manifest }) => manifest)];
    return {
      id,
      name: labels.findLast((label) => label?.name !== undefined)?.name ?? id,
      description: labels.findLast((label) => label?.description !== undefined)?.description ?? '',
      layers: [...under, ...own.slice(start ? own.indexOf(start) : 0).map(({ files }) => files)],
      isShipped: shipped !== undefined && !start,
      isInFolder: own.length > 0,
    };
  };

  return ids.flatMap((id) => stackOf(id, []) ?? []);
}
