import { Controller, Get, Param, Query, Req, Res } from '@nestjs/common';
import type { StreamableFile } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiHeader, ApiOperation, ApiParam, ApiQuery, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { BattleStatistics } from '@skald/engine';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Allow } from '../access/allow';
import { Calling } from '../access/caller';
import type { Caller } from '../access/caller';
import { IdParam } from '../http/ids';
import type { JsonText } from '../http/json-text';
import { TakesNoQuery } from '../http/no-query';
import { invalidField } from '../http/problem';
import { streamed } from '../http/streamed';
import { Replies, RepliesWithText } from '../openapi/components';
import {
  actionsSchema,
  battleViewSchema,
  eventPageSchema,
  examinationSchema,
  statisticsSchema,
} from './battle-schemas';
import { battlePageSchema, ListBattles, ListBattlesDto, METADATA_FILTER } from './list/list-battles';
import type { BattlePage } from './list/list-battles';
import { ExamineCombatant } from './queries/examine-combatant';
import { GetBattle } from './queries/get-battle';
import { GetStatistics } from './queries/get-statistics';
import { ListActions } from './queries/list-actions';
import { AfterDto, ListEvents, ListEventsDto } from './queries/list-events';
import { NarrateBattle } from './queries/narrate-battle';
import { AtVersionDto } from './queries/positions';
import { BattleStreams } from './stream/battle-streams';

@ApiTags('Battles')
@Controller('v1/battles')
export class BattleQueriesController {
  constructor(
    private readonly bus: QueryBus,
    private readonly streams: BattleStreams,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List battles, newest first' })
  @ApiQuery({
    name: 'metadata',
    required: false,
    description:
      'Only battles with all of this metadata. Each entry is a parameter of its own: `metadata.match=42`',
    style: 'form',
    explode: true,
    schema: METADATA_FILTER,
    example: { 'metadata.match': '42' },
  })
  @Replies(200, battlePageSchema, 'A page of battles. It follows commands within moments')
  listBattles(@Query() filter: ListBattlesDto): Promise<BattlePage> {
    return this.bus.execute(new ListBattles(filter));
  }

  @Get(':id')
  @Allow('spectator')
  @ApiOperation({ summary: "Read a battle's state, now or at any version" })
  @Replies(200, battleViewSchema, 'The battle')
  getBattle(@IdParam('battle') id: string, @Query() { version }: AtVersionDto): Promise<JsonText> {
    return this.bus.execute(new GetBattle(id, version));
  }

  @Get(':id/actions')
  @TakesNoQuery()
  @Allow('spectator')
  @ApiOperation({ summary: 'List commands that can be posted back as they are' })
  @Replies(200, actionsSchema, "The legal commands; for a seat, its own team's")
  listActions(@IdParam('battle') id: string, @Calling() caller: Caller): Promise<JsonText> {
    return this.bus.execute(new ListActions(id, caller));
  }

  @Get(':id/events')
  @Allow('spectator')
  @ApiOperation({ summary: "Read a battle's events" })
  @Replies(200, eventPageSchema, 'A page of events')
  listEvents(@IdParam('battle') id: string, @Query() filter: ListEventsDto): Promise<JsonText> {
    return this.bus.execute(new ListEvents(id, filter));
  }

  @Get(':id/stream')
  @Allow('spectator')
  @ApiOperation({ summary: 'Follow a battle as server-sent events' })
  @ApiHeader({ name: 'Last-Event-ID', description: 'The version to resume after. It outranks `after`' })
  @RepliesWithText(
    'text/event-stream',
    '`id` is the version and `data` a BattleEvent. It ends after BattleClosed',
  )
  @ApiResponse({ status: 204, description: 'The battle is closed, and has no later event' })
  followBattle(
    @IdParam('battle') id: string,
    @Query() { after = 0 }: AfterDto,
    @Calling() caller: Caller,
    @Req() { headers }: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const resumed = String(headers['last-event-id'] ?? '');
    if (!/^\d{0,10}$/.test(resumed)) throw invalidField('Last-Event-ID', 'must be a version');
    return this.streams.open(id, resumed === '' ? after : Number(resumed), caller, reply);
  }

  @Get(':id/log')
  @Allow('spectator')
  @ApiOperation({ summary: 'Read the fight as prose' })
  @RepliesWithText('text/plain', 'A line for each event: its version, two spaces, and what happened')
  async narrateBattle(@IdParam('battle') id: string, @Query() { after }: AfterDto): Promise<StreamableFile> {
    return streamed(await this.bus.execute(new NarrateBattle(id, after)), {
      type: 'text/plain; charset=utf-8',
    });
  }

  @Get(':id/stats')
  @TakesNoQuery()
  @Allow('spectator')
  @ApiOperation({ summary: 'Read what each combatant did, and how its dice fell' })
  @Replies(200, statisticsSchema, 'The statistics so far')
  getStatistics(@IdParam('battle') id: string): Promise<BattleStatistics> {
    return this.bus.execute(new GetStatistics(id));
  }

  @Get(':id/combatants/:combatantId')
  @Allow('spectator')
  @ApiOperation({ summary: 'Examine one combatant or unit' })
  @ApiParam({ name: 'combatantId', type: String, example: 'ayla' })
  @Replies(200, examinationSchema, 'All that a player may learn of it')
  examineCombatant(
    @IdParam('battle') id: string,
    @Param('combatantId') combatantId: string,
    @Query() { version }: AtVersionDto,
  ): Promise<JsonText> {
    return this.bus.execute(new ExamineCombatant(id, combatantId, version));
  }
}
