import { Inject, Injectable } from '@nestjs/common';
import { pinContent, Refusal, Rulesets, sha256, suggestName } from '@skald/engine';
import type { ContentDocument, PinnedContent, Ruleset } from '@skald/engine';
import type { EventStore, NewEvent } from '@skald/event-store';
import { LRUCache } from 'lru-cache';
import { notFound, Problem } from '../http/problem';
import { EVENT_STORE, GAME_CONTENT } from '../injection';
import { readWhole } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';
import type { GameContent } from './content-folder';
import type { Scenario } from './scenario';

/** In characters. Even if each took six bytes as an escape, a chunk would fit an append. */
const CHUNK_LENGTH = 128 * 1024;
const CACHED_CHARACTERS = 16 * 1024 * 1024;

/** Content by hash. Each version is stored once, in chunks behind a final marker, and never changes. */
@Injectable()
export class ContentLibrary {
  /** Holds only what is known to be in the store. */
  private readonly cache = new LRUCache<string, PinnedContent>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ text }) => text.length,
  });

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    private readonly rulesets: Rulesets,
  ) {}

  ruleset(id: string): Ruleset {
    const ruleset = this.rulesets.newest(id);
    if (!ruleset) throw notFound('ruleset', id, suggestName(id, this.game.contents.keys()));
    return ruleset;
  }

  scenario(id: string): Scenario {
    const { scenarios } = this.game;
    const scenario = scenarios.find((candidate) => candidate.id === id.toLowerCase());
    if (scenario) return scenario;
    throw notFound(
      'scenario',
      id,
      suggestName(
        id,
        scenarios.map((known) => known.id),
      ),
    );
  }

  /** The content that a request names by its hash, or else the server's own. */
  async chosen(ruleset: Ruleset, hash: string | undefined): Promise<PinnedContent> {
    const own = this.game.contents.get(ruleset.id);
    const content = hash === undefined || hash === own?.hash ? own : await this.find(ruleset, hash);
    if (!content || content instanceof Refusal) throw notFound('content', hash ?? '', ` for ${ruleset.id}`);
    return content;
  }

  async pinnedBy(ruleset: Ruleset, { contentHash }: { contentHash: string }): Promise<PinnedContent> {
    const content = await this.find(ruleset, contentHash);
    if (content instanceof Refusal) throw new Problem(409, 'log-tampered', content.detail);
    return content;
  }

  private async find(ruleset: Ruleset, hash: string): Promise<PinnedContent | Refusal> {
    const cached = this.cache.get(hash);
    return cached?.document.ruleset === ruleset.id ? cached : this.stored(ruleset, hash);
  }

  /** Looks at what the store holds, whatever is cached. */
  async stored(ruleset: Ruleset, hash: string): Promise<PinnedContent | Refusal> {
    const events = await readWhole(this.store, streamOf(hash));
    const refuse = (cause: string): Refusal => new Refusal('bad-content', `the content ${hash} ${cause}`);
    if (events.pop()?.type !== 'ContentStored') return refuse('is not in the store');
    const text = events.map(({ data }) => textOfChunk(data)).join('');
    if (sha256(text) !== hash) return refuse('was changed in the store');
    try {
      const cached = this.cache.get(hash);
      const document = cached?.document ?? (JSON.parse(text) as ContentDocument);
      if (document.ruleset !== ruleset.id) return refuse(`is for ${document.ruleset}`);
      const content = cached ?? pinContent(ruleset, document);
      this.cache.set(hash, content);
      return content;
    } catch (error) {
      // A newer version wrote it, or someone other than Skald did.
      return refuse(`cannot be used: ${(error as Error).message}`);
    }
  }

  /** Makes sure that the store has this content, before anything refers to it. */
  async keep(content: PinnedContent): Promise<void> {
    if (this.cache.has(content.hash)) return;
    const stream = streamOf(content.hash);
    const events = chunksOf(content.text);
    // Every writer cuts the same chunks, so any of them can finish what another began.
    await retryingConflicts(async () => {
      const stored = (await readWhole(this.store, stream)).length;
      for (const [version, event] of events.entries()) {
        if (version >= stored) await this.store.append(stream, version, [event]);
      }
    });
    this.cache.set(content.hash, content);
  }
}

function streamOf(hash: string): string {
  return `content-${hash}`;
}

function chunksOf(text: string): NewEvent[] {
  const chunks = Array.from({ length: Math.ceil(text.length / CHUNK_LENGTH) }, (_, i) => ({
    type: 'ContentChunk',
    data: JSON.stringify({ text: text.slice(i * CHUNK_LENGTH, (i + 1) * CHUNK_LENGTH) }),
  }));
  return [...chunks, { type: 'ContentStored', data: '{}' }];
}

function textOfChunk(data: string): string {
  try {
    return (JSON.parse(data) as { text: string }).text;
  } catch {
    return '';
  }
}
