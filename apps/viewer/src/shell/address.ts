import { useCallback, useEffect, useSyncExternalStore } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import type { NavigateOptions } from 'react-router';
import { restingChanges } from './resting-changes';

/** A parameter that is given no value, or an empty one, is taken out. */
export type AddressChanges = Readonly<Record<string, string | readonly string[] | null | undefined>>;

export type ChangeAddress = (changes: AddressChanges, options?: NavigateOptions) => void;

export function searchWith(search: string | URLSearchParams, changes: AddressChanges): string {
  const params = new URLSearchParams(search);
  for (const [name, values] of Object.entries(changes)) {
    params.delete(name);
    for (const value of [values ?? []].flat()) if (value !== '') params.append(name, value);
  }
  return params.size === 0 ? '' : `?${params.toString()}`;
}

/** The address's parameters. A change keeps those that it does not name, and is a step for Back unless it says `replace`. */
export function useAddress(): [URLSearchParams, ChangeAddress] {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const change = useCallback<ChangeAddress>(
    // Not from `params`, which lacks a change made since this render.
    (changes, options) => void navigate({ search: searchWith(restingChanges.search(), changes) }, options),
    [navigate],
  );
  return [params, change];
}

/** For values that change quickly, as typed ones do. A change shows here at once, and in the address after a rest. `null` takes a parameter out. */
export function useRestingAddress(): [URLSearchParams, (name: string, value: string | null) => void] {
  const { pathname, search } = useLocation();
  // A page is still on show for a moment after the address has left it.
  const shown = useSyncExternalStore(restingChanges.subscribe, () =>
    location.pathname === pathname ? restingChanges.search() : search,
  );
  const write = useCallback(
    (name: string, value: string | null) => {
      if (location.pathname === pathname) restingChanges.add(name, value);
    },
    [pathname],
  );
  return [new URLSearchParams(shown), write];
}

/** Keeps the address up with a value that is held elsewhere. */
export function useWrittenAtRest(name: string, value: string | null): void {
  const [params, write] = useRestingAddress();
  const written = params.get(name);
  useEffect(() => {
    if (value !== written) write(name, value);
  }, [name, value, written, write]);
}

/** One of a few values, such as a tab. The first is the default, which the address leaves out. */
export function useAddressChoice<Choice extends string>(
  name: string,
  choices: readonly [Choice, ...Choice[]],
  options?: NavigateOptions,
): [Choice, (choice: string | null) => void] {
  const [params, change] = useAddress();
  const [usual] = choices;
  return [
    choices.find((choice) => choice === params.get(name)) ?? usual,
    (choice) => change({ [name]: choice === usual ? null : choice }, options),
  ];
}

/** Text that is typed: what the field holds, its setter, and what has reached the address, once the typing rests. */
export function useAddressText(name: string): [typed: string, type: (text: string) => void, settled: string] {
  const [settled] = useAddress();
  const [typed, write] = useRestingAddress();
  return [typed.get(name) ?? '', (text) => write(name, text || null), settled.get(name) ?? ''];
}
