import { Inject, Injectable } from '@nestjs/common';
import { contentUnder, Refusal, Rulesets, suggestName } from '@skald/engine';
import type { ContentDocument, PinnedContent, Ruleset } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { EVENT_STORE, GAME_CONTENT } from '../injection';
import { accepted, invalidField, notFound, Rejection } from '../requests/rejection';
import { SharedWork } from '../scheduling/shared-work';
import { SpareTime } from '../scheduling/spare-time';
import { contentCache, contentKey } from '../workers/content-cache';
import { Workers } from '../workers/workers';
import { requireOneAtMost } from './content-choice';
import type { ContentChoice } from './content-choice';
import type { GameContent } from './game-content';
import { Patches } from './patches';
import { suggestScenario } from './scenario';
import type { Scenario } from './scenario';
import { readContentText, writeContentText } from './stored-content';

/** In characters. Checking this much takes some 10 ms, and more is checked on a worker thread. */
const SMALL_CONTENT = 128 * 1024;

/** Content by hash. */
@Injectable()
export class ContentLibrary {
  /** Holds only what is known to be in the store. */
  private readonly cache = contentCache();
  private readonly loading = new SharedWork<PinnedContent | Refusal>();
  private readonly serversOwn = new Map<string, PinnedContent>();

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    readonly rulesets: Rulesets,
    private readonly workers: Workers,
    private readonly spareTime: SpareTime,
    private readonly patches: Patches,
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

  /** The content that a request names, by its hash or its rulebook, or else the current. */
  async chosen(ruleset: Ruleset, choice: ContentChoice = {}): Promise<PinnedContent> {
    const named = this.hashOf(ruleset.id, choice);
    const current = named === undefined ? await this.patches.currentHash(ruleset.id) : undefined;
    if (current !== undefined) return this.pinnedBy(ruleset, { contentHash: current });
    const hash = named ?? this.game.contents.get(ruleset.id)?.hash ?? '';
    const content = this.fromFiles(ruleset, hash) ?? (await this.find(ruleset, hash));
    if (content instanceof Refusal) throw notFound('content', hash, ` for ${ruleset.id}`);
    return content;
  }

  /** Undefined if the request names no content. */
  hashOf(rulesetId: string, choice: ContentChoice): string | undefined {
    requireOneAtMost(choice);
    const { contentHash, rulebook } = choice;
    return rulebook === undefined ? contentHash : this.game.rulebooks.contentOf(rulesetId, rulebook).hash;
  }

  async pinnedBy(ruleset: Ruleset, { contentHash }: { contentHash: string }): Promise<PinnedContent> {
    const content = await this.find(ruleset, contentHash);
    if (content instanceof Refusal) throw new Rejection('conflict', content.code, content.detail);
    return content;
  }

  /** Looks at what the store holds, whatever is cached. */
  stored(ruleset: Ruleset, hash: string): Promise<PinnedContent | Refusal> {
    const key = contentKey(ruleset, hash);
    return this.loading.join(key, undefined, async () => {
      const text = await readContentText(this.store, hash);
      if (text === undefined) return new Refusal('log-tampered', `the content ${hash} is not in the store`);
      const cached = this.cache.get(key);
      const content = cached?.text === text ? cached : await this.compile(ruleset, hash, text);
      if (!(content instanceof Refusal)) this.cache.set(key, content);
      return content;
    });
  }

  /** Makes sure that the store has this content, before anything refers to it. */
  async keep(ruleset: Ruleset, content: PinnedContent): Promise<void> {
    const key = contentKey(ruleset, content.hash);
    if (this.cache.has(key)) return;
    await writeContentText(this.store, content);
    this.cache.set(key, content);
  }

  /** The server's default content or one of its rulebooks, which the store may not have yet. */
  private fromFiles(ruleset: Ruleset, hash: string): PinnedContent | undefined {
    const { contents, rulebooks } = this.game;
    const own = contents.get(ruleset.id);
    const loaded = own?.hash === hash ? own : rulebooks.contentWithHash(ruleset.id, hash);
    if (!loaded) return undefined;
    const key = contentKey(ruleset, hash);
    const content = this.serversOwn.get(key) ?? accepted(contentUnder(ruleset, loaded));
    this.serversOwn.set(key, content);
    return content;
  }

  private async find(ruleset: Ruleset, hash: string): Promise<PinnedContent | Refusal> {
    return this.cache.get(contentKey(ruleset, hash)) ?? this.stored(ruleset, hash);
  }

  private async compile(ruleset: Ruleset, hash: string, text: string): Promise<PinnedContent | Refusal> {
    const claim = { owner: `content ${hash}` };
    const checked =
      text.length > SMALL_CONTENT
        ? await this.workers.run('checkStored', { ruleset }, { hash, text }, claim)
        : this.workers.runHere('checkStored', { ruleset }, { hash, text });
    if ('code' in checked) return new Refusal(checked.code, checked.detail);

    const definitions: Record<string, object[]> = {};
    for (const [kind, pieces] of checked) {
      const entries: object[] = (definitions[kind] = []);
      for (const piece of pieces) {
        await this.spareTime.step(claim);
        entries.push(...(JSON.parse(piece) as object[]));
      }
    }
    return {
      hash,
      text,
      get document() {
        return JSON.parse(text) as ContentDocument;
      },
      rulesVersion: ruleset.rulesVersion,
      definitions,
      compiled: ruleset.contentFormat.compile(definitions),
    };
  }
}
