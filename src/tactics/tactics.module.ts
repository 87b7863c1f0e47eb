import { Module } from '@nestjs/common';
import { BattlesModule } from '../battles/battles.module';
import { ZonesController } from './zones.controller';

@Module({ imports: [BattlesModule], controllers: [ZonesController] })
export class TacticsModule {}
