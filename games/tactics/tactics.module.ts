import { Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { BattlesModule, ContentModule, ErasureModule } from '@skald/server/for-games';
import { CommandCharacterHandler, CreateCharacterHandler } from './characters/character-commands';
import { CharacterEraser } from './characters/character-eraser';
import { CharacterList } from './characters/character-list';
import { GetCharacterHandler, ReadLedgerHandler } from './characters/character-queries';
import { CharacterRoster } from './characters/character-roster';
import { Characters } from './characters/characters';
import { CharactersController } from './characters/characters.controller';
import { RewardsProcess } from './characters/rewards.process';
import { Settlements } from './characters/settlements';
import { ZonesController } from './zones.controller';

/** The server's part of `tactics`: its zones, and characters that are kept between battles. */
@Module({
  imports: [CqrsModule, BattlesModule, ContentModule, ErasureModule],
  controllers: [ZonesController, CharactersController],
  providers: [
    Characters,
    CharacterList,
    CharacterEraser,
    Settlements,
    CharacterRoster,
    RewardsProcess,
    CreateCharacterHandler,
    CommandCharacterHandler,
    GetCharacterHandler,
    ReadLedgerHandler,
  ],
})
export class TacticsModule {}
