import { randomBytes } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { EventStore } from '@skald/event-store';
import { flushFolder } from '../flush-folder';
import type { Purpose } from '../injection';
import type { Settings } from '../settings/settings';
import { SetupError } from '../settings/setup-error';
import { readWhole } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';
import { Keyring } from './keyring';

type Secrets = [newest: string, ...older: string[]];

/** Holds the id of each secret that has written to this store, oldest first. */
const SECRETS_STREAM = 'secrets';

/** Its one event holds the id keys that the store began with. They outlive the secrets, so a retried create always meets its first try. */
const ID_KEYS_STREAM = 'id-keys';

/** Finds the installation's secrets, and refuses ones that are not this store's. */
export async function openKeyring(settings: Settings, store: EventStore, purpose: Purpose): Promise<Keyring> {
  const secrets = await retryingConflicts(() => adoptSecrets(settings, store));
  // A command-line tool creates nothing by a key, and may be looking at a store that it should not change.
  const idKeys = purpose === 'tool' ? undefined : await retryingConflicts(() => keepIdKeys(secrets, store));
  return new Keyring(secrets, settings.trustedKeys, idKeys);
}

async function adoptSecrets(settings: Settings, store: EventStore): Promise<Secrets> {
  const adopted = await readWhole(store, SECRETS_STREAM);
  const last = adopted.at(-1);
  const inUse = last && (JSON.parse(last.data) as { secretId: string }).secretId;
  const secrets = await secretsOf(settings, inUse === undefined);
  const keyring = new Keyring(secrets);
  if (inUse !== undefined && !keyring.find(inUse)) {
    throw new SetupError(
      `The secret does not match the store's. Set SKALD_SECRET to the one that this store was last used with (its id is ${inUse}). To rotate, put the new one in front of it: SKALD_SECRET=new,old`,
    );
  }
  // During a rotation, servers that still have the older secret in front come and go.
  const data = JSON.stringify({ secretId: keyring.newest.id });
  if (!adopted.some((event) => event.data === data)) {
    await store.append(SECRETS_STREAM, adopted.length, [{ type: 'SecretAdopted', data }]);
  }
  return secrets;
}

async function keepIdKeys(secrets: Secrets, store: EventStore): Promise<readonly string[]> {
  const [kept] = await store.read(ID_KEYS_STREAM, 0, 1);
  if (kept) return (JSON.parse(kept.data) as { idKeys: string[] }).idKeys;
  const { idKeys } = new Keyring(secrets);
  await store.append(ID_KEYS_STREAM, 0, [{ type: 'IdKeysKept', data: JSON.stringify({ idKeys }) }]);
  return idKeys;
}

async function secretsOf(settings: Settings, isStoreNew: boolean): Promise<Secrets> {
  const [newest, ...older] = settings.secret;
  if (newest !== undefined) return [newest, ...older];

  const path = join(settings.data, 'secret');
  let text = await readFile(path, 'utf8').catch(ignoring('ENOENT'));
  if (text === undefined && !isStoreNew) {
    throw new SetupError(
      `This store was written with a secret, but SKALD_SECRET is not set and ${path} is missing.`,
    );
  }
  text ??= await generate(settings.data, path);
  if (text.trim().length < 32) throw new SetupError(`${path} must hold a secret of at least 32 characters.`);
  return [text.trim()];
}

/** Written in full and then linked into place, so that servers that start together end up with the same one. */
async function generate(folder: string, path: string): Promise<string> {
  const draft = `${path}.${randomBytes(6).toString('hex')}`;
  await mkdir(folder, { recursive: true });
  await writeFile(draft, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true });
  await link(draft, path).catch(ignoring('EEXIST'));
  await rm(draft);
  // Losing the secret to a power cut would lose every battle with it.
  await flushFolder(folder);
  return readFile(path, 'utf8');
}

function ignoring(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
    return undefined;
  };
}
