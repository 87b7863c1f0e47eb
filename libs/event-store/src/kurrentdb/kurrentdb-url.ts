import { StoreMisconfigured } from '../errors';

export interface KurrentDbUrl {
  /** Without the credentials, because the client quotes this in its errors and warnings. */
  readonly connectionString: string;
  readonly credentials?: { readonly username: string; readonly password: string };
  /** Starts the name of each of the store's streams, so that one server can hold other things too. */
  readonly namespace: string;
  readonly label: string;
}

/**
 * The client would ignore a misspelt option, such as `tsl=false`, and then fail for no clear reason. Its
 * `defaultDeadline` and `throwOnAppendFailure` are left out, because the adapter depends on both.
 */
const CLIENT_OPTIONS = [
  'tls',
  'tlsVerifyCert',
  'tlsCAFile',
  'userCertFile',
  'userKeyFile',
  'connectionName',
  'nodePreference',
  'maxDiscoverAttempts',
  'discoveryInterval',
  'gossipTimeout',
  'keepAliveInterval',
  'keepAliveTimeout',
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

  return {
    connectionString: scheme + hosts + (options.length > 0 ? `?${options.join('&')}` : ''),
    credentials:
      username === undefined ? undefined : { username: decode(username), password: decode(password) },
    namespace,
    label: `KurrentDB at ${hosts}`,
  };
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
