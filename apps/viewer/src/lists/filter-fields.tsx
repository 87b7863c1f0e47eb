import { NativeSelect, TextInput } from '@mantine/core';
import type { TextInputProps } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useAddress, useAddressText } from '../shell/address';

/** Each field keeps its value in the address, as the parameter `name`. */
export function TextFilter({ name, ...props }: { readonly name: string } & TextInputProps): ReactNode {
  const [typed, type] = useAddressText(name);
  return (
    <TextInput autoComplete="off" {...props} value={typed} onChange={({ target }) => type(target.value)} />
  );
}

export function SearchFilter({ placeholder }: { readonly placeholder: string }): ReactNode {
  return (
    <TextFilter
      name="search"
      label="Search"
      type="search"
      maxLength={100}
      placeholder={placeholder}
      leftSection={<IconSearch size={14} />}
    />
  );
}

export function DayFilters(): ReactNode {
  return (
    <>
      <TextFilter name="from" label="From" type="date" />
      <TextFilter name="to" label="To" type="date" />
    </>
  );
}

interface ChoiceProps {
  readonly name: string;
  readonly label: string;
  /** What choosing none means. */
  readonly usual?: string;
  readonly choices: readonly (readonly [value: string, label: string])[];
}

export function ChoiceFilter({ name, label, usual = 'Any', choices }: ChoiceProps): ReactNode {
  const [params, change] = useAddress();
  const chosen = params.get(name) ?? '';
  const labels = new Map([['', usual], ...choices]);
  // The address may hold anything, and the field must not deny it.
  if (!labels.has(chosen)) labels.set(chosen, chosen);
  return (
    <NativeSelect
      label={label}
      data={[...labels].map(([value, text]) => ({ value, label: text }))}
      value={chosen}
      onChange={({ target }) => change({ [name]: target.value })}
    />
  );
}
