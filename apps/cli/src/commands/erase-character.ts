import { plural } from '@skald/engine';
import { requireUuid } from '@skald/server';
import { CharacterEraser } from '@skald/tactics-server';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { say, sayJson } from '../terminal';

export async function run(
  id: string,
  options: StoreOptions & JsonOption & { readonly battles?: boolean },
): Promise<void> {
  const { battles = false, json } = options;
  const erased = await withExistingStore(options, (bench) =>
    bench.get(CharacterEraser).erase(requireUuid('character', id), battles),
  );
  const rest = battles
    ? `, with ${plural(erased.battleIds.length, 'battle')} and ${plural(erased.simulationIds.length, 'simulation')}`
    : '. Any battles of its still hold its name, until they are erased with --battles';
  if (json) sayJson(erased);
  else say(`Erased character ${id}${rest}.`);
}
