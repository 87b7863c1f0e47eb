import { Button, Group, NativeSelect, NumberInput, SegmentedControl, Stack, TextInput } from '@mantine/core';
import type { Scenario } from '@skald/client';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { Mishap } from '../shell/notices';
import { spelledOut } from '../shell/wording';
import { ArmyField } from './army-field';
import { RulebookPicker } from './rulebook-picker';
import { keepTrial } from './trial';
import type { Trial } from './trial';
import { useRulebooks } from './use-rulebooks';

const MAX_RUNS = 1_000_000;
const SOURCES = [
  { value: 'scenario', label: 'A scenario' },
  { value: 'armies', label: 'Two army lists' },
];

interface Props {
  readonly scenarios: readonly Scenario[];
  /** The trial on show, to start the form from. */
  readonly earlier: Trial | undefined;
  readonly onStarted: (simulationId: string) => void;
}

function armiesTrial(first: string, second: string, rulebook: string | undefined): Trial {
  const teams = [
    { id: 'first', controller: 'bot' as const, army: first },
    { id: 'second', controller: 'bot' as const, army: second },
  ];
  return {
    title: 'Two army lists',
    encounter: { ruleset: 'wargame', rulebook, setup: { teams, ignoreUnknownRules: true } },
  };
}

function listsOf(trial: Trial | undefined): string[] {
  if (!trial || !('setup' in trial.encounter) || trial.encounter.ruleset !== 'wargame') return [];
  return trial.encounter.setup.teams.flatMap(({ army }) => (typeof army === 'string' ? army : []));
}

export function TrialForm({ scenarios, earlier, onStarted }: Props): ReactNode {
  const { skald } = useAccess();
  const lists = listsOf(earlier);
  const [source, setSource] = useState(lists.length > 0 ? 'armies' : 'scenario');
  const [scenarioId, setScenarioId] = useState(
    earlier && 'scenario' in earlier.encounter ? earlier.encounter.scenario : '',
  );
  const [first, setFirst] = useState(lists[0] ?? '');
  const [second, setSecond] = useState(lists[1] ?? '');
  const [picked, setPicked] = useState(earlier?.encounter.rulebook);
  const [runs, setRuns] = useState<number | string>(500);
  const [seed, setSeed] = useState('');
  const starting = useMutation({
    mutationFn: async (trial: Trial) => {
      const { id } = await skald.simulate({
        ...trial.encounter,
        runs: Number(runs),
        seed: seed || undefined,
      });
      keepTrial(id, trial);
      return id;
    },
    onSuccess: onStarted,
  });

  const scenario = scenarios.find(({ id }) => id === scenarioId) ?? scenarios[0];
  const ruleset = source === 'scenario' ? scenario?.ruleset : 'wargame';
  // What was picked for one ruleset means nothing to another.
  const rulebook = useRulebooks(ruleset).data?.find(({ id }) => id === picked)?.id;
  const trial =
    source === 'scenario'
      ? scenario && { title: scenario.name, encounter: { scenario: scenario.id, rulebook } }
      : first.trim() !== '' && second.trim() !== '' && armiesTrial(first, second, rulebook);
  return (
    <form
      className="panel"
      onSubmit={(event) => {
        event.preventDefault();
        if (trial) starting.mutate(trial);
      }}
    >
      <Stack p="md" gap="sm">
        <SegmentedControl
          fullWidth
          aria-label="What to simulate"
          data={SOURCES}
          value={source}
          onChange={setSource}
        />
        {source === 'scenario' ? (
          <NativeSelect
            label="Scenario"
            description={scenario?.description}
            inputWrapperOrder={['label', 'input', 'description']}
            data={scenarios.map(({ id, name, ruleset }) => ({
              value: id,
              label: `${name} (${spelledOut(ruleset)})`,
            }))}
            value={scenario?.id}
            onChange={({ target }) => setScenarioId(target.value)}
          />
        ) : (
          <>
            <ArmyField label="First army" list={first} rulebook={rulebook} onChange={setFirst} />
            <ArmyField label="Second army" list={second} rulebook={rulebook} onChange={setSecond} />
          </>
        )}
        <RulebookPicker ruleset={ruleset} rulebook={rulebook} onChange={setPicked} />
        <Group grow gap="sm">
          <NumberInput
            label="Runs"
            min={1}
            max={MAX_RUNS}
            allowDecimal={false}
            allowNegative={false}
            thousandSeparator
            hideControls
            value={runs}
            onChange={setRuns}
          />
          <TextInput
            label="Seed"
            placeholder="Random"
            value={seed}
            onChange={({ target }) => setSeed(target.value)}
          />
        </Group>
        <Button type="submit" disabled={!trial || runs === ''} loading={starting.isPending}>
          Run the simulation
        </Button>
        <Mishap title="The simulation did not start" error={starting.error} />
      </Stack>
    </form>
  );
}
