import { Body, Controller, Post } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Allow } from '../access/allow';
import { Calling } from '../access/caller';
import type { Caller } from '../access/caller';
import { Accepts, Replies } from '../openapi/components';
import { ComputeOdds } from './compute-odds';
import { oddsRequestSchema, oddsSchema } from './odds-schemas';
import type { Odds } from './odds-schemas';

@ApiTags('Analysis')
@Controller('v1/odds')
export class OddsController {
  constructor(private readonly bus: QueryBus) {}

  @Post()
  @Allow('seat')
  @ApiOperation({
    summary: 'Compute the exact odds of one attack',
    description: 'A seat may ask about its own battle only.',
  })
  @Accepts(oddsRequestSchema, {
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
  @Replies(200, oddsSchema, 'The odds')
  computeOdds(@Body() body: unknown, @Calling() caller: Caller): Promise<Odds> {
    return this.bus.execute(new ComputeOdds(body, caller));
  }
}
