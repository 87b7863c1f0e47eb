import { Post } from '@nestjs/common';
import { ApiConsumes, ApiOperation } from '@nestjs/swagger';
import {
  Accepts,
  CheckedBody,
  CheckedQuery,
  ContentLibrary,
  ContentVersionDto,
  MAX_LISTED,
  Rejection,
  Replies,
  Routes,
  TakesBody,
} from '@skald/server/for-games';
import { armyInputSchema, importedArmySchema, InvalidArmy, wargame } from '@skald/wargame';
import type { ImportedArmy, WargameContent } from '@skald/wargame';
import { readArmy } from './read-army';

@Routes('v1/armies', 'Analysis')
export class ArmiesController {
  constructor(private readonly library: ContentLibrary) {}

  @Post('import')
  @TakesBody({ unparsed: 'file' })
  @ApiOperation({ summary: 'Read an army list: list text, an Army Forge export or book, or the native JSON' })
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
    @CheckedBody() file: Uint8Array,
    @CheckedQuery(ContentVersionDto) choice: ContentVersionDto,
  ): Promise<ImportedArmy> {
    const content = await this.library.chosen(this.library.ruleset(wargame.id), choice);
    const imported = readArmy(file, content.compiled as WargameContent);
    if (!(imported instanceof InvalidArmy)) return imported;
    const errors = imported.problems.slice(0, MAX_LISTED).map((problem) => ({ path: '', ...problem }));
    throw new Rejection('invalid', imported.code, imported.detail, { errors });
  }
}
