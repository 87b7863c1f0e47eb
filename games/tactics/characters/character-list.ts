import { Inject, Injectable } from '@nestjs/common';
import type { CommittedEvent } from '@skald/event-store';
import {
  contains,
  Cursor,
  Id,
  idsOfKind,
  idStartsWith,
  insertRows,
  metadataFilterIn,
  metadataTags,
  OpenDto,
  PageLimit,
  parseEnvelope,
  Projects,
  READ_MODELS,
  Search,
  textIn,
} from '@skald/server/for-games';
import type { Batch, Erased, Projection, ReadModels } from '@skald/server/for-games';
import { characterEventSchema } from '@skald/tactics';
import type { CharacterEvent } from '@skald/tactics';
import type { CharacterPage } from './character-schemas';
import { characterIdOf } from './characters';

const COLUMNS = {
  character_id: 'text',
  seq: 'bigint',
  class_id: 'text',
  level: 'bigint',
  listing: 'text',
} as const;

/** Open, for the filters named `metadata.<key>`. */
export class ListCharactersDto extends OpenDto {
  @Search('The start of its id, or part of its name in either case')
  readonly search?: string;

  @Id({ description: 'Only characters of this class' })
  readonly classId?: string;

  @Cursor(/^\d{1,15}$/)
  readonly cursor?: string;

  @PageLimit()
  readonly limit: number = 50;
}

type Listing = Pick<CharacterPage['characters'][number], 'name' | 'metadata' | 'createdAt'>;

/** A row for each character. */
@Injectable()
@Projects({ readsOthers: false })
export class CharacterList implements Projection {
  constructor(@Inject(READ_MODELS) private readonly db: ReadModels) {}

  /** Newest first. */
  async page(filter: ListCharactersDto): Promise<CharacterPage> {
    const { search, classId, cursor, limit } = filter;
    let query = this.db
      .selectFrom('characters')
      .selectAll()
      .orderBy('seq', 'desc')
      .limit(limit + 1);
    if (classId !== undefined) query = query.where('class_id', '=', classId.toLowerCase());
    if (search !== undefined) {
      const name = textIn(this.db, 'listing', 'name');
      query = query.where((row) =>
        row.or([idStartsWith(row.ref('character_id'), search), contains(name, search)]),
      );
    }
    if (cursor !== undefined) query = query.where('seq', '<', Number(cursor));
    for (const tag of metadataFilterIn(filter)) {
      const tagged = this.db
        .selectFrom('character_tags')
        .select('character_tags.seq')
        .where((row) => row.and({ ...tag }));
      query = query.where('seq', 'in', tagged);
    }
    const rows = await query.execute();
    return {
      characters: rows.slice(0, limit).map((row) => ({
        characterId: row.character_id,
        classId: row.class_id,
        level: row.level,
        ...(JSON.parse(row.listing) as Listing),
      })),
      next: rows.length > limit ? String(rows[limit - 1]?.seq) : null,
    };
  }

  async apply(db: ReadModels, { events }: Batch): Promise<void> {
    const changes = events.flatMap((event) => changeIn(event) ?? []);
    const created = changes.flatMap(({ characterId, seq, at, event: { type, data } }) => {
      if (type !== 'CharacterCreated') return [];
      const listing: Listing = { name: data.name, metadata: data.metadata ?? {}, createdAt: at };
      return { character_id: characterId, seq, class_id: data.classId, level: 1, listing };
    });
    await insertRows(
      db,
      'characters',
      COLUMNS,
      created.map((row) => ({ ...row, listing: JSON.stringify(row.listing) })),
    );
    const tags = created.flatMap(({ seq, listing }) =>
      metadataTags(listing.metadata).map((tag) => ({ ...tag, seq })),
    );
    await insertRows(db, 'character_tags', { name: 'text', value: 'text', seq: 'bigint' }, tags);

    const levels = changes.flatMap(({ characterId, event: { type, data } }) =>
      type === 'LevelReached' ? [[characterId, data.level] as const] : [],
    );
    for (const [characterId, level] of new Map(levels)) {
      await db.updateTable('characters').set({ level }).where('character_id', '=', characterId).execute();
    }
  }

  async forget(db: ReadModels, erased: readonly Erased[]): Promise<void> {
    const ids = idsOfKind('character', erased);
    if (ids.length === 0) return;
    const own = db.selectFrom('characters').select('characters.seq').where('character_id', 'in', ids);
    await db.deleteFrom('character_tags').where('seq', 'in', own).execute();
    await db.deleteFrom('characters').where('character_id', 'in', ids).execute();
  }
}

function changeIn({
  stream,
  type,
  data,
  sequence,
}: CommittedEvent): { characterId: string; seq: number; at: string; event: CharacterEvent } | undefined {
  const characterId =
    type === 'CharacterCreated' || type === 'LevelReached' ? characterIdOf(stream) : undefined;
  if (characterId === undefined) return undefined;
  const stored = parseEnvelope(data);
  const event = characterEventSchema.safeParse(stored).data;
  return stored && event && { characterId, seq: sequence, at: stored.at, event };
}
