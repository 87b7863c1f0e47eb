import { Get, Inject } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { Rulesets } from '@skald/engine';
import { z } from 'zod';
import { Allow } from '../access/allow';
import { Routes } from '../access/routes';
import type { GameContent } from '../content/game-content';
import { rulebookSummarySchema } from '../content/rulebooks';
import { Replies } from '../http/documented';
import { TakesNoQuery } from '../http/parameters';
import { GAME_CONTENT } from '../injection';

const rulesetsSchema = z
  .object({
    rulesets: z.array(
      z.object({
        id: z.string(),
        rulesVersions: z
          .array(z.int())
          .describe('Oldest first. New battles get the last, unless they ask for another'),
        rulebooks: z.array(rulebookSummarySchema).describe('What a request may name as its `rulebook`'),
        contentKinds: z
          .array(
            z.object({
              name: z.string(),
              idField: z.string().describe('The field that tells its entries apart'),
              mapValueField: z
                .string()
                .optional()
                .describe('Set if files hold it as a map from each id to the value of this field'),
              files: z.array(z.string()).readonly().describe('The files that may hold it'),
            }),
          )
          .describe('What its content is made of'),
      }),
    ),
  })
  .meta({ id: 'Rulesets' });

@Routes('v1/rulesets', 'Content')
export class RulesetsController {
  constructor(
    private readonly rulesets: Rulesets,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
  ) {}

  @Get()
  @TakesNoQuery()
  @Allow('anyone')
  @ApiOperation({ summary: 'List the loaded rulesets, with their rulebooks' })
  @Replies(200, rulesetsSchema, 'The rulesets')
  listRulesets(): z.infer<typeof rulesetsSchema> {
    return {
      rulesets: this.rulesets.games.map(({ newest, versions }) => ({
        id: newest.id,
        rulesVersions: versions.map(({ rulesVersion }) => rulesVersion),
        rulebooks: this.game.rulebooks.summariesOf(newest.id),
        contentKinds: Object.entries(newest.contentFormat.kinds).map(
          ([name, { idField, mapValueField, files }]) => ({
            name,
            idField,
            mapValueField,
            files,
          }),
        ),
      })),
    };
  }
}
