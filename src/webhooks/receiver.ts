import { sha256 } from '@skald/engine';
import { Webhook } from 'standardwebhooks';
import type { FeedEntry } from '../feed/feed';
import { SKALD_VERSION } from '../package-root';
import type { Keyring } from '../secrets/keyring';
import type { Failure, Registration } from './webhook-records';

export type Refused = Omit<Failure, 'at'>;

/** Undefined once the installation's secret that it comes from has been retired. */
export function secretOf(
  keyring: Keyring,
  webhookId: string,
  { secretId }: Registration,
): string | undefined {
  const key = keyring.find(secretId)?.derive('webhook', webhookId);
  return key && `whsec_${key.toString('base64')}`;
}

/** One try at a delivery, as the Standard Webhooks specification has it. Undefined if the receiver took it. */
export async function post(
  { url, secret }: { url: string; secret: string },
  { id: cursor, data: body }: FeedEntry,
  { timeoutMs, stop }: { timeoutMs: number; stop: AbortSignal },
): Promise<Refused | undefined> {
  // After a store is restored from a backup, a cursor can come to stand for another event.
  const id = `msg_${cursor}_${sha256(body).slice(0, 16)}`;
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'user-agent': `Skald/${SKALD_VERSION}`,
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  const cutter = new AbortController();
  const cut = (): void => cutter.abort();
  const timer = setTimeout(cut, timeoutMs);
  stop.addEventListener('abort', cut);
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: cutter.signal,
    });
    const { ok, status } = response;
    await response.body?.cancel().catch(() => undefined);
    if (ok) return undefined;
    return {
      status,
      reason: `it answered ${status}${status < 400 ? ', and redirects are not followed' : ''}`,
    };
  } catch (error) {
    stop.throwIfAborted();
    if (cutter.signal.aborted) return { reason: `it did not answer within ${timeoutMs / 1000} s` };
    return { reason: `it could not be reached (${causeOf(error)})` };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', cut);
  }
}

/** A code where there is one, since a message may quote what the receiver sent. */
function causeOf(error: unknown): string {
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return code ?? (message === 'bad port' ? 'fetch refuses that port' : 'no answer in HTTP');
}
