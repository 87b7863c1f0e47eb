import { Get, Inject, Param, Post, Put } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiOperation, ApiParam } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow } from '../access/allow';
import { Calling, IdempotencyKey, Routes } from '../access/routes';
import { BattleReader } from '../battles/reading/battle-reader';
import type { ContentChoice } from '../content/content-choice';
import { ContentLibrary } from '../content/content-library';
import type { GameContent } from '../content/game-content';
import { scenarioSchema } from '../content/scenario';
import type { Scenario } from '../content/scenario';
import { TakesBody } from '../http/body';
import { Accepts, EXAMPLE_HASH, Replies } from '../http/documented';
import { CheckedBody, CheckedQuery, TakesNoQuery } from '../http/parameters';
import { GAME_CONTENT } from '../injection';
import type { Caller } from '../requests/caller';
import { RULESET_ID } from '../requests/fields';
import type { Idempotency } from '../requests/idempotency';
import { forbidden } from '../requests/rejection';
import { BrowseContent, BrowseContentDto, ContentVersionDto } from './browse-content';
import { CurrentContent, currentContentSchema, MakeCurrentDto } from './current-content';
import type { CurrentContentView } from './current-content';
import { UploadContent, UploadContentDto, uploadedContentSchema } from './upload-content';
import type { UploadedContent } from './upload-content';

const scenariosSchema = z.object({ scenarios: z.array(scenarioSchema) }).meta({ id: 'Scenarios' });

const RULESET_PARAM = ApiParam({
  name: 'ruleset',
  schema: { ...RULESET_ID, example: 'tactics' },
});
const KIND_PARAM = ApiParam({
  name: 'kind',
  schema: {
    type: 'string',
    ...{ 'x-choices': 'kinds' },
    example: 'monsters',
  },
});

@Routes('v1', 'Content')
export class ContentController {
  constructor(
    private readonly queries: QueryBus,
    private readonly commands: CommandBus,
    private readonly reader: BattleReader,
    private readonly current: CurrentContent,
    private readonly library: ContentLibrary,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
  ) {}

  @Get('scenarios')
  @ApiOperation({ summary: 'List the ready-made set-ups' })
  @Replies(200, scenariosSchema, 'The scenarios')
  listScenarios(): { scenarios: readonly Scenario[] } {
    return { scenarios: this.game.scenarios };
  }

  // Before the kinds, since Express takes the first route that matches.
  @Get('content/:ruleset/current')
  @TakesNoQuery()
  @ApiOperation({ summary: 'See which content is current, and each change of that' })
  @RULESET_PARAM
  @Replies(200, currentContentSchema, 'The current content')
  getCurrentContent(@Param('ruleset') ruleset: string): Promise<CurrentContentView> {
    return this.current.get(ruleset);
  }

  @Put('content/:ruleset/current')
  @ApiOperation({
    summary: 'Make an upload or a rulebook the content of new battles and of characters, on every server',
  })
  @RULESET_PARAM
  @Accepts(MakeCurrentDto, {
    upload: {
      summary: "The server's own content, or put in the hash of an upload",
      value: { contentHash: EXAMPLE_HASH, reason: 'As it was shipped' },
    },
  })
  @Replies(200, currentContentSchema, 'It is current. Battles under way keep their own')
  makeContentCurrent(
    @Param('ruleset') ruleset: string,
    @CheckedBody(MakeCurrentDto) body: MakeCurrentDto,
  ): Promise<CurrentContentView> {
    return this.current.set(ruleset, body);
  }

  @Get('content/:ruleset/:kind')
  @Allow('spectator', 'checked-by-handler')
  @ApiOperation({ summary: 'List the definitions of one kind' })
  @RULESET_PARAM
  @KIND_PARAM
  @Replies(200, 'Definitions', 'The definitions, under the name that their file gives them')
  async listDefinitions(
    @Param('ruleset') ruleset: string,
    @Param('kind') kind: string,
    @CheckedQuery(BrowseContentDto) { tag, classId, ...choice }: BrowseContentDto,
    @Calling() caller: Caller,
  ): Promise<object> {
    const filter = { tag, classId, ...(await this.readableBy(caller, ruleset, choice)) };
    return this.queries.execute(new BrowseContent({ ruleset, kind }, filter));
  }

  @Get('content/:ruleset/:kind/:id')
  @Allow('spectator', 'checked-by-handler')
  @ApiOperation({ summary: 'Read one definition' })
  @RULESET_PARAM
  @KIND_PARAM
  @ApiParam({ name: 'id', type: String, example: 'goblin' })
  @Replies(200, 'Definition', 'The definition, with its defaults filled in')
  async getDefinition(
    @Param('ruleset') ruleset: string,
    @Param('kind') kind: string,
    @Param('id') id: string,
    @CheckedQuery(ContentVersionDto) choice: ContentVersionDto,
    @Calling() caller: Caller,
  ): Promise<object> {
    const filter = await this.readableBy(caller, ruleset, choice);
    return this.queries.execute(new BrowseContent({ ruleset, kind, id }, filter));
  }

  @Post('content/:ruleset')
  @TakesBody({ unparsed: 'json' })
  @ApiOperation({
    summary:
      "Lay files over the server's content or a rulebook, or in its place, and store the result under its hash",
  })
  @RULESET_PARAM
  @Accepts(UploadContentDto, {
    monster: {
      summary: 'A new monster for tactics',
      value: {
        files: {
          'monsters.json': {
            monsters: [
              {
                id: 'troll',
                name: 'Troll',
                baseHealth: 80,
                baseAttack: 9,
                baseDefense: 2,
                baseExperienceValue: 60,
              },
            ],
          },
        },
      },
    },
  })
  @Replies(201, uploadedContentSchema, 'The hash to create battles with, or to make current')
  uploadContent(
    @Param('ruleset') ruleset: string,
    @CheckedBody() body: Uint8Array,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<UploadedContent> {
    return this.commands.execute(new UploadContent(ruleset, body, key));
  }

  /** The content to read. A battle's token may read that battle's content, and no other. */
  private async readableBy(caller: Caller, ruleset: string, choice: ContentChoice): Promise<ContentChoice> {
    if (caller.role === 'operator') return choice;
    const { ruleset: own, contentHash } = await this.reader.open(caller, caller.battleId).head();
    if (ruleset === own && (this.library.hashOf(own, choice) ?? contentHash) === contentHash) {
      return { contentHash };
    }
    throw forbidden("this token may read only its own battle's content");
  }
}
