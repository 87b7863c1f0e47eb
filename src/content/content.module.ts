import { Module } from '@nestjs/common';
import { ContentLibrary } from './content-library';
import { Patches } from './patches';

@Module({ providers: [ContentLibrary, Patches], exports: [ContentLibrary, Patches] })
export class ContentModule {}
