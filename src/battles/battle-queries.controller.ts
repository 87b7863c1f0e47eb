import { Get, Param, Req, Res } from '@nestjs/common';
import type { StreamableFile } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiHeader, ApiOperation, ApiParam, ApiResponse } from '@nestjs/swagger';
import { Allow } from '../access/allow';
import { Calling, Routes } from '../access/routes';
import { Replies, RepliesWithText } from '../http/documented';
import type { HttpReply, HttpRequest } from '../http/exchange';
import { CheckedQuery, IdParam } from '../http/parameters';
import { lastEventIdOf } from '../http/server-sent-events';
import { streamed } from '../http/streamed';
import type { Caller } from '../requests/caller';
import type { JsonText } from '../requests/json-text';
import { FiltersByMetadata } from '../requests/metadata';
import { battlePageSchema, ListBattles, ListBattlesDto } from './list/list-battles';
import type { BattlePage } from './list/list-battles';
import { ExamineCombatant } from './queries/examine-combatant';
import { AtVersionDto, GetBattle } from './queries/get-battle';
import { GetStatistics } from './queries/get-statistics';
import { ListActions } from './queries/list-actions';
import { ListEvents, ListEventsDto, ViewAfterDto } from './queries/list-events';
import { NarrateBattle } from './queries/narrate-battle';
import { ViewDto } from './reading/audiences';
import { BattleStreams } from './stream/battle-streams';

@Routes('v1/battles', 'Battles')
export class BattleQueriesController {
  constructor(
    private readonly bus: QueryBus,
    private readonly streams: BattleStreams,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List battles, newest first' })
  @FiltersByMetadata('battles')
  @Replies(200, battlePageSchema, 'A page of battles. It follows commands within moments')
  listBattles(@CheckedQuery(ListBattlesDto) filter: ListBattlesDto): Promise<BattlePage> {
    return this.bus.execute(new ListBattles(filter));
  }

  @Get(':id')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: "Read a battle's state, now or at any version" })
  @Replies(200, 'Battle', 'The battle')
  getBattle(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedQuery(AtVersionDto) { version, view }: AtVersionDto,
  ): Promise<JsonText> {
    return this.bus.execute(new GetBattle(caller, id, version, view));
  }

  @Get(':id/actions')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: 'List commands that can be posted back as they are' })
  @Replies(200, 'Actions', "The legal commands; for a seat, its own team's")
  listActions(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedQuery(ViewDto) { view }: ViewDto,
  ): Promise<JsonText> {
    return this.bus.execute(new ListActions(caller, id, view));
  }

  @Get(':id/events')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: "Read a battle's events" })
  @Replies(200, 'EventPage', 'A page of events')
  listEvents(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedQuery(ListEventsDto) filter: ListEventsDto,
  ): Promise<JsonText> {
    return this.bus.execute(new ListEvents(caller, id, filter));
  }

  @Get(':id/stream')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: 'Follow a battle as server-sent events' })
  @ApiHeader({ name: 'Last-Event-ID', description: 'The version to resume after. It outranks `after`' })
  @RepliesWithText(
    'text/event-stream',
    '`id` is the version and `data` a BattleEvent. It ends after BattleClosed',
  )
  @ApiResponse({ status: 204, description: 'The battle is closed, and has no later event' })
  followBattle(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedQuery(ViewAfterDto) { after = 0, view }: ViewAfterDto,
    @Req() request: HttpRequest,
    @Res() reply: HttpReply,
  ): Promise<void> {
    const from = { after: lastEventIdOf(request, 10, 'a version') ?? after, view };
    return this.streams.open(caller, id, from, { request, reply });
  }

  @Get(':id/log')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: 'Read the fight as prose' })
  @RepliesWithText('text/plain', 'A line for each event: its version, two spaces, and what happened')
  async narrateBattle(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedQuery(ViewAfterDto) { after, view }: ViewAfterDto,
  ): Promise<StreamableFile> {
    return streamed(await this.bus.execute(new NarrateBattle(caller, id, after, view)), {
      type: 'text/plain; charset=utf-8',
    });
  }

  @Get(':id/stats')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: 'Read what each combatant did, and how its dice fell' })
  @Replies(200, 'BattleStatistics', 'The statistics so far')
  getStatistics(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedQuery(ViewDto) { view }: ViewDto,
  ): Promise<JsonText> {
    return this.bus.execute(new GetStatistics(caller, id, view));
  }

  @Get(':id/combatants/:combatantId')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: 'Examine one combatant or unit' })
  @ApiParam({ name: 'combatantId', type: String, example: 'ayla' })
  @Replies(200, 'BattleExamination', 'All that a player may learn of it')
  examineCombatant(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @Param('combatantId') combatantId: string,
    @CheckedQuery(AtVersionDto) { version, view }: AtVersionDto,
  ): Promise<JsonText> {
    return this.bus.execute(new ExamineCombatant(caller, id, combatantId, version, view));
  }
}
