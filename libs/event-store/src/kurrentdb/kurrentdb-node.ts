import { Client, type ClientReadableStream, Metadata } from '@grpc/grpc-js';
import { explain, isTooLarge } from './kurrentdb-failures';
import {
  type AppendReq,
  type AppendResp,
  type ReadReq,
  type ReadResp,
  StreamsService,
} from './kurrentdb-protocol';
import { type LogRecord, nameOf, recordIn } from './kurrentdb-records';
import type { KurrentDbUrl } from './kurrentdb-url';
import { SocketTracker } from './socket-tracker';

const SILENCE_TIMEOUT_MS = 3000;

/** A channel to one node. Its calls require the leader, and reject with `NodeFailure` or `StoreMisconfigured`. */
export class KurrentDbNode {
  private readonly sockets: SocketTracker;
  private readonly client: Client;
  private callsUnderWay = 0;
  private retired = false;

  constructor(
    private readonly url: KurrentDbUrl,
    readonly address: string,
    private readonly onClose: () => void,
  ) {
    this.sockets = new SocketTracker(url.channelCredentials);
    this.client = new Client(`dns:${address}`, this.sockets, url.channelOptions);
  }

  append(requests: readonly AppendReq[]): Promise<AppendResp | 'too large'> {
    const action = `write to ${nameOf(requests[0]?.getOptions()?.getStreamIdentifier())}`;
    const { path, requestSerialize, responseDeserialize } = StreamsService.append;
    return this.timed(
      action,
      (_heard, silence) =>
        new Promise((resolve, reject) => {
          const call = this.client.makeClientStreamRequest(
            path,
            requestSerialize,
            responseDeserialize,
            Metadata.fromHttp2Headers(this.url.headers),
            (error, response) => {
              if (response && !error) resolve(response);
              else if (error && isTooLarge(error)) resolve('too large');
              else reject(error ?? new Error('an empty reply'));
            },
          );
          silence.onabort = (): void => call.cancel();
          call.on('error', reject);
          for (const request of requests) call.write(request);
          call.end();
        }),
    );
  }

  /** A stream that does not exist is empty. */
  async read(request: ReadReq): Promise<LogRecord[]> {
    const records: LogRecord[] = [];
    await this.readWhile(request, (response) => {
      const record = recordIn(response);
      if (record) records.push(record);
      return true;
    });
    return records;
  }

  /** Hands each response to `wantsMore`, until that says no or the server ends the call. */
  readWhile(request: ReadReq, wantsMore: (response: ReadResp) => boolean): Promise<void> {
    return this.timed(actionOf(request), (heard, silence) =>
      this.receive(request, silence, (response) => {
        heard();
        return wantsMore(response);
      }),
    );
  }

  /** For a subscription that may rightly be silent. It lasts until `stop`, or until the node closes. */
  async listen(request: ReadReq, stop: AbortSignal, listener: (response: ReadResp) => void): Promise<void> {
    try {
      await this.receive(request, stop, (response) => {
        listener(response);
        return true;
      });
    } catch (error) {
      if (!stop.aborted) throw explain(error, this.url, this.address, actionOf(request));
    }
  }

  /** Closes once the calls under way have their answers: cutting an append short would leave its outcome unknown. */
  retire(): void {
    this.retired = true;
    if (this.callsUnderWay === 0) this.close();
  }

  close(): void {
    this.client.close();
    this.sockets.destroySockets();
    this.onClose();
  }

  /** A deadline would not do, because a long read is sound for as long as `work` calls `heard`. */
  private async timed<T>(
    action: string,
    work: (heard: () => void, silence: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), SILENCE_TIMEOUT_MS);
    this.callsUnderWay++;
    try {
      return await work(() => timer.refresh(), silence.signal);
    } catch (error) {
      const cause = silence.signal.aborted ? new Error(`no answer in ${SILENCE_TIMEOUT_MS} ms`) : error;
      throw explain(cause, this.url, this.address, action);
    } finally {
      clearTimeout(timer);
      if (--this.callsUnderWay === 0 && this.retired) this.close();
    }
  }

  private async receive(
    request: ReadReq,
    stop: AbortSignal,
    wantsMore: (response: ReadResp) => boolean,
  ): Promise<void> {
    stop.throwIfAborted();
    const { path, requestSerialize, responseDeserialize } = StreamsService.read;
    const call: ClientReadableStream<ReadResp> = this.client.makeServerStreamRequest(
      path,
      requestSerialize,
      responseDeserialize,
      request,
      Metadata.fromHttp2Headers(this.url.headers),
    );
    const cancel = (): void => call.cancel();
    stop.addEventListener('abort', cancel);
    // A cancelled call reports an error after the loop has stopped listening.
    call.on('error', () => undefined);
    try {
      for await (const response of call as AsyncIterable<ReadResp>) if (!wantsMore(response)) return;
    } finally {
      stop.removeEventListener('abort', cancel);
      cancel();
    }
  }
}

function actionOf(request: ReadReq): string {
  const stream = request.getOptions()?.getStream();
  return `read ${stream ? nameOf(stream.getStreamIdentifier()) : '$all'}`;
}
