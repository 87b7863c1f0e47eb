import type { BattleFilter } from '@skald/client';
import type { ReactNode } from 'react';
import { daysIn, metadataIn, textsIn } from '../lists/address-filter';
import { FilterBar } from '../lists/filter-bar';
import { ChoiceFilter, DayFilters, SearchFilter, TextFilter } from '../lists/filter-fields';
import { MetadataFilter } from '../lists/metadata';
import { spelledOut } from '../shell/wording';
import { useRulesets } from './use-rulesets';

const AS_WRITTEN = ['search', 'status', 'ruleset', 'characterId'];
export const BATTLE_FILTERS = [...AS_WRITTEN, 'from', 'to', 'metadata'];

/** Undefined while the metadata filter cannot be read. */
export function battleFilterIn(params: URLSearchParams): BattleFilter<string> | undefined {
  const metadata = metadataIn(params);
  return metadata && { ...textsIn(params, AS_WRITTEN), ...daysIn(params), metadata };
}

interface Props {
  /** More fields, and their parameters. */
  readonly children?: ReactNode;
  readonly names?: readonly string[];
}

export function BattleFilters({ children, names = [] }: Props): ReactNode {
  const { data: rulesets = [] } = useRulesets();
  return (
    <FilterBar
      names={[...BATTLE_FILTERS, ...names]}
      main={<SearchFilter placeholder="A battle’s title or id" />}
    >
      <ChoiceFilter
        name="status"
        label="Status"
        choices={[
          ['active', 'In play'],
          ['ended', 'Ended'],
        ]}
      />
      <ChoiceFilter name="ruleset" label="Ruleset" choices={rulesets.map(({ id }) => [id, spelledOut(id)])} />
      <MetadataFilter />
      <TextFilter name="characterId" label="Character" placeholder="Its id" />
      <DayFilters />
      {children}
    </FilterBar>
  );
}
