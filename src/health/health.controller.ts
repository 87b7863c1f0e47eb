import { Get, Header } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { prometheusContentType } from 'prom-client';
import { z } from 'zod';
import { Allow } from '../access/allow';
import { Routes } from '../access/routes';
import { refTo, Replies, RepliesWithText } from '../http/documented';
import { problemSchema } from '../http/problem';
import { Metrics } from '../operations/metrics';
import { Shutdown } from '../operations/shutdown';
import { Rejection } from '../requests/rejection';
import { Readiness } from './readiness';

const healthSchema = z.object({ status: z.literal('ok') }).meta({ id: 'Health' });
type Health = z.infer<typeof healthSchema>;

@Routes('', 'Operations')
export class HealthController {
  constructor(
    private readonly readiness: Readiness,
    private readonly shutdown: Shutdown,
    private readonly metrics: Metrics,
  ) {}

  @Get('health/live')
  @Allow('anyone')
  @ApiOperation({ summary: 'Whether the process answers' })
  @Replies(200, healthSchema, 'It does')
  live(): Health {
    return { status: 'ok' };
  }

  @Get('health/ready')
  @Allow('anyone')
  @ApiOperation({ summary: 'Whether the server can take requests' })
  @Replies(200, healthSchema, 'It can')
  @ApiResponse({
    status: 503,
    description:
      'The store cannot be read or written, the projections are stalled, or the server is stopping',
    content: { 'application/problem+json': { schema: refTo(problemSchema) } },
  })
  async ready(): Promise<Health> {
    if (this.shutdown.hasBegun) {
      throw new Rejection('unavailable', 'shutting-down', 'this server is stopping');
    }
    await this.readiness.require();
    return { status: 'ok' };
  }

  @Get('metrics')
  @Header('content-type', prometheusContentType)
  @ApiOperation({ summary: 'Prometheus metrics' })
  @RepliesWithText('text/plain', "This server's metrics")
  readMetrics(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
