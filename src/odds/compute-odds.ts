import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { idSchema } from '@skald/engine';
import type { Refusal, Ruleset, RulesetTypes } from '@skald/engine';
import { tactics, tacticsOdds, tacticsOddsSchema } from '@skald/tactics';
import { z } from 'zod';
import { requireAccessTo } from '../access/caller';
import type { Caller } from '../access/caller';
import { Positions } from '../battles/queries/positions';
import { requireUuid } from '../http/ids';
import { accepted, invalidField, shaped } from '../http/problem';

function positionRequest<T extends RulesetTypes>({ id, schemas }: Ruleset<T>): z.ZodType<PositionRequest<T>> {
  return z.strictObject({
    ruleset: z.literal(id),
    battleId: idSchema,
    version: z.int().min(1).optional().describe('By default the latest'),
    command: schemas.command,
  });
}

interface PositionRequest<T extends RulesetTypes> {
  readonly battleId: string;
  readonly version?: number | undefined;
  readonly command: T['command'];
}

const tacticsRequestSchema = positionRequest(tactics);

export const oddsRequestSchema = z.union([tacticsRequestSchema]).meta({ id: 'OddsRequest' });
export const oddsSchema = z.union([tacticsOddsSchema]).meta({ id: 'Odds' });
export type Odds = z.infer<typeof oddsSchema>;

export class ComputeOdds extends Query<Odds> {
  constructor(
    readonly body: unknown,
    readonly caller: Caller,
  ) {
    super();
  }
}

/** Odds are computed over every way that the dice could fall. They never see a battle's seed. */
@QueryHandler(ComputeOdds)
export class ComputeOddsHandler implements IQueryHandler<ComputeOdds> {
  constructor(private readonly positions: Positions) {}

  execute({ body, caller }: ComputeOdds): Promise<Odds> {
    return this.inPosition(tactics, shaped(tacticsRequestSchema, body), caller, tacticsOdds);
  }

  private inPosition<T extends RulesetTypes>(
    ruleset: Ruleset<T>,
    { battleId, version, command }: PositionRequest<T>,
    caller: Caller,
    oddsOf: (state: T['state'], content: T['content'], command: T['command']) => Odds | Refusal,
  ): Promise<Odds> {
    requireAccessTo(caller, battleId);
    return this.positions.read(requireUuid('battle', battleId), version, ({ battle, content }) => {
      if (battle.ruleset !== ruleset.id)
        throw invalidField('ruleset', `must be ${battle.ruleset} for this battle`);
      return accepted(oddsOf(battle.state, content, command));
    });
  }
}
