import { Post } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiOperation } from '@nestjs/swagger';
import { Allow } from '../access/allow';
import { Calling, Routes } from '../access/routes';
import { Accepts, Replies } from '../http/documented';
import { CheckedBody } from '../http/parameters';
import type { Caller } from '../requests/caller';
import type { JsonText } from '../requests/json-text';
import { ComputeOdds } from './compute-odds';

@Routes('v1/odds', 'Analysis')
export class OddsController {
  constructor(private readonly bus: QueryBus) {}

  @Post()
  @Allow('seat', 'checked-by-handler')
  @ApiOperation({
    summary: 'Compute the exact odds of one attack',
    description: 'A seat may ask about its own battle only.',
  })
  @Accepts('OddsRequest', {
    matchup: {
      summary: 'One wargame unit shoots at another',
      value: {
        ruleset: 'wargame',
        attacker: 'Wardens [5] Q4+ D4+ | 100pts\n5x Rifle (24", A1, AP(1))',
        defender: 'Raiders [10] Q5+ D5+ | 90pts\n10x Club (A1)',
        situation: { kind: 'shoot', distance: 18 },
      },
    },
  })
  @Replies(200, 'Odds', 'The odds')
  computeOdds(@CheckedBody() body: unknown, @Calling() caller: Caller): Promise<JsonText> {
    return this.bus.execute(new ComputeOdds(caller, body));
  }
}
