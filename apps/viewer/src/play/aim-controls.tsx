import { Button, Group, NativeSelect, Text } from '@mantine/core';
import type { RulesetId } from '@skald/client';
import { IconArrowUp } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Aim } from '../games/game';

interface Props<R extends RulesetId> {
  readonly aim: Aim<R>;
}

export function ChoiceList<R extends RulesetId>({ aim: { order, choice, choose } }: Props<R>): ReactNode {
  const listed = choice && !order.choices.includes(choice) ? [choice, ...order.choices] : order.choices;
  const entries = listed.map(({ label }, index) => ({ value: String(index), label }));
  return (
    <NativeSelect
      flex={1}
      size="xs"
      aria-label="Target"
      data={choice ? entries : [{ value: '', label: 'Pick on the board…', disabled: true }, ...entries]}
      value={choice ? listed.indexOf(choice) : ''}
      onChange={({ target }) => {
        const picked = listed[Number(target.value)];
        if (picked) choose(picked);
      }}
    />
  );
}

export function OptionButtons<R extends RulesetId>({ aim }: Props<R>): ReactNode {
  const options = aim.choice?.options;
  if (!options) return null;
  return (
    <Group gap={4} role="group" aria-label={options.label}>
      {options.all.map((option) => (
        <Button
          key={option.label}
          size="xs"
          px={6}
          flex="1 0 auto"
          variant={option === aim.option ? 'filled' : 'default'}
          title={option.label}
          aria-label={option.label}
          aria-pressed={option === aim.option}
          onClick={() => aim.chooseOption(option)}
        >
          {option.bearing === undefined ? (
            option.label
          ) : (
            <IconArrowUp size={16} style={{ rotate: `${option.bearing}deg` }} aria-hidden />
          )}
        </Button>
      ))}
    </Group>
  );
}

export function KeyHints<R extends RulesetId>({
  aim: { order, choice },
  ...text
}: Props<R> & Readonly<{ id: string; className: string | undefined }>): ReactNode {
  const hints = [
    (order.freeAim !== undefined || order.choices.length > 1) && 'Arrows aim',
    order.freeAim?.cursor.fineStep !== undefined && 'Shift for small steps',
    choice?.options && `R changes the ${choice.options.label.toLowerCase()}`,
    order.unavailable === undefined && 'Enter confirms',
    'Esc cancels',
  ];
  return (
    <Text size="xs" c="dimmed" {...text}>
      {hints.filter(Boolean).join(' · ')}
    </Text>
  );
}
