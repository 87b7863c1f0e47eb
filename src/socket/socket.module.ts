import { Module } from '@nestjs/common';
import { BattlesModule } from '../battles/battles.module';
import { FrameLog } from './frame-log';
import { SocketController } from './socket.controller';
import { Sockets } from './sockets';
import { Upgrades } from './upgrades';

@Module({
  imports: [BattlesModule],
  controllers: [SocketController],
  providers: [Sockets, Upgrades, FrameLog],
})
export class SocketModule {}
