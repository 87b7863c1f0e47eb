import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRuleset, useRulesets } from '../battles/use-rulesets';
import { Mishap } from '../shell/notices';
import { sentence } from '../shell/wording';

interface Props {
  readonly ruleset: string | undefined;
  /** Empty for the default. */
  readonly rulebook: string;
  readonly onChange: (rulebook: string) => void;
}

/** Shows nothing for a ruleset that has no rulebooks. */
export function RulebookPicker({ ruleset, rulebook, onChange }: Props): ReactNode {
  const { error, refetch } = useRulesets();
  const rulebooks = useRuleset(ruleset)?.rulebooks ?? [];
  if (rulebooks.length === 0) {
    return <Mishap title="The rulebooks did not load" error={error} onRetry={refetch} />;
  }
  const chosen = rulebooks.find(({ id }) => id === rulebook);
  return (
    <NativeSelect
      label="Rulebook"
      // A narrow box cuts the name short, and its end may be what matters.
      description={
        chosen
          ? `${sentence(chosen.name)} ${chosen.description}`
          : 'Skald’s own rules, unless the server or a scenario names others.'
      }
      inputWrapperOrder={['label', 'input', 'description']}
      data={[
        { value: '', label: 'Default' },
        ...rulebooks.map(({ id, name }) => ({ value: id, label: name })),
      ]}
      value={rulebook}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
