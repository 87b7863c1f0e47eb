import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { BattleFilter } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import type { ChangeEvent, ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { spelledOut } from '../shell/wording';

export const NO_FILTERS = { status: '', ruleset: '', from: '', to: '', tag: '', characterId: '' };
/** As they are typed. */
export type Filters = typeof NO_FILTERS;

export function filterOf({ status, ruleset, from, to, tag, characterId }: Filters): BattleFilter<string> {
  const [, key, value = ''] = /^([^=]+)=(.*)$/.exec(tag) ?? [];
  return {
    status: (['active', 'ended'] as const).find((known) => known === status),
    ruleset: ruleset || undefined,
    from: timeOn(from, '00:00:00.000'),
    to: timeOn(to, '23:59:59.999'),
    metadata: key === undefined ? {} : { [key.trim()]: value.trim() },
    characterId: characterId.trim() || undefined,
  };
}

/** In the reader's own time zone. */
function timeOn(day: string, time: string): Date | undefined {
  const date = new Date(`${day}T${time}`);
  return Number.isNaN(date.getTime()) ? undefined : date;
}

const ANY = { value: '', label: 'Any' };

interface Props {
  readonly filters: Filters;
  readonly onChange: (filters: Filters) => void;
}

export function BattleFilters({ filters, onChange }: Props): ReactNode {
  const { skald } = useAccess();
  const { data: rulesets = [] } = useQuery({
    queryKey: ['rulesets'],
    queryFn: ({ signal }) => skald.rulesets({ signal }),
  });
  const field = (name: keyof Filters): object => ({
    value: filters[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => onChange({ ...filters, [name]: target.value }),
  });
  return (
    <SimpleGrid cols={{ base: 2, sm: 3, md: 6 }} spacing="xs" verticalSpacing="xs" role="search">
      <NativeSelect
        label="Status"
        data={[ANY, { value: 'active', label: 'In play' }, { value: 'ended', label: 'Ended' }]}
        {...field('status')}
      />
      <NativeSelect
        label="Ruleset"
        data={[ANY, ...rulesets.map(({ id }) => ({ value: id, label: spelledOut(id) }))]}
        {...field('ruleset')}
      />
      <TextInput label="From" type="date" {...field('from')} />
      <TextInput label="To" type="date" {...field('to')} />
      <TextInput label="Metadata" placeholder="key=value" {...field('tag')} />
      <TextInput label="Character" placeholder="Its id" {...field('characterId')} />
    </SimpleGrid>
  );
}
