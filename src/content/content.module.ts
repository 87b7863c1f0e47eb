import { Module } from '@nestjs/common';
import { ContentLibrary } from './content-library';

@Module({ providers: [ContentLibrary], exports: [ContentLibrary] })
export class ContentModule {}
