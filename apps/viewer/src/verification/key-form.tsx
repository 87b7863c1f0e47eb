import { Button, CloseButton, Code, Group, Text, Textarea } from '@mantine/core';
import { Refusal } from '@skald/engine/rules';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { keyIdsIn } from './keys';
import { Part } from './part';
import { useTrustedKeys } from './use-trusted-keys';

export function KeyForm(): ReactNode {
  const [keys, setKeys] = useTrustedKeys();
  const [text, setText] = useState('');
  const [fault, setFault] = useState<string>();

  function add(): void {
    const read = keyIdsIn(text);
    if (read instanceof Refusal) {
      setFault(read.detail);
      return;
    }
    setKeys([...new Set([...keys, ...read])]);
    setText('');
  }

  return (
    <Part title="Trusted keys">
      <Text size="xs" c="dimmed">
        {keys.length === 0
          ? 'Anyone can sign a false battle with a key of their own. Give the key that the operator published, and this browser will accept no other.'
          : 'In this browser, a battle that any other key has signed fails.'}
      </Text>
      {keys.map((key) => (
        <Group key={key} gap="xs" wrap="nowrap">
          <Code flex={1}>{key}</Code>
          <CloseButton
            aria-label={`Stop trusting ${key}`}
            onClick={() => setKeys(keys.filter((other) => other !== key))}
          />
        </Group>
      ))}
      <Group gap="xs" align="flex-start" wrap="nowrap">
        <Textarea
          flex={1}
          size="xs"
          rows={1}
          aria-label="Public key"
          placeholder="Hex, a PEM, or the reply of /v1/keys"
          spellCheck={false}
          value={text}
          error={fault}
          onChange={({ target }) => {
            setText(target.value);
            setFault(undefined);
          }}
        />
        <Button size="xs" variant="default" disabled={text.trim() === ''} onClick={add}>
          Trust key
        </Button>
      </Group>
    </Part>
  );
}
