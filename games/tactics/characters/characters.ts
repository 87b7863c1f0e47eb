import { Inject, Injectable } from '@nestjs/common';
import { canonicalJson } from '@skald/engine';
import type { EventStore, StoredEvent } from '@skald/event-store';
import {
  accepted,
  EVENT_STORE,
  FeedsEvents,
  GAME_CONTENT,
  KeyEpochs,
  keyUseOf,
  notFound,
  readPages,
  Rejection,
  requireSameRequest,
  SetupError,
  StreamQueue,
} from '@skald/server/for-games';
import type { GameContent, Idempotency, JsonText, KeyUse } from '@skald/server/for-games';
import { blankCharacter, evolveCharacter, sheetOf, tactics } from '@skald/tactics';
import type { Character, CharacterEvent, CharacterSheet, Ledger, TacticsContent } from '@skald/tactics';
import { LRUCache } from 'lru-cache';
import { ledgerEventSchema } from './character-schemas';

/** Counted in events, which is what a character's keys and settled battles grow with. */
const CACHED_EVENTS = 200_000;
const EVENTS_PER_SHEET = 20;

export function characterStream(characterId: string): string {
  return `character-${characterId}`;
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
@FeedsEvents(ledgerEventSchema)
export class Characters {
  private readonly queue = new StreamQueue();
  private readonly cache = new LRUCache<string, Folded>({
    maxSize: CACHED_EVENTS,
    // One that did not fit would be folded again for each request.
    sizeCalculation: ({ version }) => Math.min(version + EVENTS_PER_SHEET, CACHED_EVENTS / 2),
  });
  private readonly content: TacticsContent;

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(GAME_CONTENT) game: GameContent,
    private readonly epochs: KeyEpochs,
  ) {
    const content = game.contents.get(tactics.id);
    if (!content) throw new SetupError('TacticsModule needs tactics among the rulesets');
    this.content = content.compiled as TacticsContent;
  }

  sheet(characterId: string): Promise<SheetView> {
    return this.read(characterId, (folded) => this.viewOf(characterId, folded));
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
        if (error instanceof Rejection) this.cache.set(characterId, folded);
        throw error;
      }
    });
  }

  private async fold(characterId: string, folded: Folded, until = Infinity): Promise<void> {
    for await (const page of readPages(this.store, characterStream(characterId), folded.version, until)) {
      for (const stored of page) evolveCharacter(folded.character, noted(folded, stored));
    }
  }

  private async record(
    characterId: string,
    folded: Folded,
    decide: Decide,
    idempotency: Idempotency | undefined,
  ): Promise<Changed> {
    await this.epochs.requireOpen(idempotency);
    const { character, version: after } = folded;
    const events: CharacterEvent[] = [];
    const emit = (event: CharacterEvent): void => {
      evolveCharacter(character, event);
      events.push(event);
    };
    accepted(decide({ character, content: this.content, emit }, after));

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
    return { sheet: this.viewOf(characterId, folded), events: stored.map(({ data }) => data) };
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
    return { sheet: this.viewOf(characterId, then), events: events.map(({ data }) => data) };
  }

  private viewOf(characterId: string, { character, version }: Folded): SheetView {
    return { characterId, version, ...sheetOf(character, this.content) };
  }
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
