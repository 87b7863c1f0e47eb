import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { suggestName } from '@skald/engine';
import type { PinnedContent, Ruleset } from '@skald/engine';
import { ContentLibrary } from '../content/content-library';
import { Hash, Id, RulebookId } from '../requests/fields';
import { invalidField, notFound } from '../requests/rejection';

export class ContentVersionDto {
  @Hash({
    description: "Uploaded or earlier content. By default the current, or for a battle's token that battle's",
  })
  readonly contentHash?: string;

  @RulebookId('A rulebook, in place of `contentHash`')
  readonly rulebook?: string;
}

export class BrowseContentDto extends ContentVersionDto {
  @Id({ description: 'Only entries with this tag' })
  readonly tag?: string;

  @Id({ description: 'Only entries that this class can use' })
  readonly classId?: string;
}

/** All entries of a kind, under its name, or with an `id` that one entry. */
export class BrowseContent extends Query<object> {
  constructor(
    readonly place: { readonly ruleset: string; readonly kind: string; readonly id?: string },
    readonly filter: BrowseContentDto,
  ) {
    super();
  }
}

type Entry = Readonly<Record<string, unknown>>;

/** As routes spell it: `damageTypes` is `damage-types`. */
export function kebabCase(kind: string): string {
  return kind.replace(/[A-Z]/g, '-$&').toLowerCase();
}

@QueryHandler(BrowseContent)
export class BrowseContentHandler implements IQueryHandler<BrowseContent> {
  constructor(private readonly library: ContentLibrary) {}

  async execute({ place, filter }: BrowseContent): Promise<object> {
    const ruleset = this.library.ruleset(place.ruleset);
    const kinds = Object.entries(ruleset.contentFormat.kinds);
    const [kind, format] =
      kinds.find(([name]) => name === place.kind || kebabCase(name) === place.kind) ?? [];
    if (kind === undefined || !format) {
      throw notFound(
        'kind',
        place.kind,
        ` in ${ruleset.id}, which has ${kinds.map(([name]) => kebabCase(name)).join(', ')}`,
      );
    }
    const content = await this.library.chosen(ruleset, filter);
    const entries = new Map(
      ((content.definitions[kind] ?? []) as Entry[]).map((entry) => [String(entry[format.idField]), entry]),
    );

    if (place.id === undefined) {
      const matching = [...entries].filter(([id, entry]) =>
        passes(ruleset, content, { kind, id, entry }, filter),
      );
      return { contentHash: content.hash, [kind]: matching.map(([, entry]) => entry) };
    }
    const entry =
      entries.get(place.id.toLowerCase()) ??
      entries.get(ruleset.contentFormat.idOf?.(content.compiled, kind, place.id) ?? '');
    if (!entry) {
      throw notFound(
        'definition',
        place.id,
        ` among the ${kebabCase(kind)}${suggestName(place.id, entries.keys())}`,
      );
    }
    return entry;
  }
}

function passes(
  { contentFormat }: Ruleset,
  { compiled }: PinnedContent,
  { kind, id, entry }: { kind: string; id: string; entry: Entry },
  { tag, classId }: BrowseContentDto,
): boolean {
  if (tag !== undefined && !(Array.isArray(entry.tags) && entry.tags.includes(tag.toLowerCase()))) {
    return false;
  }
  if (classId === undefined) return true;
  const isForClass = contentFormat.matches?.(compiled, kind, id, {
    name: 'classId',
    value: classId.toLowerCase(),
  });
  if (isForClass === undefined) throw invalidField('classId', `does not apply to ${kebabCase(kind)}`);
  return isForClass;
}
