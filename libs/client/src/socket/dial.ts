/** `#websocket` opens one with `ws` where there is Node, which has none of its own before 22, and with the platform's anywhere else. */
export type Dial = (url: URL, listener: WireListener) => Promise<Wire>;

export interface WireListener {
  onOpen(): void;
  onMessage(text: string): void;
  /** It may be told more than once. */
  onLoss(cause: unknown): void;
}

export interface Wire {
  send(text: string): void;
  close(): void;
  /** Whether it keeps the process from exiting. */
  keepAlive?(isNeeded: boolean): void;
}
