import { Delete, Get, Post } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { IdempotencyKey, Routes } from '../access/routes';
import { Accepts, Replies } from '../http/documented';
import { CheckedBody, IdParam, TakesNoQuery } from '../http/parameters';
import type { Idempotency } from '../requests/idempotency';
import {
  endedWebhookSchema,
  NewWebhookDto,
  newWebhookSchema,
  webhookSchema,
  webhooksSchema,
} from './webhook-schemas';
import type { NewWebhook, WebhookView } from './webhook-schemas';
import { Webhooks } from './webhooks';

@Routes('v1/webhooks', 'Webhooks')
export class WebhooksController {
  constructor(private readonly webhooks: Webhooks) {}

  @Post()
  @ApiOperation({ summary: "Have the feed's events posted to a URL, signed, at least once and in order" })
  @Accepts(NewWebhookDto, {
    endings: {
      summary: 'The end of each real battle',
      value: { url: 'http://127.0.0.1:8080/skald', types: ['BattleEnded'], practice: false },
    },
  })
  @Replies(201, newWebhookSchema, 'The webhook, with its secret')
  createWebhook(
    @CheckedBody(NewWebhookDto) body: NewWebhookDto,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<NewWebhook> {
    return this.webhooks.create(body, key);
  }

  @Get()
  @TakesNoQuery()
  @ApiOperation({ summary: 'List the webhooks, oldest first' })
  @Replies(200, webhooksSchema, 'The webhooks')
  async listWebhooks(): Promise<{ webhooks: WebhookView[] }> {
    return { webhooks: await this.webhooks.list() };
  }

  @Get(':id')
  @TakesNoQuery()
  @ApiOperation({ summary: "Read a webhook's position, lag and last failure" })
  @Replies(200, webhookSchema, 'The webhook')
  getWebhook(@IdParam('webhook') id: string): Promise<WebhookView> {
    return this.webhooks.get(id);
  }

  @Delete(':id')
  @TakesNoQuery()
  @ApiOperation({ summary: 'End a webhook' })
  @Replies(200, endedWebhookSchema, 'It has ended. A try that was under way may still arrive')
  async endWebhook(@IdParam('webhook') id: string): Promise<{ webhookId: string }> {
    await this.webhooks.end(id);
    return { webhookId: id };
  }
}
