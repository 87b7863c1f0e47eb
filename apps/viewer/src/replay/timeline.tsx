import { ActionIcon, Group, NativeSelect, Text, Tooltip } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import {
  IconChevronLeft,
  IconChevronRight,
  IconChevronsLeft,
  IconChevronsRight,
  IconPlayerPauseFilled,
  IconPlayerPlayFilled,
  IconPlayerSkipBack,
  IconPlayerSkipForward,
} from '@tabler/icons-react';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { figure } from '../shell/wording';
import type { Recording } from './recording';
import classes from './timeline.module.css';
import { SPEEDS } from './use-playhead';
import type { Playhead } from './use-playhead';

const MAX_ROUND_MARKS = 8;
/** Controls that have their own use for the timeline's keys. */
const KEYED = 'input:not([type=range]), textarea, select, [role=tablist], [role=menu], [role=dialog]';

interface Control {
  readonly label: string;
  readonly keys: string;
  readonly Icon: Icon;
  readonly act: () => void;
}

interface Props {
  readonly playhead: Playhead;
  readonly recording: Pick<Recording, 'rounds' | 'turnBefore' | 'turnAfter'>;
  readonly head: number;
}

export function Timeline({ playhead, recording, head }: Props): ReactNode {
  const { version, seek } = playhead;
  const to = (target: number) => (): void => seek(target);
  const controls: Control[] = [
    { label: 'First event', keys: 'Home', Icon: IconPlayerSkipBack, act: to(1) },
    {
      label: 'Previous turn',
      keys: 'Shift+ArrowLeft',
      Icon: IconChevronsLeft,
      act: to(recording.turnBefore(version)),
    },
    { label: 'Previous event', keys: 'ArrowLeft', Icon: IconChevronLeft, act: to(version - 1) },
    playhead.isRunning
      ? { label: 'Pause', keys: 'Space', Icon: IconPlayerPauseFilled, act: playhead.pause }
      : { label: 'Play', keys: 'Space', Icon: IconPlayerPlayFilled, act: playhead.play },
    { label: 'Next event', keys: 'ArrowRight', Icon: IconChevronRight, act: playhead.step },
    {
      label: 'Next turn',
      keys: 'Shift+ArrowRight',
      Icon: IconChevronsRight,
      act: to(recording.turnAfter(version)),
    },
    { label: 'Latest event', keys: 'End', Icon: IconPlayerSkipForward, act: to(head) },
  ];

  useWindowEvent('keydown', (event) => {
    const pressed = `${event.shiftKey ? 'Shift+' : ''}${event.key === ' ' ? 'Space' : event.key}`;
    const control = controls.find(({ keys }) => keys === pressed);
    const taken = pressed === 'Space' ? `${KEYED}, button, [role=button]` : KEYED;
    if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof Element && event.target.closest(taken)) return;
    event.preventDefault();
    control.act();
  });

  return (
    <section className={`panel ${classes.timeline}`} aria-label="Timeline">
      <div className={classes.track}>
        <input
          type="range"
          aria-label="Version"
          min={1}
          max={head}
          value={version}
          onChange={({ target }) => seek(target.valueAsNumber)}
        />
        <RoundMarks starts={recording.rounds} head={head} />
      </div>
      <Group gap={6} justify="space-between">
        <Group gap={3} wrap="nowrap">
          {controls.map(({ label, keys, Icon, act }) => (
            <Tooltip key={keys} label={`${label} (${keys.replace('Arrow', '')})`} openDelay={400}>
              <ActionIcon
                size={33}
                variant={keys === 'Space' ? 'filled' : 'default'}
                aria-label={label}
                aria-keyshortcuts={keys}
                onClick={act}
              >
                <Icon size={16} />
              </ActionIcon>
            </Tooltip>
          ))}
        </Group>
        <Text size="sm" c="dimmed" className="figure" ml="auto" visibleFrom="xs">
          Event {figure(version)} of {figure(head)}
        </Text>
        <NativeSelect
          size="xs"
          aria-label="Speed"
          data={SPEEDS.map((speed) => ({ value: String(speed), label: `${speed}×` }))}
          value={playhead.speed}
          onChange={({ target }) => playhead.setSpeed(Number(target.value))}
        />
      </Group>
    </section>
  );
}

function RoundMarks({ starts, head }: Readonly<{ starts: readonly number[]; head: number }>): ReactNode {
  const every = Math.ceil(starts.length / MAX_ROUND_MARKS);
  return (
    <div className={classes.rounds} aria-hidden>
      {starts.map(
        (start, index) =>
          index % every === 0 &&
          start / head < 0.96 && (
            <span key={start} style={{ left: `${((start - 1) / (head - 1)) * 100}%` }}>
              R{index + 1}
            </span>
          ),
      )}
    </div>
  );
}
