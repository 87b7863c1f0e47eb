import type { Dial } from './dial';

export const dial: Dial = (url, listener) => {
  const socket = new WebSocket(url);
  socket.addEventListener('open', () => listener.onOpen());
  socket.addEventListener('message', ({ data }) => listener.onMessage(String(data)));
  // A page is not told why a handshake failed.
  socket.addEventListener('close', ({ code }) => listener.onLoss(`the socket was closed with ${code}`));
  return Promise.resolve(socket);
};
