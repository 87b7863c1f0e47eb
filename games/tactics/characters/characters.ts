import { Inject, Injectable } from '@nestjs/common';
import { canonicalJson } from '@skald/engine';
import type { EventStore, StoredEvent } from '@skald/event-store';
import {
  accepted,
  ContentLibrary,
  Erasures,
  EVENT_STORE,
  FeedsEvents,
  gone,
  idsOfKind,
  isGone,
  isMarker,
  KeyEpochs,
  keyUseOf,
  notFound,
  readPages,
  Rejection,
  requireSameRequest,
  SetupError,
  StreamQueue,
} from '@skald/server/for-games';
import type { Idempotency, JsonText, KeyUse } from '@skald/server/for-games';
import { blankCharacter, evolveCharacter, sheetOf, tactics } from '@skald/tactics';
import type { Character, CharacterEvent, CharacterSheet, Ledger, TacticsContent } from '@skald/tactics';
import { LRUCache } from 'lru-cache';
import { characterFeedSchemas } from './character-schemas';

/** Counted in events, which is what a character's keys and settled battles grow with. */
const CACHED_EVENTS = 200_000;
const EVENTS_PER_SHEET = 20;
const PREFIX = 'character-';

export function characterStream(characterId: string): string {
  return PREFIX + characterId;
}

export function characterIdOf(stream: string): string | undefined {
  return stream.startsWith(PREFIX) ? stream.slice(PREFIX.length) : undefined;
}

/** The private metadata on the last event of an append that had an idempotency key. */
interface KeyNote extends KeyUse {
  readonly after: number;
}

export interface Folded {
  readonly character: Character;
  version: number;
  /** When it was last reserved, in milliseconds since 1970. */
  reservedAt: number;
  readonly keys: Map<string, KeyNote & { readonly version: number }>;
}

export type SheetView = CharacterSheet & { readonly characterId: string; readonly version: number };

export interface Changed {
  readonly sheet: SheetView;
  readonly events: readonly JsonText[];
}

type Decide = (ledger: Ledger, version: number) => unknown;

