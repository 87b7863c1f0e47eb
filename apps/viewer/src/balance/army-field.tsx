import { Stack, Text, Textarea } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { counted, sentence } from '../shell/wording';

const EXAMPLE = 'Wardens [5] Q4+ D4+ | 150pts | Fast\n5x Rifle (24", A1, AP(1))';

interface Props {
  readonly label: string;
  readonly list: string;
  readonly onChange: (list: string) => void;
}

/** An army list, with what the server makes of it. */
export function ArmyField({ label, list, onChange }: Props): ReactNode {
  const { skald, token } = useAccess();
  const [settled] = useDebouncedValue(list, 500);
  const { data, error } = useQuery({
    queryKey: ['army', token, settled],
    queryFn: ({ signal }) => skald.importArmy(settled, { signal }),
    enabled: settled.trim() !== '',
  });
  return (
    <Stack gap={4}>
      <Textarea
        label={label}
        placeholder={EXAMPLE}
        rows={6}
        resize="vertical"
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 12 } }}
        value={list}
        onChange={({ target }) => onChange(target.value)}
        error={error && sentence(error.message)}
      />
      {data && (
        <Text size="xs" c="dimmed" role="status">
          {[
            counted(data.points, 'point'),
            counted(data.unitCount, 'unit'),
            counted(data.modelCount, 'model'),
          ].join(' · ')}
          {data.unknownRules.length > 0 && (
            <Text span display="block" inherit c="gold">
              Unknown rules, which will do nothing: {data.unknownRules.join(', ')}
            </Text>
          )}
          {data.warnings.map((warning, index) => (
            <Text key={index} span display="block" inherit>
              {sentence(warning)}
            </Text>
          ))}
        </Text>
      )}
    </Stack>
  );
}
