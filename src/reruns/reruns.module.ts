import { Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { BattlesModule } from '../battles/battles.module';
import { ContentModule } from '../content/content.module';
import { RerunBattleHandler } from './rerun-battle';
import { RerunsController } from './reruns.controller';

@Module({
  imports: [CqrsModule, BattlesModule, ContentModule],
  controllers: [RerunsController],
  providers: [RerunBattleHandler],
})
export class RerunsModule {}
