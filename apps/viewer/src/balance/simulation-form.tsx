import {
  Button,
  Group,
  NativeSelect,
  NumberInput,
  SegmentedControl,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import type { ContentChoice, Scenario } from '@skald/client';
import type { ReactNode } from 'react';
import { Mishap } from '../shell/notices';
import { capitalised, spelledOut } from '../shell/wording';
import { ArmyField } from './army-field';
import { BARE_TABLE } from './caveats';
import { LISTS } from './trial';
import type { TrialForm } from './use-trial';

const MAX_RUNS = 1_000_000;
const SOURCES = [
  { value: 'scenario', label: 'A scenario' },
  { value: 'armies', label: 'Two army lists' },
];

interface Props {
  readonly form: TrialForm;
  readonly scenarios: readonly Scenario[];
  readonly takesArmies: boolean;
  /** What the lists are read under. */
  readonly content: ContentChoice;
  /** More fields, after those of the fight. */
  readonly children?: ReactNode;
}

interface Start {
  readonly label: string;
  /** The title of its error. */
  readonly failure: string;
  readonly starting: Readonly<{ isPending: boolean; error: Error | null }>;
  readonly onStart: () => void;
}

export function SimulationForm({ label, failure, starting, onStart, ...fields }: Props & Start): ReactNode {
  const { isComplete } = fields.form;
  return (
    <form
      className="panel"
      onSubmit={(event) => {
        event.preventDefault();
        if (isComplete && !starting.isPending) onStart();
      }}
    >
      <Stack p="md" gap="sm">
        <TrialFields {...fields} />
        <Button type="submit" disabled={!isComplete} loading={starting.isPending}>
          {label}
        </Button>
        <Mishap title={failure} error={starting.error} />
      </Stack>
    </form>
  );
}

/** What to simulate, how many times, and from which seed. */
function TrialFields({ form, scenarios, takesArmies, content, children }: Props): ReactNode {
  const { trial, scenario, choose, write } = form;
  return (
    <>
      {takesArmies && (
        <SegmentedControl
          fullWidth
          aria-label="What to simulate"
          data={SOURCES}
          value={trial.source}
          onChange={(source) => choose({ source })}
        />
      )}
      {trial.source === 'armies' ? (
        <>
          {LISTS.map((field) => (
            <ArmyField
              key={field}
              label={`${capitalised(field)} army`}
              list={trial[field]}
              content={content}
              onChange={(list) => write({ [field]: list })}
            />
          ))}
          <Text size="xs" c="dimmed">
            {BARE_TABLE} Each side is named by its list’s header, or else by its first unit.
          </Text>
        </>
      ) : (
        <NativeSelect
          label="Scenario"
          description={scenario?.description}
          inputWrapperOrder={['label', 'input', 'description']}
          data={scenarios.map(({ id, name, ruleset }) => ({
            value: id,
            label: `${name} (${spelledOut(ruleset)})`,
          }))}
          value={trial.scenario}
          onChange={({ target }) => choose({ scenario: target.value })}
        />
      )}
      {children}
      <Group grow gap="sm">
        <NumberInput
          label="Runs"
          min={1}
          max={MAX_RUNS}
          allowDecimal={false}
          allowNegative={false}
          thousandSeparator
          hideControls
          value={trial.runs === '' ? '' : Number(trial.runs)}
          onChange={(runs) => choose({ runs: String(runs) })}
        />
        <TextInput
          label="Seed"
          placeholder="Random"
          value={trial.seed}
          onChange={({ target }) => choose({ seed: target.value })}
        />
      </Group>
    </>
  );
}
