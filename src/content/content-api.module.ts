import { Module } from '@nestjs/common';
import { BattlesModule } from '../battles/battles.module';
import { BrowseContentHandler } from './browse-content';
import { ContentController } from './content.controller';
import { ContentModule } from './content.module';
import { UploadContentHandler } from './upload-content';

/** Apart from `ContentModule`, since battles need the content and these routes need the battles. */
@Module({
  imports: [BattlesModule, ContentModule],
  controllers: [ContentController],
  providers: [BrowseContentHandler, UploadContentHandler],
})
export class ContentApiModule {}
