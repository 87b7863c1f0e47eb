import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AccessGuard } from './access.guard';
import { BattleTokens } from './battle-tokens';

@Module({
  providers: [BattleTokens, { provide: APP_GUARD, useClass: AccessGuard }],
  exports: [BattleTokens],
})
export class AccessModule {}
