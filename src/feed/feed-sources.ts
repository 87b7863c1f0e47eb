import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { lifecycleEventSchema, Rulesets, suggestName, typeOfOption } from '@skald/engine';
import { z } from 'zod';
import { patchEventSchema } from '../content/patches';
import { discover } from '../discover';
import { battleErasedSchema } from '../storage/markers';

/** Streams that are in the feed beside the battles'. */
export interface FeedSource {
  /** Of their names. */
  readonly prefix: string;
  readonly ruleset: string;
  /** Their events as they are served: objects with a literal `type`, or unions of those. */
  readonly events: readonly z.ZodType[];
}

/** Marks a provider that writes a `FeedSource`. */
export const FeedsEvents = DiscoveryService.createDecorator<FeedSource>();

const OWN_EVENTS = [battleErasedSchema, patchEventSchema];

/** Knows which events this server's feed can hold. */
@Injectable()
export class FeedSources {
  private found: FeedSource[] | undefined;

  constructor(
    private readonly rulesets: Rulesets,
    private readonly discovery: DiscoveryService,
  ) {}

  /** Of all that are no battle's envelopes. */
  get schemas(): z.ZodType[] {
    return [...this.sources.flatMap(({ events }) => events), ...OWN_EVENTS];
  }

  rulesetOf(stream: string): string | null {
    return this.sources.find(({ prefix }) => stream.startsWith(prefix))?.ruleset ?? null;
  }

  /** Such a type is not refused, since the store may have it from a game that only another server has loaded. */
  warningsAbout(types: readonly string[] = []): { warnings?: string[] } {
    const known = new Set(
      [
        ...lifecycleEventSchema.options,
        ...this.rulesets.current.flatMap(({ schemas }) => schemas.event.options),
        ...this.schemas.flatMap(
          (schema) => (schema instanceof z.ZodUnion ? schema.options : schema) as z.ZodObject[],
        ),
      ].map(typeOfOption),
    );
    const warnings = [...new Set(types)]
      .filter((type) => !known.has(type))
      .map((type) => `no loaded ruleset has an event ${type}${suggestName(type, known)}`);
    return warnings.length > 0 ? { warnings } : {};
  }

  private get sources(): FeedSource[] {
    return (this.found ??= discover(this.discovery, FeedsEvents).map(({ mark }) => mark));
  }
}
