import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { tactics, zoneSchema, zonesOf } from '@skald/tactics';
import type { TacticsState } from '@skald/tactics';
import { z } from 'zod';
import { Allow } from '../access/allow';
import { AtVersionDto, Positions } from '../battles/queries/positions';
import { Id, WholeNumber } from '../http/fields';
import { IdParam } from '../http/ids';
import type { JsonText } from '../http/json-text';
import { invalidField } from '../http/problem';
import { Replies } from '../openapi/components';

export class ListZonesDto extends AtVersionDto {
  @WholeNumber({ min: 0, inText: true, description: 'With `y`: only zones that cover this cell' })
  readonly x?: number;

  @WholeNumber({ min: 0, inText: true })
  readonly y?: number;

  @Id()
  readonly casterId?: string;
}

const zonesSchema = z.object({ zones: z.array(zoneSchema) }).meta({ id: 'Zones' });

@ApiTags('Battles')
@Controller('v1/battles')
export class ZonesController {
  constructor(private readonly positions: Positions) {}

  @Get(':id/zones')
  @Allow('spectator')
  @ApiOperation({ summary: 'List the active zones' })
  @Replies(200, zonesSchema, 'The zones, oldest first. Only `tactics` has any')
  listZones(@IdParam('battle') id: string, @Query() filter: ListZonesDto): Promise<JsonText> {
    if (filter.x === undefined && filter.y !== undefined) throw invalidField('x', 'is required with y');
    if (filter.y === undefined && filter.x !== undefined) throw invalidField('y', 'is required with x');
    return this.positions.read(id, filter.version, ({ battle }) =>
      JSON.stringify({
        zones: battle.ruleset === tactics.id ? zonesOf(battle.state as TacticsState, filter) : [],
      }),
    );
  }
}
