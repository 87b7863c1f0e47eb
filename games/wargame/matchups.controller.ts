import { Post } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import {
  Accepts,
  Calling,
  CheckedBody,
  claimOf,
  contentChoiceShape,
  ContentLibrary,
  Replies,
  Routes,
  parseOrReject,
  Workers,
} from '@skald/server/for-games';
import type { Caller, JsonText } from '@skald/server/for-games';
import { matchupsRequestSchema, matchupsSchema, wargame } from '@skald/wargame';

const requestSchema = matchupsRequestSchema.extend(contentChoiceShape).meta({ id: 'MatchupsRequest' });

@Routes('v1/matchups', 'Analysis')
export class MatchupsController {
  constructor(
    private readonly library: ContentLibrary,
    private readonly workers: Workers,
  ) {}

  @Post()
  @ApiOperation({
    summary: 'Compute the exact odds of each unit of one wargame list against each of another',
  })
  @Accepts(requestSchema, {
    lists: {
      summary: 'Two lists as text',
      value: {
        rulebook: 'opr-3.5',
        attackers: 'Outriders [3] Q4+ D4+ | 120pts | Fast, Impact(1)\n3x Carbine (18", A1), 3x Sabre (A2)',
        defenders: 'Pikes [10] Q5+ D5+ | 100pts\n10x Pike (A1, Counter)',
        distance: 12,
      },
    },
  })
  @Replies(200, matchupsSchema, 'For each pair of units, a shot and a charge')
  async computeMatchups(@CheckedBody() body: unknown, @Calling() caller: Caller): Promise<JsonText> {
    const question = parseOrReject(requestSchema, body ?? {});
    const ruleset = this.library.ruleset(wargame.id);
    const content = await this.library.chosen(ruleset, question);
    return this.workers.run('tableOfMatchUps', { ruleset, content }, question, claimOf(caller, ''));
  }
}
