import { UnstyledButton } from '@mantine/core';
import type { Envelope } from '@skald/engine/rules';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { ReactNode } from 'react';
import { figure, spelledOut } from '../shell/wording';
import { EventDetail } from './event-detail';
import classes from './log.module.css';
import { rowsOf } from './rows';

const HEADINGS = new Set(['RoundStarted', 'TurnStarted', 'BattleEnded']);

interface Props {
  readonly events: readonly Envelope[];
  readonly prose: readonly string[];
  readonly head: number;
  readonly version: number;
  readonly onSeek: (version: number) => void;
}

/** The fight in prose. Only the lines in view are drawn. */
export function Log({ events, prose, head, version, onSeek }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<number>();
  const rows = useMemo(() => rowsOf(events, head), [events, head]);
  const current = rows.findLastIndex(({ first }) => first <= version);
  const lines = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 30,
    overscan: 12,
    useFlushSync: false,
  });
  // The line on show is kept in view as it grows, when it is opened or its prose arrives, and as the panel shrinks.
  const items = lines.getVirtualItems();
  const fit = [
    lines.measurementsCache[current]?.size,
    lines.scrollRect?.height,
    prose.length >= version,
  ].join();
  useEffect(() => lines.scrollToIndex(current), [lines, current, fit]);

  return (
    <div ref={scroller} className={classes.scroller}>
      <ol className={classes.lines} style={{ height: lines.getTotalSize() }} aria-label="Log">
        {items.map(({ index, start }) => {
          const { first = 0, last = 0 } = rows[index] ?? {};
          const event = events[(index === current ? version : first) - 1];
          if (!event) return null;
          const isOpen = opened === first;
          return (
            <li
              key={index}
              ref={lines.measureElement}
              data-index={index}
              aria-current={index === current || undefined}
              style={{ transform: `translateY(${start}px)` }}
            >
              <UnstyledButton
                className={classes.line}
                aria-expanded={isOpen}
                data-heading={HEADINGS.has(event.type) || undefined}
                data-concealed={event.type === 'Concealed' || undefined}
                data-ahead={event.version > version || undefined}
                onClick={() => {
                  setOpened(isOpen ? undefined : first);
                  onSeek(event.version);
                }}
              >
                <span className={`figure ${classes.version}`}>{event.version}</span>
                <span>
                  {last > first
                    ? `${figure(last - first + 1)} things happen unseen.`
                    : (prose[first - 1] ?? `${spelledOut(event.type)}…`)}
                </span>
              </UnstyledButton>
              {isOpen && <EventDetail event={event} />}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
