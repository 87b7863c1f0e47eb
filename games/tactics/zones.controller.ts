import { Get } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import {
  Allow,
  AtVersionDto,
  BattleReader,
  Calling,
  CheckedQuery,
  Id,
  IdParam,
  invalidField,
  Replies,
  Routes,
  WholeNumber,
} from '@skald/server/for-games';
import type { Caller, JsonText } from '@skald/server/for-games';
import { namedZoneSchema, tactics, withName, zonesOf } from '@skald/tactics';
import type { TacticsContent, TacticsState } from '@skald/tactics';
import { z } from 'zod';

class ListZonesDto extends AtVersionDto {
  @WholeNumber({ min: 0, inText: true, description: 'With `y`: only zones that cover this cell' })
  readonly x?: number;

  @WholeNumber({ min: 0, inText: true })
  readonly y?: number;

  @Id()
  readonly casterId?: string;
}

const zonesSchema = z.object({ zones: z.array(namedZoneSchema) }).meta({ id: 'Zones' });

@Routes('v1/battles', 'Battles')
export class ZonesController {
  constructor(private readonly reader: BattleReader) {}

  @Get(':id/zones')
  @Allow('spectator', 'battle-in-path')
  @ApiOperation({ summary: 'List the active zones' })
  @Replies(200, zonesSchema, 'The zones, oldest first. Only `tactics` has any')
  listZones(
    @Calling() caller: Caller,
    @IdParam('battle') id: string,
    @CheckedQuery(ListZonesDto) filter: ListZonesDto,
  ): Promise<JsonText> {
    if (filter.x === undefined && filter.y !== undefined) throw invalidField('x', 'is required with y');
    if (filter.y === undefined && filter.x !== undefined) throw invalidField('y', 'is required with x');
    return this.reader
      .open(caller, id, filter.view)
      .at(filter.version, ['zones', filter], ({ battle, content }) => {
        const zones = battle.ruleset === tactics.id ? zonesOf(battle.state as TacticsState, filter) : [];
        return JSON.stringify({
          zones: zones.map((zone) => withName(content.compiled as TacticsContent, zone)),
        });
      });
  }
}
