import { Global, Module } from '@nestjs/common';
import { Projector } from '../projections/projector';
import { BackgroundWork } from './background-work';
import { Metrics } from './metrics';
import { OperationsController } from './operations.controller';
import { Shutdown } from './shutdown';

const SHARED = [Metrics, Shutdown, BackgroundWork, Projector];

@Global()
@Module({ controllers: [OperationsController], providers: SHARED, exports: SHARED })
export class OperationsModule {}