/** Characters' streams. Every change is appended at the version that it was decided on, so races cannot overdraw. */
@Injectable()
@FeedsEvents({ prefix: PREFIX, ruleset: tactics.id, events: characterFeedSchemas })
export class Characters {
  private readonly queue = new StreamQueue();
  private readonly cache = new LRUCache<string, Folded>({
    maxSize: CACHED_EVENTS,
    // One that did not fit would be folded again for each request.
    sizeCalculation: ({ version }) => Math.min(version + EVENTS_PER_SHEET, CACHED_EVENTS / 2),
  });

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly library: ContentLibrary,
    private readonly epochs: KeyEpochs,
    erasures: Erasures,
  ) {
    if (!library.rulesets.newest(tactics.id)) {
      throw new SetupError('TacticsModule needs tactics among the rulesets');
    }
    erasures.erased$.subscribe((erased) => {
      for (const characterId of idsOfKind('character', erased)) this.cache.delete(characterId);
    });
  }

  async sheet(characterId: string): Promise<SheetView> {
    const content = await this.content();
    return this.read(characterId, (folded) => viewOf(characterId, folded, content));
  }

  read<Result>(characterId: string, read: (folded: Folded) => Result): Promise<Result> {
    return this.use(characterId, (folded) => read(existing(characterId, folded)));
  }

  create(characterId: string, decide: Decide, idempotency?: Idempotency): Promise<Changed> {
    // This key made the id, so it stays out of the way of the keys of the character's commands.
    const creation = idempotency && { ...keyUseOf(idempotency), keyHash: 'creation' };
    return this.use(
      characterId,
      (folded) =>
        this.repeat(characterId, folded, creation) ?? this.record(characterId, folded, decide, creation),
    );
  }

  /** `decide` emits events, or returns a refusal. It is run again if another server appends first. */
  change(characterId: string, decide: Decide, idempotency?: Idempotency): Promise<Changed> {
    return this.use(characterId, (folded) => {
      existing(characterId, folded);
      return (
        this.repeat(characterId, folded, idempotency) ?? this.record(characterId, folded, decide, idempotency)
      );
    });
  }

  private use<Result>(
    characterId: string,
    work: (folded: Folded) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.queue.run(characterId, async () => {
      const folded = this.cache.get(characterId) ?? unfolded();
      // Out of the cache while it is worked on, and back only if it is still what the store has.
      this.cache.delete(characterId);
      await this.fold(characterId, folded);
      try {
        const result = await work(folded);
        this.cache.set(characterId, folded);
        return result;
      } catch (error) {
        // A refusal comes before any event.
        if (error instanceof Rejection && !isGone(error)) this.cache.set(characterId, folded);
        throw error;
      }
    });
  }

  private async fold(characterId: string, folded: Folded, until = Infinity): Promise<void> {
    for await (const page of readPages(this.store, characterStream(characterId), folded.version, until)) {
      const marker = page.find(isMarker);
      if (marker) throw gone(marker);
      for (const stored of page) evolveCharacter(folded.character, noted(folded, stored));
    }
  }

  private async record(
    characterId: string,
    folded: Folded,
    decide: Decide,
    idempotency: Idempotency | undefined,
  ): Promise<Changed> {
    const content = await this.content();
    await this.epochs.requireOpen(idempotency);
    const { character, version: after } = folded;
    const events: CharacterEvent[] = [];
    const emit = (event: CharacterEvent): void => {
      evolveCharacter(character, event);
      events.push(event);
    };
    accepted(decide({ character, content, emit }, after));

    const at = new Date().toISOString();
    const stream = characterStream(characterId);
    const stored = events.map((event, index): StoredEvent => {
      const version = after + index + 1;
      const note =
        idempotency && index === events.length - 1
          ? { metadata: JSON.stringify({ ...keyUseOf(idempotency), after }) }
          : {};
      return {
        stream,
        version,
        type: event.type,
        data: canonicalJson({ at, characterId, version, ...event }),
        ...note,
      };
    });
    if (stored.length > 0) await this.store.append(stream, after, stored);
    for (const event of stored) noted(folded, event);
    return { sheet: viewOf(characterId, folded, content), events: stored.map(({ data }) => data) };
  }

  /** The first answer to a key, if it has had one. */
  private repeat(
    characterId: string,
    { keys }: Folded,
    idempotency: Idempotency | undefined,
  ): Promise<Changed> | undefined {
    const earlier = idempotency && keys.get(idempotency.keyHash);
    if (!earlier) return undefined;
    requireSameRequest(idempotency, earlier.fingerprint);
    return this.answerAt(characterId, earlier);
  }

  private async answerAt(
    characterId: string,
    { after, version }: { after: number; version: number },
  ): Promise<Changed> {
    const then = unfolded();
    await this.fold(characterId, then, version);
    const events = await this.store.read(characterStream(characterId), after, version - after);
    return { sheet: viewOf(characterId, then, await this.content()), events: events.map(({ data }) => data) };
  }

  /** The current content, whatever a battle had. */
  private async content(): Promise<TacticsContent> {
    return (await this.library.chosen(this.library.ruleset(tactics.id))).compiled as TacticsContent;
  }
}

function viewOf(characterId: string, { character, version }: Folded, content: TacticsContent): SheetView {
  return { characterId, version, ...sheetOf(character, content) };
}

function unfolded(): Folded {
  return { character: blankCharacter(), version: 0, reservedAt: 0, keys: new Map() };
}

function existing(characterId: string, folded: Folded): Folded {
  if (folded.version === 0) throw notFound('character', characterId);
  return folded;
}

/** Takes note of all that a stored event tells beside what it does to the character. */
function noted(folded: Folded, { version, data, metadata }: StoredEvent): CharacterEvent {
  const event = JSON.parse(data) as CharacterEvent & { at: string };
  folded.version = version;
  if (event.type === 'CharacterReserved') folded.reservedAt = Date.parse(event.at);
  if (metadata !== undefined) {
    const note = JSON.parse(metadata) as KeyNote;
    folded.keys.set(note.keyHash, { ...note, version });
  }
  return event;
}
