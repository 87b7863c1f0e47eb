import { Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { BattlesModule } from '../battles/battles.module';
import { ContentModule } from '../content/content.module';
import { BrowseContentHandler } from './browse-content';
import { ContentController } from './content.controller';
import { CurrentContent } from './current-content';
import { RulesetsController } from './rulesets.controller';
import { ServersFiles } from './servers-files';
import { UploadContentHandler } from './upload-content';

/** What can be played: rulesets, scenarios and content. It is above `ContentModule`, since its routes need the battles. */
@Module({
  imports: [CqrsModule, BattlesModule, ContentModule],
  controllers: [ContentController, RulesetsController],
  providers: [BrowseContentHandler, UploadContentHandler, CurrentContent, ServersFiles],
})
export class CatalogueModule {}
