import { Post } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiOperation } from '@nestjs/swagger';
import { rerunSchema } from '@skald/engine';
import type { RerunReport } from '@skald/engine';
import { Calling, Routes } from '../access/routes';
import { requireOne } from '../content/content-choice';
import { Accepts, EXAMPLE_HASH, Replies } from '../http/documented';
import { CheckedBody, IdParam } from '../http/parameters';
import type { Caller } from '../requests/caller';
import { Hash, RulebookId } from '../requests/fields';
import { RerunBattle } from './rerun-battle';

class RerunDto {
  @Hash({ description: 'The content to play it with, such as an upload. Required without `rulebook`' })
  readonly contentHash?: string;

  @RulebookId('A rulebook to play it by, in place of `contentHash`')
  readonly rulebook?: string;
}

@Routes('v1/battles', 'Analysis')
export class RerunsController {
  constructor(private readonly bus: QueryBus) {}

  @Post(':id/reruns')
  @ApiOperation({ summary: 'Play an ended battle again with other content, and see what would have changed' })
  @Accepts(RerunDto, {
    upload: {
      summary: "The server's own content, or put in the hash of an upload",
      value: { contentHash: EXAMPLE_HASH },
    },
  })
  @Replies(200, rerunSchema, 'What differs. Nothing is stored')
  rerunBattle(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedBody(RerunDto) choice: RerunDto,
  ): Promise<RerunReport> {
    requireOne(choice);
    return this.bus.execute(new RerunBattle(caller, id, choice));
  }
}
