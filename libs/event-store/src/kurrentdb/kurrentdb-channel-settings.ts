import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type ChannelCredentials, type ChannelOptions, credentials } from '@grpc/grpc-js';
import {
  parseConnectionString,
  type QueryOptions,
} from '@kurrent/kurrentdb-client/dist/Client/parseConnectionString';

export interface ChannelSettings {
  /** Each as `host:port`. */
  readonly addresses: readonly string[];
  readonly channelCredentials: ChannelCredentials;
  readonly channelOptions: ChannelOptions;
  /** Sent with every call. */
  readonly headers: Readonly<Record<string, string>>;
}

const KEEP_ALIVE_MS = 10_000;

/** Gives a connection string the meaning that it has for the official client. `login` is `user:password`. */
export function channelSettings(connectionString: string, login: string | undefined): ChannelSettings {
  const { hosts, ...options } = parseConnectionString(connectionString);
  return {
    addresses: hosts.map(({ address, port }) => `${address}:${port}`),
    channelCredentials: options.tls === false ? credentials.createInsecure() : tlsCredentials(options),
    channelOptions: {
      ...keepAlive(options),
      // The log's last record may be another program's, of any size.
      'grpc.max_receive_message_length': -1,
    },
    headers: {
      'connection-name': options.connectionName ?? randomUUID(),
      'requires-leader': 'true',
      ...(login !== undefined && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
    },
  };
}

function tlsCredentials({
  tlsCAFile,
  userKeyFile,
  userCertFile,
  tlsVerifyCert,
}: QueryOptions): ChannelCredentials {
  const [roots, key, certificate] = [tlsCAFile, userKeyFile, userCertFile].map((path) =>
    path === undefined ? undefined : readFileSync(path),
  );
  return credentials.createSsl(roots, key, certificate, { rejectUnauthorized: tlsVerifyCert !== false });
}

/** Either option turns the pings off with -1. */
function keepAlive(options: QueryOptions): ChannelOptions {
  const { keepAliveInterval = KEEP_ALIVE_MS, keepAliveTimeout = KEEP_ALIVE_MS } = options;
  if (keepAliveInterval < 0 || keepAliveTimeout < 0) return {};
  return { 'grpc.keepalive_time_ms': keepAliveInterval, 'grpc.keepalive_timeout_ms': keepAliveTimeout };
}
