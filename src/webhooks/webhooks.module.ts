import { Module } from '@nestjs/common';
import { FeedModule } from '../feed/feed.module';
import { DeliveriesProcess } from './deliveries.process';
import { WebhookRecords } from './webhook-records';
import { Webhooks } from './webhooks';
import { WebhooksController } from './webhooks.controller';

@Module({
  imports: [FeedModule],
  controllers: [WebhooksController],
  providers: [Webhooks, WebhookRecords, DeliveriesProcess],
  exports: [Webhooks],
})
export class WebhooksModule {}
