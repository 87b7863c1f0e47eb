import { Module } from '@nestjs/common';
import { BattlesModule } from '../battles/battles.module';
import { CommandCharacterHandler, CreateCharacterHandler } from './character-commands';
import { GetCharacterHandler, ReadLedgerHandler } from './character-queries';
import { CharacterRoster } from './character-roster';
import { Characters } from './characters';
import { CharactersController } from './characters.controller';
import { RewardsProcess } from './rewards.process';
import { Settlements } from './settlements';

@Module({
  imports: [BattlesModule],
  controllers: [CharactersController],
  providers: [
    Characters,
    Settlements,
    CharacterRoster,
    RewardsProcess,
    CreateCharacterHandler,
    CommandCharacterHandler,
    GetCharacterHandler,
    ReadLedgerHandler,
  ],
})
export class CharactersModule {}
