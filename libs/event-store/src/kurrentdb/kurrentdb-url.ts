import { messageOf } from '../error-code';
import { StoreMisconfigured } from '../errors';
import { type ChannelSettings, channelSettings } from './kurrentdb-channel-settings';

export interface KurrentDbUrl extends ChannelSettings {
  /** Starts the name of each of the store's streams, so that one server can hold other things too. */
  readonly namespace: string;
  readonly label: string;
}

/**
 * The client's parser would ignore a misspelt option, such as `tsl=false`, and the store would then fail for no clear
 * reason. `defaultDeadline` and `throwOnAppendFailure` are left out, because the adapter decides both.
 */
const CLIENT_OPTIONS = [
  'tls',
  'tlsVerifyCert',
  'tlsCAFile',
  'userCertFile',
  'userKeyFile',
  'connectionName',
  'keepAliveInterval',
  'keepAliveTimeout',
  // These have no effect, since every node is asked at once for the leader. URLs shared with other programs have them.
  'nodePreference',
  'maxDiscoverAttempts',
  'discoveryInterval',
  'gossipTimeout',
];

// `URL` cannot read a list of hosts.
const HOST = String.raw`[\w.-]+(?::\d+)?`;
const SHAPE = new RegExp(String.raw`^([\w+]+://)(?:([^:]*):(.*)@)?(${HOST}(?:,${HOST})*)/?(?:\?([^@]*))?$`);

export function parseKurrentDbUrl(url: string): KurrentDbUrl {
  const [, scheme, username, password = '', hosts, query = ''] = SHAPE.exec(url) ?? [];
  if (scheme === undefined || hosts === undefined) throw malformed();

  let namespace = 'skald';
  const options: string[] = [];
  for (const option of query.split('&').filter(Boolean)) {
    const [key = '', value = ''] = option.split('=');
    if (key === 'namespace') namespace = value;
    else if (CLIENT_OPTIONS.some((known) => known.toLowerCase() === key.toLowerCase())) options.push(option);
    else throw new StoreMisconfigured(`a KurrentDB store URL has no option ${JSON.stringify(key)}`);
  }
  if (!/^\w{1,64}$/.test(namespace)) {
    throw new StoreMisconfigured('a KurrentDB namespace is 1 to 64 letters, digits or underscores');
  }

  // Without the credentials, because the parser quotes the string in its errors and warnings.
  const connectionString = scheme + hosts + (options.length > 0 ? `?${options.join('&')}` : '');
  const login = username === undefined ? undefined : `${decode(username)}:${decode(password)}`;
  try {
    return { ...channelSettings(connectionString, login), namespace, label: `KurrentDB at ${hosts}` };
  } catch (cause) {
    throw new StoreMisconfigured(`the KurrentDB store URL is wrong: ${messageOf(cause)}`, { cause });
  }
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw malformed();
  }
}

function malformed(): StoreMisconfigured {
  return new StoreMisconfigured(
    'a KurrentDB store URL is kurrentdb://user:password@host:port?option=value, with any % or @ in a value percent-encoded',
  );
}
