import type { DiscoverableDecorator, DiscoveryService } from '@nestjs/core';

/** Every provider of the application that has this decorator, with what the decorator was given. */
export function discover<Mark>(
  discovery: DiscoveryService,
  decorator: DiscoverableDecorator<Mark>,
): { instance: unknown; mark: Mark }[] {
  return discovery.getProviders({ metadataKey: decorator.KEY }).map((provider) => ({
    instance: provider.instance as unknown,
    mark: discovery.getMetadataByDecorator(decorator, provider) as Mark,
  }));
}
