import { Body, Controller, Get, Inject, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import { hashSchema } from '@skald/engine';
import { z } from 'zod';
import { Allow } from '../access/allow';
import { Calling } from '../access/caller';
import type { Caller } from '../access/caller';
import { LiveBattles } from '../battles/live/live-battles';
import { IdempotencyKey } from '../http/idempotency';
import type { Idempotency } from '../http/idempotency';
import { forbidden } from '../http/problem';
import { GAME_CONTENT } from '../injection';
import { Accepts, componentName, Replies } from '../openapi/components';
import { INSTALLED_RULESETS, RULESET_IDS } from '../rulesets/installed-rulesets';
import { BrowseContent, BrowseContentDto, ContentVersionDto, kebabCase } from './browse-content';
import type { GameContent } from './content-folder';
import { scenarioSchema } from './scenario';
import type { Scenario } from './scenario';
import { UploadContent, UploadContentDto, uploadedContentSchema } from './upload-content';
import type { UploadedContent } from './upload-content';

const KINDS = INSTALLED_RULESETS.current.flatMap(({ id, contentFormat }) =>
  Object.entries(contentFormat.kinds).map(([kind, { entry }]) => ({
    kind,
    entry: entry.meta({ id: componentName(id, componentName(kind, 'Entry')) }),
  })),
);
const definitionSchema = z.union(KINDS.map(({ entry }) => entry)).meta({ id: 'Definition' });
const definitionsSchema = z
  .union(KINDS.map(({ kind, entry }) => z.object({ contentHash: hashSchema, [kind]: z.array(entry) })))
  .meta({ id: 'Definitions' });
const scenariosSchema = z.object({ scenarios: z.array(scenarioSchema) }).meta({ id: 'Scenarios' });

const RULESET_PARAM = ApiParam({
  name: 'ruleset',
  schema: { type: 'string', enum: RULESET_IDS, example: 'tactics' },
});
const KIND_PARAM = ApiParam({
  name: 'kind',
  schema: {
    type: 'string',
    enum: [...new Set(KINDS.map(({ kind }) => kebabCase(kind)))],
    example: 'monsters',
  },
});

@ApiTags('Content')
@Controller('v1')
export class ContentController {
  constructor(
    private readonly queries: QueryBus,
    private readonly commands: CommandBus,
    private readonly battles: LiveBattles,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
  ) {}

  @Get('scenarios')
  @ApiOperation({ summary: 'List the ready-made set-ups' })
  @Replies(200, scenariosSchema, 'The scenarios')
  listScenarios(): { scenarios: readonly Scenario[] } {
    return { scenarios: this.game.scenarios };
  }

  @Get('content/:ruleset/:kind')
  @Allow('spectator')
  @ApiOperation({ summary: 'List the definitions of one kind' })
  @RULESET_PARAM
  @KIND_PARAM
  @Replies(200, definitionsSchema, 'The definitions, under the name that their file gives them')
  async listDefinitions(
    @Param('ruleset') ruleset: string,
    @Param('kind') kind: string,
    @Query() { contentHash, tag, classId }: BrowseContentDto,
    @Calling() caller: Caller,
  ): Promise<object> {
    const filter = { tag, classId, contentHash: await this.readableBy(caller, ruleset, contentHash) };
    return this.queries.execute(new BrowseContent({ ruleset, kind }, filter));
  }

  @Get('content/:ruleset/:kind/:id')
  @Allow('spectator')
  @ApiOperation({ summary: 'Read one definition' })
  @RULESET_PARAM
  @KIND_PARAM
  @ApiParam({ name: 'id', type: String, example: 'goblin' })
  @Replies(200, definitionSchema, 'The definition, with its defaults filled in')
  async getDefinition(
    @Param('ruleset') ruleset: string,
    @Param('kind') kind: string,
    @Param('id') id: string,
    @Query() { contentHash }: ContentVersionDto,
    @Calling() caller: Caller,
  ): Promise<object> {
    const filter = { contentHash: await this.readableBy(caller, ruleset, contentHash) };
    return this.queries.execute(new BrowseContent({ ruleset, kind, id }, filter));
  }

  @Post('content/:ruleset')
  @ApiOperation({ summary: "Lay files over the server's content, and store the result under its hash" })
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
    @Body() { files }: UploadContentDto,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<UploadedContent> {
    return this.commands.execute(new UploadContent(ruleset, files, key));
  }

  /** The hash to read. A battle's token may read that battle's content, and no other. */
  private async readableBy(
    caller: Caller,
    ruleset: string,
    contentHash: string | undefined,
  ): Promise<string | undefined> {
    if (caller.role === 'operator') return contentHash;
    const battle = await this.battles.head(caller.battleId);
    if (ruleset === battle.ruleset && (contentHash ?? battle.contentHash) === battle.contentHash) {
      return battle.contentHash;
    }
    throw forbidden("this token may read only its own battle's content");
  }
}
