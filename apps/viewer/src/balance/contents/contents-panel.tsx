import { Group, NativeSelect, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { LoadedRuleset, Scenario } from '@skald/client';
import type { ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { useRulesets } from '../../battles/use-rulesets';
import { searchWith } from '../../shell/address';
import { Empty, Loading, Mishap } from '../../shell/notices';
import { spelledOut } from '../../shell/wording';
import { useCurrentContent } from '../use-current-content';
import { ComparedSimulations } from './compared-simulations';
import { ContentDifferences } from './content-differences';
import { ContentPicker } from './content-picker';
import { Reruns } from './reruns';
import { useContentSide } from './use-content-side';

export function ContentsPanel({ scenarios }: { readonly scenarios: readonly Scenario[] }): ReactNode {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const rulesets = useRulesets();
  if (rulesets.isPending) return <Loading what="the rulesets" />;
  if (rulesets.isError) {
    return <Mishap title="The rulesets did not load" error={rulesets.error} onRetry={rulesets.refetch} />;
  }
  const choices = rulesets.data.filter(({ contentKinds }) => contentKinds.length > 0);
  const ruleset = choices.find(({ id }) => id === params.get('ruleset')) ?? choices[0];
  if (!ruleset) return <Empty title="Nothing to compare">No ruleset on this server has content.</Empty>;

  return (
    <Stack mt="md">
      <Group justify="space-between" gap="xs">
        <Text c="dimmed">See what a patch changes, in the content, in simulations and in past battles.</Text>
        <NativeSelect
          aria-label="Ruleset"
          data={choices.map(({ id }) => ({ value: id, label: spelledOut(id) }))}
          value={ruleset.id}
          // Nothing that was chosen for one ruleset means anything to another.
          onChange={({ target }) => void navigate(searchWith('?tab=contents', { ruleset: target.value }))}
        />
      </Group>
      <TwoContents
        key={ruleset.id}
        ruleset={ruleset}
        scenarios={scenarios.filter((scenario) => scenario.ruleset === ruleset.id)}
      />
    </Stack>
  );
}

function TwoContents({
  ruleset,
  scenarios,
}: Readonly<{ ruleset: LoadedRuleset; scenarios: readonly Scenario[] }>): ReactNode {
  const current = useCurrentContent(ruleset);
  const before = useContentSide('before', ruleset, current.data);
  const after = useContentSide('after', ruleset, current.data);
  const hashes = before.hash && after.hash && { before: before.hash, after: after.hash };
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'start' }}>
        <ContentPicker ruleset={ruleset} content={before} />
        <ContentPicker ruleset={ruleset} content={after} />
      </SimpleGrid>
      <Mishap title="The current content did not load" error={current.error} onRetry={current.refetch} />
      {hashes ? (
        <>
          <Section title="What differs">
            <ContentDifferences ruleset={ruleset} hashes={hashes} />
          </Section>
          <Section title="In simulations">
            <ComparedSimulations ruleset={ruleset.id} scenarios={scenarios} hashes={hashes} />
          </Section>
          <Section title="In past battles">
            <Reruns ruleset={ruleset.id} hashes={hashes} />
          </Section>
        </>
      ) : (
        !current.isPending && (
          <div className="panel">
            <Empty title="Choose two contents">
              Then see what differs, simulate both on the same seeds, and rerun past battles.
            </Empty>
          </div>
        )
      )}
    </>
  );
}

function Section({ title, children }: Readonly<{ title: string; children: ReactNode }>): ReactNode {
  return (
    <Stack component="section" aria-label={title} gap="xs" mt="sm">
      <Title order={2} size="h4">
        {title}
      </Title>
      {children}
    </Stack>
  );
}
