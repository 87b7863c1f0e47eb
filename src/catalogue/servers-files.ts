import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import type { EventStore } from '@skald/event-store';
import type { GameContent } from '../content/game-content';
import { EVENT_STORE, GAME_CONTENT } from '../injection';
import { BackgroundWork } from '../operations/background-work';
import { Rejection } from '../requests/rejection';
import { Settings } from '../settings/settings';
import { readWhole } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';

const RETRY_MS = 5000;

interface Noted {
  readonly version: number;
  /** Null for a server with no folder of content. */
  readonly contentHash: string | null;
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
    const { contentHash } = await this.latest(rulesetId);
    if (contentHash === this.own(rulesetId) || contentHash === this.game.contents.get(rulesetId)?.hash) {
      return;
    }
    const theirs =
      contentHash === null ? 'no folder of content' : `other content of ${rulesetId}, ${contentHash}`;
    const detail = `the latest server started with ${theirs}; here --content has to be the same as that server's`;
    throw new Rejection('refused', 'other-content', detail);
  }

  private async note(rulesetId: string): Promise<void> {
    const [latest, contentHash] = [await this.latest(rulesetId), this.own(rulesetId)];
    if (latest.contentHash === contentHash) return;
    const event = { type: 'FilesNoted', data: JSON.stringify({ contentHash }) };
    await this.store.append(streamOf(rulesetId), latest.version, [event]);
  }

  private own(rulesetId: string): string | null {
    return this.settings.content === undefined ? null : (this.game.contents.get(rulesetId)?.hash ?? null);
  }

  private async latest(rulesetId: string): Promise<Noted> {
    const last = (await readWhole(this.store, streamOf(rulesetId))).at(-1);
    if (!last) return { version: 0, contentHash: null };
    return { ...(JSON.parse(last.data) as Pick<Noted, 'contentHash'>), version: last.version };
  }
}
