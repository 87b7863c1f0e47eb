import { Badge, Button, Group, Stack, Text } from '@mantine/core';
import type { LoadedRuleset } from '@skald/client';
import { compareContents } from '@skald/engine/content/compare-contents';
import type { EntryChange } from '@skald/engine/content/compare-contents';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import lists from '../../lists/lists.module.css';
import { useAddressChoice } from '../../shell/address';
import { Loading, Mishap } from '../../shell/notices';
import { figure, spelledOut } from '../../shell/wording';
import balance from '../balance.module.css';
import classes from './contents.module.css';
import type { Hashes } from './use-content-side';
import { useWholeContent } from './use-whole-content';

/** Two rulebooks differ in hundreds. */
const FIRST_ENTRIES = 8;

const COLORS = { Changed: 'gold', Added: 'green', Removed: 'red' } as const;

function fateOf({ before, after }: EntryChange): keyof typeof COLORS {
  return !before ? 'Added' : !after ? 'Removed' : 'Changed';
}

export function ContentDifferences({
  ruleset,
  hashes,
}: Readonly<{ ruleset: LoadedRuleset; hashes: Hashes }>): ReactNode {
  const before = useWholeContent(ruleset, hashes.before);
  const after = useWholeContent(ruleset, hashes.after);
  const [extent, setExtent] = useAddressChoice('entries', ['first', 'all'], { replace: true });
  const changes = useMemo(
    () => before.data && after.data && compareContents(ruleset.contentKinds, before.data, after.data),
    [ruleset, before.data, after.data],
  );
  const failed = [before, after].find(({ isError }) => isError);
  if (failed) {
    return <Mishap title="The content did not load" error={failed.error} onRetry={failed.refetch} />;
  }
  if (!changes) return <Loading what="the contents" />;
  if (changes.length === 0) return <Text size="sm">Nothing: both sides have the same entries.</Text>;

  const fates = Object.keys(COLORS);
  const sorted = fates.flatMap((fate) => changes.filter((change) => fateOf(change) === fate));
  const counts = fates.flatMap((fate) => {
    const { length } = changes.filter((change) => fateOf(change) === fate);
    return length > 0 ? `${figure(length)} ${fate.toLowerCase()}` : [];
  });
  return (
    <Stack gap="xs">
      <Text size="sm">Entries: {counts.join(', ')}.</Text>
      <ul className={`panel ${lists.list}`}>
        {(extent === 'all' ? sorted : sorted.slice(0, FIRST_ENTRIES)).map((change) => (
          <li key={`${change.kind} ${change.id}`} className={balance.entry}>
            <Entry change={change} />
          </li>
        ))}
      </ul>
      {changes.length > FIRST_ENTRIES && (
        <Button variant="default" onClick={() => setExtent(extent === 'all' ? 'first' : 'all')}>
          {extent === 'all' ? 'Show fewer entries' : `Show all ${figure(changes.length)} entries`}
        </Button>
      )}
    </Stack>
  );
}

function Entry({ change }: { readonly change: EntryChange }): ReactNode {
  const { kind, id, before, after, fields } = change;
  const entry = after ?? before;
  const fate = fateOf(change);
  return (
    <>
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {typeof entry?.name === 'string' ? entry.name : id}
        </Text>
        <Badge color={COLORS[fate]}>{fate}</Badge>
        <Text size="xs" c="dimmed">
          {spelledOut(kind)} · {id}
        </Text>
      </Group>
      {fate === 'Changed' ? (
        <dl className={classes.fields}>
          {fields.map((field) => (
            <div key={field.path}>
              <dt>{field.path}</dt>
              <dd>
                <del>{textOf(field.before)}</del> → <ins>{textOf(field.after)}</ins>
              </dd>
            </div>
          ))}
        </dl>
      ) : (
        <details className={classes.definition}>
          <summary>Its definition</summary>
          <pre>{JSON.stringify(entry, null, 2)}</pre>
        </details>
      )}
    </>
  );
}

function textOf(value: unknown): string {
  return value === undefined ? 'none' : JSON.stringify(value);
}
