import { Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { BattlesModule } from '../battles/battles.module';
import { ContentModule } from '../content/content.module';
import { AuditController } from './audit.controller';
import { ExportBattleHandler } from './export-battle';
import { ExportEvidenceHandler } from './export-evidence';
import { FindBattlesHandler } from './find-battles';
import { GetReceiptHandler } from './get-receipt';
import { ImportBattleHandler } from './import-battle';
import { VerifyBattleHandler } from './verify-battle';

@Module({
  imports: [CqrsModule, BattlesModule, ContentModule],
  controllers: [AuditController],
  providers: [
    VerifyBattleHandler,
    GetReceiptHandler,
    ExportBattleHandler,
    ExportEvidenceHandler,
    ImportBattleHandler,
    FindBattlesHandler,
  ],
})
export class AuditModule {}
