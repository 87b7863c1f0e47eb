import { Box, Stack, Text, Textarea } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { ContentChoice, ImportedArmy } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { counted, sentence } from '../shell/wording';
import { standInsAmong } from './caveats';
import { OpenFilesButton } from './open-files-button';
import { armyQuery } from './queries';
import { nameOfArmy } from './trial';

const EXAMPLE = 'Wardens [5] Q4+ D4+ | 150pts | Fast\n5x Rifle (24", A1, AP(1))';
/** An army book may have dozens. */
const MOST_WARNINGS = 3;

interface Props {
  readonly label: string;
  readonly list: string;
  readonly content: ContentChoice;
  /** What another request found wrong with it. */
  readonly fault?: string | undefined;
  /** Leaves out the unknown rules, the spells and all but the first warnings, where they are shown elsewhere. */
  readonly isBrief?: boolean;
  readonly onChange: (list: string) => void;
}

function remarksOn({ warnings, unknownRules, gaps }: ImportedArmy, isBrief: boolean): string[] {
  if (!isBrief) {
    const unknown = `Unknown rules, which will do nothing: ${unknownRules.join(', ')}`;
    return [...warnings.map(sentence), ...(unknownRules.length > 0 ? [unknown] : []), ...standInsAmong(gaps)];
  }
  const more = warnings.length - MOST_WARNINGS;
  return [
    ...warnings.slice(0, MOST_WARNINGS).map(sentence),
    ...(more > 0 ? [`And ${counted(more, 'more warning')}.`] : []),
  ];
}

/** An army list, with what the server makes of it. */
export function ArmyField({ label, list, content, fault, isBrief = false, onChange }: Props): ReactNode {
  const [settled] = useDebouncedValue(list, 500);
  const { data, error } = useQuery({
    ...armyQuery(useAccess(), settled, content),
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
        <OpenFilesButton
          field={label}
          onRead={([file]) => file && change(file.text)}
          onFailure={setFileFault}
        />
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
            nameOfArmy(data),
            counted(data.points, 'point'),
            counted(data.unitCount, 'unit'),
            counted(data.modelCount, 'model'),
          ].join(' · ')}
          {remarksOn(data, isBrief).map((remark, index) => (
            <Text key={index} span display="block" inherit c="var(--gold)">
              {remark}
            </Text>
          ))}
        </Text>
      )}
    </Stack>
  );
}
