import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { canonicalJson } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import type { GameContent } from '../content/game-content';
import { EVENT_STORE, GAME_CONTENT } from '../injection';
import { BackgroundWork } from '../operations/background-work';
import { Rejection } from '../requests/rejection';
import { Settings } from '../settings/settings';
import { readWhole } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';

const RETRY_MS = 5000;

interface Files {
  /** Null for a server with no folder of content. */
  readonly contentHash: string | null;
  /** By id, the hashes of the rulebooks that its folder had a part in. */
  readonly rulebooks?: Readonly<Record<string, string>>;
}

const streamOf = (rulesetId: string): string => `files-${rulesetId}`;

/** Notes which files the latest server started with, so that a command-line tool cannot take others for them. */
@Injectable()
export class ServersFiles implements OnModuleInit {
  private isNoted = false;

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    private readonly settings: Settings,
    private readonly background: BackgroundWork,
  ) {}

  onModuleInit(): void {
    this.background.every(RETRY_MS, "Noting this server's content", async () => {
      if (this.isNoted) return;
      for (const rulesetId of this.game.contents.keys()) await retryingConflicts(() => this.note(rulesetId));
      this.isNoted = true;
    });
  }

  async requireSame(rulesetId: string): Promise<void> {
    const theirs = this.differenceFrom(await this.latest(rulesetId), rulesetId);
    if (theirs === undefined) return;
    const detail = `the latest server started with ${theirs}; here --content has to be the same as that server's`;
    throw new Rejection('refused', 'other-content', detail);
  }

  /** What that server had, if its content was not the same as this process has. */
  private differenceFrom({ contentHash, rulebooks = {} }: Files, rulesetId: string): string | undefined {
    const own = this.own(rulesetId);
    if (contentHash !== own.contentHash && contentHash !== this.game.contents.get(rulesetId)?.hash) {
      return contentHash === null ? 'no folder of content' : `other content of ${rulesetId}, ${contentHash}`;
    }
    const differing = Object.keys({ ...own.rulebooks, ...rulebooks }).find((id) => {
      const here = this.game.rulebooks.find(rulesetId, id)?.load().content;
      return !here || rulebooks[id] !== here.hash;
    });
    return differing === undefined ? undefined : `other files for the rulebook ${differing}`;
  }

  private async note(rulesetId: string): Promise<void> {
    const [{ version, ...latest }, own] = [await this.latest(rulesetId), this.own(rulesetId)];
    if (canonicalJson(latest) === canonicalJson(own)) return;
    await this.store.append(streamOf(rulesetId), version, [
      { type: 'FilesNoted', data: JSON.stringify(own) },
    ]);
  }

  private own(rulesetId: string): Files {
    if (this.settings.content === undefined) return { contentHash: null };
    const { contents, rulebooks } = this.game;
    const hashes = rulebooks
      .of(rulesetId)
      .filter(({ isInFolder }) => isInFolder)
      .map(({ id }) => [id, rulebooks.contentOf(rulesetId, id).hash] as const);
    return {
      contentHash: contents.get(rulesetId)?.hash ?? null,
      ...(hashes.length > 0 && { rulebooks: Object.fromEntries(hashes) }),
    };
  }

  private async latest(rulesetId: string): Promise<Files & { readonly version: number }> {
    const last = (await readWhole(this.store, streamOf(rulesetId))).at(-1);
    if (!last) return { version: 0, contentHash: null };
    return { ...(JSON.parse(last.data) as Files), version: last.version };
  }
}
