import { Badge, Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAddress } from '../shell/address';
import { Empty } from '../shell/notices';
import type { Metadata } from './address-filter';
import { TextFilter } from './filter-fields';

export function MetadataFilter(): ReactNode {
  return <TextFilter name="metadata" label="Metadata" placeholder="key=value" />;
}

/** In place of the results, while the filter holds something that is not `key=value`. */
export function MetadataHint(): ReactNode {
  const [params, change] = useAddress();
  const text = params.get('metadata')?.trim() ?? '';
  return (
    <Stack align="center" gap={0} role="status">
      <Empty title="Metadata takes a key and a value">
        Write it as key=value, such as ticket=T-991. An id or a name goes in Search.
      </Empty>
      <Button variant="default" maw="100%" onClick={() => change({ metadata: null, search: text })}>
        Search for “{text}”
      </Button>
    </Stack>
  );
}

export function MetadataBadges({ metadata }: { readonly metadata: Metadata }): ReactNode {
  const entries = Object.entries(metadata).map(([key, value]) => `${key}=${value}`);
  if (entries.length === 0) return null;
  return (
    <Group gap={4} mt={4}>
      {entries.map((entry) => (
        <Badge key={entry} size="sm" fw={400} maw="100%" title={entry}>
          {entry}
        </Badge>
      ))}
    </Group>
  );
}
