import { Get, Req, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Allow } from '../access/allow';
import { Routes } from '../access/routes';
import type { HttpReply, HttpRequest } from '../http/exchange';
import { TakesNoQuery } from '../http/parameters';
import { Sockets } from './sockets';
import { SOCKET_PATH } from './upgrades';

@Routes(SOCKET_PATH, 'Battles')
export class SocketController {
  constructor(private readonly sockets: Sockets) {}

  @Get()
  // A page can put no header on a handshake, so the token comes in the first frame.
  @Allow('anyone')
  @TakesNoQuery()
  @ApiOperation({ summary: 'Open a WebSocket, to send commands and follow battles' })
  @ApiResponse({
    status: 101,
    description: 'The client then sends a `ClientFrame` in each message, and the server a `ServerFrame`',
  })
  openSocket(@Req() request: HttpRequest, @Res() reply: HttpReply): void {
    this.sockets.open(request, reply);
  }
}
