import { createPublicKey } from 'node:crypto';
import { Get } from '@nestjs/common';
import type { StreamableFile } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiOperation } from '@nestjs/swagger';
import { hashSchema, receiptSchema, verificationSchema } from '@skald/engine';
import type { Receipt, Verification } from '@skald/engine';
import { z } from 'zod';
import { Allow } from '../access/allow';
import { Calling, Routes } from '../access/routes';
import { ViewDto } from '../battles/reading/audiences';
import { Replies } from '../http/documented';
import { CheckedQuery, IdParam, TakesNoQuery } from '../http/parameters';
import { streamed } from '../http/streamed';
import type { Caller } from '../requests/caller';
import { Keyring } from '../secrets/keyring';
import { ExportBattle } from './export-battle';
import { ExportEvidence } from './export-evidence';
import { GetReceipt } from './get-receipt';
import { VerifyBattle } from './verify-battle';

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

@Routes('v1', 'Audit')
export class AuditController {
  constructor(
    private readonly bus: QueryBus,
    private readonly keyring: Keyring,
  ) {}

  @Get('battles/:id/verification')
  @TakesNoQuery()
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: 'Check the chain, the signatures and the seed, and re-execute every command' })
  @Replies(200, verificationSchema, 'The verdict. Before the end it reveals nothing of the seed')
  verifyBattle(@Calling() caller: Caller, @IdParam('battle') id: string): Promise<Verification> {
    return this.bus.execute(new VerifyBattle(caller, id));
  }

  @Get('battles/:id/receipt')
  @TakesNoQuery()
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: "Get the battle's latest version and hash, signed" })
  @Replies(
    200,
    receiptSchema,
    'A receipt to keep. A log that is later cut short or rewritten fails against it',
  )
  getReceipt(@Calling() caller: Caller, @IdParam('battle') id: string): Promise<Receipt> {
    return this.bus.execute(new GetReceipt(caller, id));
  }

  @Get('battles/:id/export')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: 'Download a battle with its content, to verify offline' })
  @Replies(
    200,
    'BattleExport',
    'The export. Until a battle with secrets ends, it holds only what its reader was shown',
  )
  async exportBattle(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedQuery(ViewDto) { view }: ViewDto,
  ): Promise<StreamableFile> {
    return download(`${id}.skald.json`, await this.bus.execute(new ExportBattle(caller, id, view)));
  }

  @Get('battles/:id/evidence')
  @TakesNoQuery()
  @ApiOperation({ summary: 'Download a battle as it is stored, even one that cannot be loaded' })
  @Replies(
    200,
    'BattleEvidence',
    'An export that nothing vouches for. An event that is no longer a JSON object is given as a string',
  )
  async exportEvidence(@IdParam('battle') id: string): Promise<StreamableFile> {
    return download(`${id}.evidence.skald.json`, await this.bus.execute(new ExportEvidence(id)));
  }

  @Get('keys')
  @Allow('anyone')
  @ApiOperation({ summary: 'List the public signing keys, newest first' })
  @Replies(200, keysSchema, 'The keys')
  listKeys(): z.infer<typeof keysSchema> {
    const keys = this.keyring.trustedKeys.map((keyId, index) => ({
      keyId,
      alg: 'Ed25519' as const,
      pem: pemOf(keyId),
      current: index === 0,
    }));
    return { keys };
  }
}

function download(name: string, json: AsyncIterable<string>): Promise<StreamableFile> {
  const disposition = `attachment; filename="${name}"`;
  return streamed(json, { type: 'application/json; charset=utf-8', disposition });
}

function pemOf(keyId: string): string {
  const key = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(keyId, 'hex').toString('base64url') };
  return createPublicKey({ key, format: 'jwk' }).export({ format: 'pem', type: 'spki' }).toString();
}
