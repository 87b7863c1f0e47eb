import { Module } from '@nestjs/common';
import { ContentModule } from '@skald/server/for-games';
import { ArmiesController } from './armies.controller';

/** The server's part of `wargame`: reading army lists. */
@Module({ imports: [ContentModule], controllers: [ArmiesController] })
export class WargameModule {}
