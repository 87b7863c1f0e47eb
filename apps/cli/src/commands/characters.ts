import { readDto, requireUuid } from '@skald/server';
import type { Workbench } from '@skald/server';
import type { CharacterEvent } from '@skald/tactics';
import { CharacterList, ListCharactersDto, ReadLedger } from '@skald/tactics-server';
import type { CharacterPage } from '@skald/tactics-server';
import type { Command } from 'commander';
import type { JsonOption, MetadataOption, StoreOptions } from '../flags';
import { everyItem } from '../paging';
import { withExistingStore } from '../store';
import { say, sayJson } from '../terminal';

type Options = StoreOptions &
  JsonOption &
  MetadataOption &
  Readonly<{ search?: string; class?: string; item?: string }>;
type Entry = CharacterEvent & { readonly version: number; readonly at: string };

export async function run(id: string | undefined, options: Options, command: Command): Promise<void> {
  const { item, json } = options;
  if (id === undefined) {
    if (item !== undefined) command.error("error: --item goes with a character's id");
    const characters = await withExistingStore(options, (bench) => list(bench, options));
    const lines = characters.map(
      ({ characterId, name, classId, level }) => `${characterId}  level ${level} ${classId}  ${name}`,
    );
    if (json) sayJson({ characters });
    else say(lines.length > 0 ? lines : 'No character passes the filters.');
    return;
  }
  if (options.search ?? options.class ?? options.metadata) {
    command.error("error: --search, --class and --metadata are for the list, with no character's id");
  }
  const ledger = await withExistingStore(options, (bench) => ledgerOf(bench, requireUuid('character', id)));
  const events = ledger.filter(
    ({ data }) => item === undefined || ('itemId' in data && data.itemId === item.toLowerCase()),
  );
  if (json) sayJson({ events });
  else say(events.length > 0 ? events.map(describe) : `It has never had ${String(item)}.`);
}

async function list(bench: Workbench, options: Options): Promise<CharacterPage['characters']> {
  await bench.projector.reachHead();
  return everyItem(async (cursor: string | undefined, limit) => {
    const query = { search: options.search, classId: options.class, ...options.metadata, cursor, limit };
    const { characters, next } = await bench
      .get(CharacterList)
      .page(readDto(ListCharactersDto, 'query', query));
    return { items: characters, next };
  });
}

function ledgerOf({ queries }: Workbench, characterId: string): Promise<Entry[]> {
  return everyItem(async (after: number | undefined, limit) => {
    const text = await queries.execute(new ReadLedger(characterId, { after: after ?? 0, limit }));
    const { events, next } = JSON.parse(text) as { events: Entry[]; next: number | null };
    return { items: events, next };
  });
}

function describe({ version, at, type, data }: Entry): string {
  const { source, reason, ...rest } = data as {
    source?: { battleId: string; version: number };
    reason?: string;
  };
  const fields = Object.entries(rest).map(
    ([name, value]) => `${name} ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  const origin = source && `from version ${source.version} of battle ${source.battleId}`;
  const parts = [fields.join(', '), origin, reason !== undefined && `reason: ${reason}`].filter(Boolean);
  return `${String(version).padStart(5)}  ${at}  ${type}: ${parts.join('; ')}`;
}
