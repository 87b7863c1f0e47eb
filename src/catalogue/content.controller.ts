import { Get, Inject, Param, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiOperation, ApiParam } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow } from '../access/allow';
import { Calling, IdempotencyKey, Routes } from '../access/routes';
import { BattleReader } from '../battles/reading/battle-reader';
import type { GameContent } from '../content/game-content';
import { scenarioSchema } from '../content/scenario';
import type { Scenario } from '../content/scenario';
import { TakesBody } from '../http/body';
import { Accepts, Replies } from '../http/documented';
import { CheckedBody, CheckedQuery } from '../http/parameters';
import { GAME_CONTENT } from '../injection';
import type { Caller } from '../requests/caller';
import { RULESET_ID } from '../requests/fields';
import type { Idempotency } from '../requests/idempotency';
import { forbidden } from '../requests/rejection';
import { BrowseContent, BrowseContentDto, ContentVersionDto } from './browse-content';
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
    @Inject(GAME_CONTENT) private readonly game: GameContent,
  ) {}

  @Get('scenarios')
  @ApiOperation({ summary: 'List the ready-made set-ups' })
  @Replies(200, scenariosSchema, 'The scenarios')
  listScenarios(): { scenarios: readonly Scenario[] } {
    return { scenarios: this.game.scenarios };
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
    @CheckedQuery(BrowseContentDto) { contentHash, tag, classId }: BrowseContentDto,
    @Calling() caller: Caller,
  ): Promise<object> {
    const filter = { tag, classId, contentHash: await this.readableBy(caller, ruleset, contentHash) };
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
    @CheckedQuery(ContentVersionDto) { contentHash }: ContentVersionDto,
    @Calling() caller: Caller,
  ): Promise<object> {
    const filter = { contentHash: await this.readableBy(caller, ruleset, contentHash) };
    return this.queries.execute(new BrowseContent({ ruleset, kind, id }, filter));
  }

  @Post('content/:ruleset')
  @TakesBody({ unparsed: 'json' })
  @ApiOperation({
    summary: "Lay files over the server's content, or in its place, and store the result under its hash",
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
  @Replies(
    201,
    uploadedContentSchema,
    "The hash to create battles with. The server's own content is unchanged",
  )
  uploadContent(
    @Param('ruleset') ruleset: string,
    @CheckedBody() body: Uint8Array,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<UploadedContent> {
    return this.commands.execute(new UploadContent(ruleset, body, key));
  }

  /** The hash to read. A battle's token may read that battle's content, and no other. */
  private async readableBy(
    caller: Caller,
    ruleset: string,
    contentHash: string | undefined,
  ): Promise<string | undefined> {
    if (caller.role === 'operator') return contentHash;
    const battle = await this.reader.open(caller, caller.battleId).head();
    if (ruleset === battle.ruleset && (contentHash ?? battle.contentHash) === battle.contentHash) {
      return battle.contentHash;
    }
    throw forbidden("this token may read only its own battle's content");
  }
}
