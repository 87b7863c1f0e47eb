import { useCallback, useEffect, useState } from 'react';
import { useNavigate, useNavigation, useSearchParams } from 'react-router';
import type { NavigateOptions } from 'react-router';

/** Browsers limit how often the address may be rewritten. */
export const ADDRESS_REST_MS = 200;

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
    (changes, options) => void navigate({ search: searchWith(location.search, changes) }, options),
    [navigate],
  );
  return [params, change];
}

/** Writes a value that may change quickly, once it rests. `undefined` leaves the address alone, and `null` takes the parameter out. */
export function useWrittenAtRest(name: string, value: string | null | undefined): void {
  const [params, change] = useAddress();
  // A change of address would call off the way to another page.
  const isLeaving = useNavigation().location !== undefined;
  const isDue = value !== undefined && (value ?? '') !== (params.get(name) ?? '') && !isLeaving;
  useEffect(() => {
    if (!isDue) return;
    const timer = setTimeout(() => change({ [name]: value }, { replace: true }), ADDRESS_REST_MS);
    return () => clearTimeout(timer);
  }, [isDue, name, value, change]);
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
  const settled = useAddress()[0].get(name) ?? '';
  const [draft, setDraft] = useState<string>();
  if (draft === settled) setDraft(undefined);
  useWrittenAtRest(name, draft);
  return [draft ?? settled, setDraft, settled];
}
