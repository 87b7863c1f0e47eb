import { Controller, Get, Query } from '@nestjs/common';
import type { StreamableFile } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  battleExportSchema,
  hashSchema,
  publicKeyOf,
  receiptSchema,
  verificationSchema,
} from '@skald/engine';
import type { Receipt, Verification } from '@skald/engine';
import { z } from 'zod';
import { Allow } from '../access/allow';
import { battleEventSchema } from '../battles/battle-schemas';
import { ledgerEventSchema } from '../characters/character-schemas';
import { IdParam } from '../http/ids';
import type { JsonText } from '../http/json-text';
import { TakesNoQuery } from '../http/no-query';
import { streamed } from '../http/streamed';
import { Replies } from '../openapi/components';
import { Keyring } from '../secrets/keyring';
import { ExportBattle } from './export-battle';
import { GetReceipt } from './get-receipt';
import { ListFeed, ListFeedDto } from './list-feed';
import { VerifyBattle } from './verify-battle';

const exportSchema = battleExportSchema
  .extend({ events: z.array(battleEventSchema) })
  .meta({ id: 'BattleExport' });

const feedPageSchema = z
  .object({
    events: z.array(z.union([battleEventSchema, ledgerEventSchema]).meta({ id: 'FeedEvent' })),
    next: z.string().nullable().describe('The next `cursor`, or null at the end'),
    last: z.string().describe('A `cursor` for what comes after this page, even if nothing has yet'),
  })
  .meta({ id: 'FeedPage' });

const keysSchema = z
  .object({
    keys: z.array(
      z.object({
        keyId: hashSchema.describe('The public key itself, in hex'),
        alg: z.literal('Ed25519'),
        pem: z.string(),
        current: z.boolean().describe('Whether this server signs with it now'),
      }),
    ),
  })
  .meta({ id: 'Keys' });

@ApiTags('Audit')
@Controller('v1')
export class AuditController {
  constructor(
    private readonly bus: QueryBus,
    private readonly keyring: Keyring,
  ) {}

  @Get('battles/:id/verification')
  @TakesNoQuery()
  @Allow('spectator')
  @ApiOperation({ summary: 'Check the chain, the signatures and the seed, and re-execute every command' })
  @Replies(200, verificationSchema, 'The verdict. Before the end it reveals nothing of the seed')
  verifyBattle(@IdParam('battle') id: string): Promise<Verification> {
    return this.bus.execute(new VerifyBattle(id));
  }

  @Get('battles/:id/receipt')
  @TakesNoQuery()
  @Allow('spectator')
  @ApiOperation({ summary: "Get the battle's latest version and hash, signed" })
  @Replies(
    200,
    receiptSchema,
    'A receipt to keep. A log that is later cut short or rewritten fails against it',
  )
  getReceipt(@IdParam('battle') id: string): Promise<Receipt> {
    return this.bus.execute(new GetReceipt(id));
  }

  @Get('battles/:id/export')
  @TakesNoQuery()
  @Allow('spectator')
  @ApiOperation({ summary: 'Download a battle with its content, to verify offline' })
  @Replies(200, exportSchema, 'The export')
  async exportBattle(@IdParam('battle') id: string): Promise<StreamableFile> {
    const headers = {
      type: 'application/json; charset=utf-8',
      disposition: `attachment; filename="${id}.skald.json"`,
    };
    return streamed(await this.bus.execute(new ExportBattle(id)), headers);
  }

  @Get('events')
  @ApiOperation({ summary: 'Read the events of all battles and characters, in commit order' })
  @Replies(200, feedPageSchema, 'A page of events. It follows commands within moments')
  listFeed(@Query() filter: ListFeedDto): Promise<JsonText> {
    return this.bus.execute(new ListFeed(filter));
  }

  @Get('keys')
  @Allow('anyone')
  @ApiOperation({ summary: 'List the public signing keys, newest first' })
  @Replies(200, keysSchema, 'The keys')
  listKeys(): z.infer<typeof keysSchema> {
    const keys = this.keyring.trustedKeys.map((keyId, index) => ({
      keyId,
      alg: 'Ed25519' as const,
      pem: publicKeyOf(keyId).export({ format: 'pem', type: 'spki' }).toString(),
      current: index === 0,
    }));
    return { keys };
  }
}
