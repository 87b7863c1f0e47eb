import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { BattlesModule } from '../battles/battles.module';
import { Feed } from './feed';
import { FeedSources } from './feed-sources';
import { FeedStreams } from './feed-streams';
import { FeedController } from './feed.controller';
import { FeedProjection } from './feed.projection';

@Module({
  imports: [DiscoveryModule, BattlesModule],
  controllers: [FeedController],
  providers: [Feed, FeedSources, FeedStreams, FeedProjection],
  exports: [Feed, FeedSources],
})
export class FeedModule {}
