import { wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { WorkerApi } from './worker';

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

/** The engine, off the page's thread. It is started with the page, so that a file needs no request once it is dropped. */
export const verifier: Remote<WorkerApi> = wrap(worker);

/** A worker that did not load answers nothing, so whoever waits for it has to wait for this too. */
export const verifierFailure = new Promise<never>((_, reject) => {
  worker.addEventListener('error', () => reject(new Error('the page’s verifier did not start')));
});
