import { Box, Stack, Text, Textarea } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { counted, sentence } from '../shell/wording';
import { ListFileButton } from './list-file-button';

const EXAMPLE = 'Wardens [5] Q4+ D4+ | 150pts | Fast\n5x Rifle (24", A1, AP(1))';

interface Props {
  readonly label: string;
  readonly list: string;
  readonly rulebook: string | undefined;
  /** What another request found wrong with it. */
  readonly fault?: string | undefined;
  /** Leaves out the unknown rules and the warnings, where they are shown elsewhere. */
  readonly isBrief?: boolean;
  readonly onChange: (list: string) => void;
}

/** An army list, with what the server makes of it. */
export function ArmyField({ label, list, rulebook, fault, isBrief = false, onChange }: Props): ReactNode {
  const { skald, token } = useAccess();
  const [settled] = useDebouncedValue(list, 500);
  const { data, error } = useQuery({
    queryKey: ['army', token, rulebook, settled],
    queryFn: ({ signal }) => skald.importArmy(settled, { rulebook, signal }),
    enabled: settled.trim() !== '',
  });
  const [fileFault, setFileFault] = useState<string>();
  const reason = error?.message ?? fault;

  function change(text: string): void {
    setFileFault(undefined);
    onChange(text);
  }
  return (
    <Stack gap={4} pos="relative">
      <Box pos="absolute" top={-2} right={0}>
        <ListFileButton field={label} onRead={change} onFailure={setFileFault} />
      </Box>
      <Textarea
        label={label}
        placeholder={EXAMPLE}
        rows={6}
        resize="vertical"
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 12 } }}
        value={list}
        onChange={({ target }) => change(target.value)}
        error={fileFault ?? (reason && sentence(reason))}
      />
      {data && (
        <Text size="xs" c="dimmed" role="status">
          {[
            counted(data.points, 'point'),
            counted(data.unitCount, 'unit'),
            counted(data.modelCount, 'model'),
          ].join(' · ')}
          {!isBrief && data.unknownRules.length > 0 && (
            <Text span display="block" inherit c="gold">
              Unknown rules, which will do nothing: {data.unknownRules.join(', ')}
            </Text>
          )}
          {!isBrief &&
            data.warnings.map((warning, index) => (
              <Text key={index} span display="block" inherit>
                {sentence(warning)}
              </Text>
            ))}
        </Text>
      )}
    </Stack>
  );
}
