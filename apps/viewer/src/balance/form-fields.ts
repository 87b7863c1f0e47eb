import { useMemo, useSyncExternalStore } from 'react';
import { useRestingAddress } from '../shell/address';
import { Listeners } from '../shell/listeners';
import { recall, remember } from '../shell/tab-storage';

// A form here starts from `usual` values, such as those of the report on show, and keeps only how it differs from them.

type Texts<Name extends string> = Readonly<Record<Name, string>>;
export type Fields<Name extends string> = [values: Texts<Name>, change: (some: Partial<Texts<Name>>) => void];

/** Short fields, which go in the address. One that was emptied is there with no value. */
export function useAddressFields<Name extends string>(usual: Texts<Name>): Fields<Name> {
  const [params, write] = useRestingAddress();
  const names = Object.keys(usual) as Name[];
  function change(some: Partial<Texts<Name>>): void {
    for (const name of names) {
      const value = some[name];
      if (value !== undefined) write(name, value === usual[name] ? null : value);
    }
  }
  return [
    Object.fromEntries(names.map((name) => [name, params.get(name) ?? usual[name]])) as Texts<Name>,
    change,
  ];
}

const listeners = new Listeners();

function keep(key: string, changes: object): void {
  remember(key, JSON.stringify(changes));
  listeners.notify();
}

/** Fields that are too long for the address, which are kept for the browser's tab under `key`. */
export function useKeptFields<Name extends string>(key: string, usual: Texts<Name>): Fields<Name> {
  const kept = useSyncExternalStore(listeners.subscribe, () => recall(key) ?? '{}');
  const changes = useMemo(() => JSON.parse(kept) as Partial<Texts<Name>>, [kept]);
  // Not from `changes`, since a file may be read long after the render that asked for it.
  return [
    { ...usual, ...changes },
    (some) => keep(key, { ...JSON.parse(recall(key) ?? '{}'), ...some } as object),
  ];
}

export function resetKeptFields(key: string): void {
  keep(key, {});
}
