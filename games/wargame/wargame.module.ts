import { Module } from '@nestjs/common';
import { ContentModule } from '@skald/server/for-games';
import { ArmiesController } from './armies.controller';
import { MatchupsController } from './matchups.controller';

/** The server's part of `wargame`: reading army lists, and setting them against each other. */
@Module({ imports: [ContentModule], controllers: [ArmiesController, MatchupsController] })
export class WargameModule {}
