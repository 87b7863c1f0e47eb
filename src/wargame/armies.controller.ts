import { Body, Controller, Post, Query } from '@nestjs/common';
import { ApiConsumes, ApiOperation, ApiTags } from '@nestjs/swagger';
import { armyInputSchema, importedArmySchema, InvalidArmy, wargame } from '@skald/wargame';
import type { ImportedArmy, WargameContent } from '@skald/wargame';
import { ContentVersionDto } from '../content/browse-content';
import { ContentLibrary } from '../content/content-library';
import { TakesBody } from '../http/body';
import { MAX_LISTED, Problem } from '../http/problem';
import { Accepts, Replies } from '../openapi/components';
import { readArmy } from './read-army';

@ApiTags('Analysis')
@Controller('v1/armies')
export class ArmiesController {
  constructor(private readonly library: ContentLibrary) {}

  @Post('import')
  @TakesBody({ isFile: true })
  @ApiOperation({ summary: 'Read an army list: list text, Army Forge JSON or the native JSON' })
  @ApiConsumes('text/plain', 'application/json')
  @Accepts(armyInputSchema.meta({ id: 'ArmyList' }), {
    text: {
      summary: 'List text',
      value:
        '++ River Patrol [GF 110pts] ++\n\nWatchmen [5] Q4+ D4+ | 110pts | Shielded\n5x Longlock (24", A1)',
    },
  })
  @Replies(200, importedArmySchema, 'The army in its native form. Nothing is stored')
  async importArmy(
    @Body() file: Uint8Array | undefined,
    @Query() { contentHash }: ContentVersionDto,
  ): Promise<ImportedArmy> {
    const content = await this.library.chosen(this.library.ruleset(wargame.id), contentHash);
    const imported = readArmy(file ?? new Uint8Array(), content.compiled as WargameContent);
    if (!(imported instanceof InvalidArmy)) return imported;
    const errors = imported.problems.slice(0, MAX_LISTED).map((problem) => ({ path: '', ...problem }));
    throw new Problem(400, imported.code, imported.detail, { errors });
  }
}
