import { Module } from '@nestjs/common';
import { ContentModule } from '../content/content.module';
import { ArmiesController } from './armies.controller';

@Module({ imports: [ContentModule], controllers: [ArmiesController] })
export class WargameModule {}
