import { applyDecorators, Get, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { Calling, Routes } from '../access/routes';
import { refTo } from '../http/documented';
import { CheckedQuery } from '../http/parameters';
import type { Caller } from '../requests/caller';
import { FiltersByMetadata } from '../requests/metadata';
import { balanceCsv, diceCsv } from './report-csv';
import { balanceReplySchema, BalanceReportDto, diceReplySchema, DiceReportDto } from './report-schemas';
import type { BalanceReply, Coverage, DiceReply } from './report-schemas';
import { Reports } from './reports';

const PATIENCE_MS = 2000;

function RepliesWithReport(schema: z.ZodType): MethodDecorator {
  const content = {
    'application/json': { schema: refTo(schema) },
    'text/csv': { schema: { type: 'string' } },
  };
  const description = 'The report. By default `practice` and `inherited` are false';
  return applyDecorators(FiltersByMetadata('battles'), ApiResponse({ status: 200, description, content }));
}

@Routes('v1/reports', 'Reports')
export class ReportsController {
  constructor(private readonly reports: Reports) {}

  @Get('dice')
  @ApiOperation({
    summary: "Judge the dice of many battles, or with `characterId` one character's own rolls",
  })
  @RepliesWithReport(diceReplySchema)
  async getDiceReport(
    @Calling() { signal }: Caller,
    @CheckedQuery(DiceReportDto) query: DiceReportDto,
  ): Promise<DiceReply | StreamableFile> {
    const report = await this.reports.dice(query, { patienceMs: PATIENCE_MS, signal });
    return query.format === 'csv' ? download('dice', report, diceCsv(report)) : report;
  }

  @Get('balance')
  @ApiOperation({ summary: 'See what wins, what is used and what drops, over many battles' })
  @RepliesWithReport(balanceReplySchema)
  async getBalanceReport(
    @Calling() { signal }: Caller,
    @CheckedQuery(BalanceReportDto) query: BalanceReportDto,
  ): Promise<BalanceReply | StreamableFile> {
    const report = await this.reports.balance(query, { patienceMs: PATIENCE_MS, signal });
    return query.format === 'csv' ? download('balance', report, balanceCsv(report)) : report;
  }
}

/** A table has no place to say that it lacks battles, so its name does. */
function download(name: string, { complete }: Coverage, csv: string): StreamableFile {
  return new StreamableFile(Buffer.from(csv), {
    type: 'text/csv; charset=utf-8',
    disposition: `attachment; filename="${name}${complete ? '' : '-incomplete'}.csv"`,
  });
}
