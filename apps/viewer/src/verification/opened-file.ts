import { useSyncExternalStore } from 'react';
import { Listeners } from '../shell/listeners';

const listeners = new Listeners();
let opened: { readonly file: File; readonly serial: number } | undefined;

/** Gives the `/verify` page a file. The serial number that comes back is for its address. */
export function openFile(file: File): number {
  opened = { file, serial: (opened?.serial ?? 0) + 1 };
  listeners.notify();
  return opened.serial;
}

/** A browser gives a page no way back to a file once it is loaded again. */
export function useOpenedFile(): typeof opened {
  return useSyncExternalStore(listeners.subscribe, () => opened);
}
