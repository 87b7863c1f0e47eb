import { open } from 'node:fs/promises';

/** Makes a folder's entries outlast a power cut. Windows cannot. */
export async function flushFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}
