import { Inject, Injectable } from '@nestjs/common';
import type { OnApplicationBootstrap } from '@nestjs/common';
import { hashSchema } from '@skald/engine';
import type { Logger } from 'pino';
import { z } from 'zod';
import { requireOne } from '../content/content-choice';
import { ContentLibrary } from '../content/content-library';
import type { GameContent } from '../content/game-content';
import { patchEventSchema, Patches, uploadOf } from '../content/patches';
import { GAME_CONTENT, LOGGER } from '../injection';
import { Hash, RulebookId, Text } from '../requests/fields';

export class MakeCurrentDto {
  @Hash({ description: "An upload, earlier content, or the server's own. Required without `rulebook`" })
  readonly contentHash?: string;

  @RulebookId('A rulebook as it is now, in place of `contentHash`')
  readonly rulebook?: string;

  @Text({ max: 500, description: 'Kept in the event' })
  readonly reason?: string;
}

export const currentContentSchema = z
  .object({
    contentHash: hashSchema,
    serversOwnHash: hashSchema.describe('Of the files that this server started with'),
    changes: z.array(patchEventSchema).describe('Oldest first'),
  })
  .meta({ id: 'CurrentContent' });
export type CurrentContentView = z.infer<typeof currentContentSchema>;

/** The content of new battles and of characters. */
@Injectable()
export class CurrentContent implements OnApplicationBootstrap {
  constructor(
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly library: ContentLibrary,
    private readonly patches: Patches,
  ) {}

  /** Whoever restarts a server with other files expects them to count. */
  async onApplicationBootstrap(): Promise<void> {
    for (const [ruleset, { hash: serversOwnHash }] of this.game.contents) {
      const contentHash = (await this.patches.currentHash(ruleset)) ?? serversOwnHash;
      if (contentHash === serversOwnHash) continue;
      this.logger.warn(
        { ruleset, contentHash, serversOwnHash },
        "Other content than this server's own is current",
      );
    }
  }

  async get(rulesetId: string): Promise<CurrentContentView> {
    const { id } = this.library.ruleset(rulesetId);
    const [changes, serversOwnHash] = [await this.patches.history(id), this.ownHashOf(id)];
    return { contentHash: uploadOf(changes.at(-1)) ?? serversOwnHash, serversOwnHash, changes };
  }

  async set(rulesetId: string, { reason, ...choice }: MakeCurrentDto): Promise<CurrentContentView> {
    requireOne(choice);
    const ruleset = this.library.ruleset(rulesetId);
    const ownHash = this.ownHashOf(ruleset.id);
    const content = await this.library.chosen(ruleset, choice);
    await this.library.keep(ruleset, content);
    // The server's own too, so that the hash which undoes this is still known after its files have changed.
    await this.library.keep(ruleset, await this.library.chosen(ruleset, { contentHash: ownHash }));
    await this.patches.makeCurrent(ruleset.id, content.hash, ownHash, reason);
    return this.get(ruleset.id);
  }

  private ownHashOf(rulesetId: string): string {
    return this.game.contents.get(rulesetId)?.hash ?? '';
  }
}
