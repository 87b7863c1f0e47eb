import { Button, FileButton, Group, Text } from '@mantine/core';
import { decodeText } from '@skald/engine/content/decode-text';
import { checkShape, receiptSchema, Refusal, summariseProblems } from '@skald/engine/rules';
import type { Receipt } from '@skald/engine/rules';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import type { ReactNode } from 'react';
import { downloadJson } from '../shell/download';
import { Mishap } from '../shell/notices';
import { figure, listed } from '../shell/wording';
import { forgetReceipts } from './kept-receipts';
import { Part } from './part';
import type { Watching } from './use-watch';

const BUTTON = { size: 'xs', variant: 'default' };

async function receiptIn(file: File): Promise<Receipt> {
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (text instanceof Refusal) throw new Error(text.detail);
  const shape = checkShape(receiptSchema, JSON.parse(text));
  if (!shape.ok) throw new Error(summariseProblems(shape.problems));
  return shape.value;
}

export function Receipts({
  watching,
  onRestart,
}: Readonly<{ watching: Watching; onRestart: () => void }>): ReactNode {
  const { receipts, verdict, watch } = watching;
  const latest = receipts.at(-1);
  const resetFile = useRef<() => void>(null);
  const adding = useMutation({
    mutationFn: async (file: File) => watch.holdTo(await receiptIn(file)),
    onSettled: () => resetFile.current?.(),
  });
  const hasFailed = verdict?.checks.some(({ name, status }) => name === 'receipt' && status === 'failed');

  function forget({ battleId }: Receipt): void {
    forgetReceipts(battleId);
    onRestart();
  }

  return (
    <Part title="Receipts">
      <Text size="xs" c="dimmed">
        {latest
          ? `This browser keeps the server’s signed word for event ${listed(receipts.map(({ version }) => figure(version)))}. A log that is cut short or rewritten fails against it.`
          : 'This browser has no receipt for this battle.'}
      </Text>
      <Group gap="xs">
        {latest && (
          <Button {...BUTTON} onClick={() => downloadJson(`${latest.battleId}.receipt.json`, latest)}>
            Save receipt
          </Button>
        )}
        <FileButton
          resetRef={resetFile}
          inputProps={{ 'aria-label': 'Receipt file' }}
          onChange={(file) => file && adding.mutate(file)}
        >
          {(props) => (
            <Button {...BUTTON} {...props} loading={adding.isPending}>
              Check against a receipt…
            </Button>
          )}
        </FileButton>
        {latest && hasFailed && (
          <Button {...BUTTON} onClick={() => forget(latest)}>
            Forget receipts
          </Button>
        )}
      </Group>
      <Mishap title="That file is no receipt for this battle" error={adding.error} />
    </Part>
  );
}
