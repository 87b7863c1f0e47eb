import { Select } from '@mantine/core';
import type { LoadedRuleset } from '@skald/client';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { spelledOut } from '../../shell/wording';
import { useCurrentContent } from '../use-current-content';
import type { Entry, Kind } from './patch-text';
import { useWholeContent } from './use-whole-content';

interface Props {
  readonly ruleset: LoadedRuleset;
  /** Whose entries are offered. Empty for the server's own files. */
  readonly rulebook: string;
  readonly onPick: (kind: Kind, entry: Entry) => void;
}

/** A patch replaces an entry whole, so changing one starts from a copy of it. */
export function EntryPicker({ ruleset, rulebook, onPick }: Props): ReactNode {
  const ownHash = useCurrentContent(ruleset).data?.serversOwnHash;
  const hash = ruleset.rulebooks.find(({ id }) => id === rulebook)?.contentHash ?? ownHash;
  const { data, error } = useWholeContent(ruleset, hash);
  const [search, setSearch] = useState('');
  const groups = ruleset.contentKinds.map((kind) => ({
    group: spelledOut(kind.name),
    items: ((data?.[kind.name] ?? []) as Entry[]).map((entry) => {
      const id = String(entry[kind.idField]);
      return {
        value: `${kind.name} ${id}`,
        label: typeof entry.name === 'string' ? entry.name : id,
        kind,
        entry,
      };
    }),
  }));

  function pick(value: string | null): void {
    const picked = groups.flatMap(({ items }) => items).find((item) => item.value === value);
    if (picked) onPick(picked.kind, picked.entry);
    setSearch('');
  }
  return (
    <Select
      label="Copy in an entry to change"
      placeholder="Search by name"
      nothingFoundMessage={data ? 'No entry has that name' : 'Loading…'}
      searchable
      withScrollArea={false}
      styles={{ dropdown: { maxHeight: 260, overflowY: 'auto' } }}
      data={groups}
      value={null}
      onChange={pick}
      searchValue={search}
      onSearchChange={setSearch}
      error={error?.message}
    />
  );
}
