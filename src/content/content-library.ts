import { Inject, Injectable } from '@nestjs/common';
import { contentUnder, pinContent, Refusal, Rulesets, sha256, suggestName } from '@skald/engine';
import type { ContentDocument, PinnedContent, Ruleset } from '@skald/engine';
import type { EventStore, NewEvent } from '@skald/event-store';
import { LRUCache } from 'lru-cache';
import { EVENT_STORE, GAME_CONTENT } from '../injection';
import { accepted, invalidField, notFound, Rejection } from '../requests/rejection';
import { readWhole } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';
import type { GameContent } from './game-content';
import { suggestScenario } from './scenario';
import type { Scenario } from './scenario';

/** In characters. Even if each took six bytes as an escape, a chunk would fit an append. */
const CHUNK_LENGTH = 128 * 1024;
const CACHED_CHARACTERS = 16 * 1024 * 1024;

/** Content by hash. Each version is stored once, in chunks behind a final marker, and never changes. */
@Injectable()
export class ContentLibrary {
  /** Holds only what is known to be in the store, once for each version of the rules that has read it. */
  private readonly cache = new LRUCache<string, PinnedContent>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ text }) => text.length,
  });
  private readonly serversOwn = new Map<Ruleset, PinnedContent>();

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    readonly rulesets: Rulesets,
  ) {}

  /** The newest version, unless a request names one. */
  ruleset(id: string, rulesVersion?: number): Ruleset {
    const newest = this.rulesets.newest(id);
    if (!newest) throw notFound('ruleset', id, suggestName(id, this.game.contents.keys()));
    const ruleset = this.rulesets.chosen(newest, rulesVersion);
    if (ruleset instanceof Refusal) throw invalidField('rulesVersion', ruleset.detail);
    return ruleset;
  }

  scenario(id: string): Scenario {
    const { scenarios } = this.game;
    const scenario = scenarios.find((candidate) => candidate.id === id.toLowerCase());
    if (scenario) return scenario;
    throw notFound('scenario', id, suggestScenario(id, scenarios));
  }

  /** The content that a request names by its hash, or else the server's own. */
  async chosen(ruleset: Ruleset, hash: string | undefined): Promise<PinnedContent> {
    const own = this.game.contents.get(ruleset.id);
    if (own && (hash ?? own.hash) === own.hash) {
      const content = this.serversOwn.get(ruleset) ?? accepted(contentUnder(ruleset, own));
      this.serversOwn.set(ruleset, content);
      return content;
    }
    const content = hash === undefined ? undefined : await this.find(ruleset, hash);
    if (!content || content instanceof Refusal) throw notFound('content', hash ?? '', ` for ${ruleset.id}`);
    return content;
  }

  async pinnedBy(ruleset: Ruleset, { contentHash }: { contentHash: string }): Promise<PinnedContent> {
    const content = await this.find(ruleset, contentHash);
    if (content instanceof Refusal) throw new Rejection('conflict', content.code, content.detail);
    return content;
  }

  private async find(ruleset: Ruleset, hash: string): Promise<PinnedContent | Refusal> {
    return this.cache.get(keyOf(ruleset, hash)) ?? this.stored(ruleset, hash);
  }

  /** Looks at what the store holds, whatever is cached. */
  async stored(ruleset: Ruleset, hash: string): Promise<PinnedContent | Refusal> {
    const events = await readWhole(this.store, streamOf(hash));
    const refuse = (cause: string): Refusal => new Refusal('log-tampered', `the content ${hash} ${cause}`);
    if (events.pop()?.type !== 'ContentStored') return refuse('is not in the store');
    const text = events.map(({ data }) => textOfChunk(data)).join('');
    if (sha256(text) !== hash) return refuse('was changed in the store');
    const key = keyOf(ruleset, hash);
    try {
      const content = this.cache.get(key) ?? pinContent(ruleset, JSON.parse(text) as ContentDocument, hash);
      if (content instanceof Refusal) {
        // It is whole, so it is no sign of tampering.
        return new Refusal(
          'unknown-rules',
          `${content.detail}; a newer version of Skald may have stored it, or the ruleset has a new field that needs a default`,
        );
      }
      this.cache.set(key, content);
      return content;
    } catch {
      return refuse('is not JSON');
    }
  }

  /** Makes sure that the store has this content, before anything refers to it. */
  async keep(content: PinnedContent): Promise<void> {
    const key = keyOf({ id: content.document.ruleset, rulesVersion: content.rulesVersion }, content.hash);
    if (this.cache.has(key)) return;
    const stream = streamOf(content.hash);
    const events = chunksOf(content.text);
    // Every writer cuts the same chunks, so any of them can finish what another began.
    await retryingConflicts(async () => {
      const stored = (await readWhole(this.store, stream)).length;
      for (const [version, event] of events.entries()) {
        if (version >= stored) await this.store.append(stream, version, [event]);
      }
    });
    this.cache.set(key, content);
  }
}

function keyOf({ id, rulesVersion }: Pick<Ruleset, 'id' | 'rulesVersion'>, hash: string): string {
  return `${hash} ${rulesVersion} ${id}`;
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
