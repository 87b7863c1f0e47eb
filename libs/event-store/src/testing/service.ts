import { spawnSync } from 'node:child_process';

/** A running database server, or folder, that hands out empty stores. */
export interface StoreService {
  /** Returns the URL of a new, empty store, which any process on this machine can open. */
  createStore(): Promise<string>;
  /** Removes what was started or created. */
  dispose(): Promise<void>;
}

/** A way to get a service on this machine. */
export interface ServiceSource<Service = StoreService> {
  readonly description: string;
  start(): Promise<Service>;
}

let dockerAnswers: boolean | undefined;

export function dockerRuns(): boolean {
  return (dockerAnswers ??= spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 10_000 }).status === 0);
}
