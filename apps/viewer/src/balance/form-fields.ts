import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { ADDRESS_REST_MS } from '../shell/address';
import { Listeners } from '../shell/listeners';
import { recall, remember } from '../shell/tab-storage';

// A form here starts from `usual` values, such as those of the report on show, and keeps only how it differs from them.

type Texts<Name extends string> = Readonly<Record<Name, string>>;
export type Fields<Name extends string> = [values: Texts<Name>, change: (some: Partial<Texts<Name>>) => void];

/** Short fields, which go in the address. One that was emptied is there with no value. */
export function useAddressFields<Name extends string>(usual: Texts<Name>): Fields<Name> {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const names = Object.keys(usual) as Name[];
  const settled = Object.fromEntries(
    names.map((name) => [name, params.get(name) ?? usual[name]]),
  ) as Texts<Name>;
  // The address changes only after a rest, and a field has to show each key at once.
  const [pending, setPending] = useState<Partial<Texts<Name>>>();
  const values = { ...settled, ...pending };
  if (pending && names.every((name) => values[name] === settled[name])) setPending(undefined);

  const next = new URLSearchParams(params);
  for (const name of Object.keys(pending ?? {}) as Name[]) {
    if (values[name] === usual[name]) next.delete(name);
    else next.set(name, values[name]);
  }
  const search = pending && next.toString();
  useEffect(() => {
    if (search === undefined) return;
    const from = location.href;
    const timer = setTimeout(() => {
      // A page that is still being loaded has changed the address before this one has heard of it.
      if (location.href === from) void navigate({ search }, { replace: true });
    }, ADDRESS_REST_MS);
    return () => clearTimeout(timer);
  }, [search, params, navigate]);
  return [values, (some) => setPending((earlier) => ({ ...earlier, ...some }))];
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
