import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { refusalIn } from '../http/exchange';
import type { Dial } from './dial';

export const dial: Dial = async (url, listener) => {
  const { WebSocket } = await import('ws');
  let socket: Socket | undefined;
  const webSocket = new WebSocket(url, { perMessageDeflate: false, maxPayload: 0 })
    .on('upgrade', (response) => (socket = response.socket))
    .on('open', () => listener.onOpen())
    .on('message', (data: Buffer) => listener.onMessage(data.toString()))
    .on('unexpected-response', (_request, response) => {
      const { statusCode = 0, headers } = response;
      void text(response)
        .then((body) => refusalIn(url, statusCode, body, headers['retry-after'] ?? null))
        .catch((error: unknown) => error)
        .then((cause) => listener.onLoss(cause));
    })
    .on('error', (error) => listener.onLoss(error))
    .on('close', (code) => listener.onLoss(`the socket was closed with ${code}`));
  return {
    send: (frame) => webSocket.send(frame),
    close: () => webSocket.terminate(),
    keepAlive: (isNeeded) => (isNeeded ? socket?.ref() : socket?.unref()),
  };
};
