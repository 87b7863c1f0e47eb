import { Inject, Injectable } from '@nestjs/common';
import { canonicalJson, hashSchema } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { z } from 'zod';
import { EVENT_STORE } from '../injection';
import { readWhole } from '../storage/read-stream';
import { StreamQueue } from '../storage/stream-queue';

export const patchEventSchema = z
  .object({
    type: z.literal('ContentMadeCurrent'),
    version: z.int(),
    at: z.string(),
    data: z.object({
      ruleset: z.string(),
      contentHash: hashSchema,
      previousHash: hashSchema.describe('Making it current undoes this'),
      isServersOwn: z
        .boolean()
        .describe("From here on the servers' own content is current, whatever that becomes"),
      reason: z.string().optional(),
    }),
  })
  .meta({ id: 'ContentMadeCurrentEvent', description: 'New battles and characters get other content.' });
export type PatchEvent = z.infer<typeof patchEventSchema>;

function streamOf(rulesetId: string): string {
  return `patches-${rulesetId}`;
}

/** Which content has been made current. Each use looks in the store, so a change holds on every server at once. */
@Injectable()
export class Patches {
  private readonly queue = new StreamQueue();
  private readonly known = new Map<string, PatchEvent>();

  constructor(@Inject(EVENT_STORE) private readonly store: EventStore) {}

  /** Undefined while the server's own is current. */
  async currentHash(rulesetId: string): Promise<string | undefined> {
    return uploadOf(await this.latest(rulesetId));
  }

  /** Oldest first. */
  async history(rulesetId: string, after = 0): Promise<PatchEvent[]> {
    const events = await readWhole(this.store, streamOf(rulesetId), after);
    return events.map(({ data }) => JSON.parse(data) as PatchEvent);
  }

  /** Stores nothing if it is current already. */
  makeCurrent(ruleset: string, contentHash: string, ownHash: string, reason?: string): Promise<void> {
    return this.queue.run(ruleset, async () => {
      const latest = await this.latest(ruleset);
      const [upload, isServersOwn] = [uploadOf(latest), contentHash === ownHash];
      if (upload === (isServersOwn ? undefined : contentHash)) return;
      const version = latest?.version ?? 0;
      const event: PatchEvent = {
        type: 'ContentMadeCurrent',
        version: version + 1,
        at: new Date().toISOString(),
        data: {
          ruleset,
          contentHash,
          previousHash: upload ?? ownHash,
          isServersOwn,
          ...(reason !== undefined && { reason }),
        },
      };
      await this.store.append(streamOf(ruleset), version, [{ type: event.type, data: canonicalJson(event) }]);
    });
  }

  private async latest(rulesetId: string): Promise<PatchEvent | undefined> {
    const known = this.known.get(rulesetId);
    const latest = (await this.history(rulesetId, known?.version)).at(-1) ?? known;
    if (latest) this.known.set(rulesetId, latest);
    return latest;
  }
}

export function uploadOf(latest: PatchEvent | undefined): string | undefined {
  return latest?.data.isServersOwn ? undefined : latest?.data.contentHash;
}
