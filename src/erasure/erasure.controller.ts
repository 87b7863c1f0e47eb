import { Delete } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { z } from 'zod';
import { Routes } from '../access/routes';
import { Replies } from '../http/documented';
import { IdParam, TakesNoQuery } from '../http/parameters';
import { Erasures } from '../projections/erasures';
import { BattleEraser } from './battle-eraser';
import type { ErasedBattle } from './battle-eraser';

const erasedBattleSchema = z
  .object({
    battleId: z.string(),
    hash: z.string().describe('Of its last event. Only an export that ends in it can bring the battle back'),
    erasedAt: z.string(),
  })
  .meta({ id: 'ErasedBattle' });

@Routes('v1/battles', 'Battles')
export class ErasureController {
  constructor(
    private readonly eraser: BattleEraser,
    private readonly erasures: Erasures,
  ) {}

  @Delete(':id')
  @TakesNoQuery()
  @ApiOperation({ summary: 'Erase a closed battle, once its rewards are paid' })
  @Replies(200, erasedBattleSchema, 'All that is kept of it. Its routes, and this one, now answer 410')
  async eraseBattle(@IdParam('battle') id: string): Promise<ErasedBattle> {
    const erased = await this.eraser.erase(id);
    await this.erasures.forgotten();
    return erased;
  }
}
