import type * as kurrent from '@kurrent/kurrentdb-client';
import { messageOf } from '../error-code';
import { StoreMisconfigured, StoreUnavailable } from '../errors';
import type { KurrentDbUrl } from './kurrentdb-url';

type Client = kurrent.KurrentDBClient;

/** What the client has, but does not declare public. The adapter's tests fail if either goes. */
interface ClientInternals {
  supports: () => Promise<boolean>;
  getChannel: () => Promise<{ close(): void }>;
}

const SILENCE_TIMEOUT_MS = 3000;

/** Holds a client, gives up on it when the server fails or falls silent, and makes a new one for the next call. */
export class KurrentDbConnection {
  private current: Client | undefined;
  private closed = false;

  constructor(
    /** The client's module, which is loaded only for a KurrentDB store. */
    readonly driver: typeof kurrent,
    readonly url: KurrentDbUrl,
  ) {}

  get client(): Client {
    if (this.closed) throw new StoreUnavailable('the store is closed');
    return (this.current ??= this.connect());
  }

  /**
   * Runs `work`, which calls `heard` whenever the server makes progress. The client's own deadlines do not end a
   * read from a silent server. Anything that `work` throws counts as an outage.
   */
  private async call<T>(work: (client: Client, heard: () => void) => Promise<T>): Promise<T> {
    const { client } = this;
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => reject(new Error(`no answer in ${SILENCE_TIMEOUT_MS} ms`)),
        SILENCE_TIMEOUT_MS,
      );
    });
    try {
      return await Promise.race([work(client, () => timer?.refresh()), silence]);
    } catch (cause) {
      if (client === this.current) void this.discard();
      const reason = cause instanceof this.driver.AccessDeniedError ? 'access denied' : messageOf(cause);
      throw new StoreUnavailable(`${this.url.label} is unavailable: ${reason}`, { cause });
    } finally {
      clearTimeout(timer);
      timer = undefined;
    }
  }

  /** Appends if the stream holds `expectedVersion` events. Returns how many it held, or that it was too much. */
  append(
    stream: string,
    expectedVersion: number,
    records: kurrent.EventData[],
  ): Promise<number | 'too large'> {
    // Revisions count from 0. The option's older name, `expectedRevision`, is silently ignored.
    const streamState = expectedVersion === 0 ? 'no_stream' : BigInt(expectedVersion - 1);
    const options = { streamState, requiresLeader: true, deadline: SILENCE_TIMEOUT_MS } as const;
    return this.call(async (client) => {
      try {
        await client.appendToStream(stream, records, options);
        return expectedVersion;
      } catch (error) {
        if (error instanceof this.driver.MaxAppendSizeExceededError) return 'too large';
        if (!(error instanceof this.driver.WrongExpectedVersionError)) throw error;
        const found = typeof error.actualState === 'bigint' ? Number(error.actualState) + 1 : 0;
        // A refusal must never read as success, whatever revision came with it.
        if (found === expectedVersion) throw error;
        return found;
      }
    });
  }

  /** Collects a read. A stream that does not exist is empty. */
  read(begin: (client: Client) => AsyncIterable<kurrent.ResolvedEvent>): Promise<kurrent.RecordedEvent[]> {
    return this.call(async (client, heard) => {
      const records: kurrent.RecordedEvent[] = [];
      try {
        for await (const { event } of begin(client)) {
          heard();
          if (event) records.push(event);
        }
      } catch (error) {
        if (!(error instanceof this.driver.StreamNotFoundError)) throw error;
      }
      return records;
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.discard();
  }

  private connect(): Client {
    const { connectionString, credentials } = this.url;
    let client: Client;
    try {
      client = this.driver.KurrentDBClient.connectionString(connectionString);
    } catch (cause) {
      throw new StoreMisconfigured(`the KurrentDB store URL is wrong: ${messageOf(cause)}`, { cause });
    }
    if (credentials) client.setCredentialsProvider(() => credentials);
    // Keeps each append to a call of its own. Batch appends share one stream, and when that breaks with writes
    // queued, the client leaves their rejections unhandled, which ends the process.
    internalsOf(client).supports = () => Promise.resolve(false);
    return client;
  }

  private async discard(): Promise<void> {
    const client = this.current;
    if (!client) return;
    this.current = undefined;
    // `dispose` leaves the channel open, and the next client would then share its dead socket.
    const channel = internalsOf(client).getChannel();
    await Promise.allSettled([client.dispose(), channel.then((open) => open.close())]);
  }
}

function internalsOf(client: Client): ClientInternals {
  return client as unknown as ClientInternals;
}
