import { useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();
let opened: { readonly file: File; readonly serial: number } | undefined;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Gives the `/verify` page a file. The serial number that comes back is for its address. */
export function openFile(file: File): number {
  opened = { file, serial: (opened?.serial ?? 0) + 1 };
  for (const listener of listeners) listener();
  return opened.serial;
}

/** A browser gives a page no way back to a file once it is loaded again. */
export function useOpenedFile(): typeof opened {
  return useSyncExternalStore(subscribe, () => opened);
}
