import { Button, CloseButton, Highlight, Text, TextInput, UnstyledButton } from '@mantine/core';
import type { Envelope } from '@skald/engine/rules';
import { IconArrowDown, IconArrowUp, IconSearch } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useRef } from 'react';
import type { ReactNode } from 'react';
import { useAddress, useAddressText } from '../shell/address';
import { Empty } from '../shell/notices';
import { counted, figure, spelledOut } from '../shell/wording';
import { EventDetail } from './event-detail';
import classes from './log.module.css';
import { hasWords, rowsOf, wordsOf } from './rows';
import type { Row } from './rows';
import { useHold } from './use-hold';

const HEADINGS = new Set(['RoundStarted', 'TurnStarted', 'BattleEnded']);

interface Props {
  readonly events: readonly Envelope[];
  readonly prose: readonly string[];
  readonly head: number;
  readonly version: number;
  /** Where a check has failed. */
  readonly firstBadVersion: number | undefined;
  /** Whether the version changes only when the reader changes it. */
  readonly isPaused: boolean;
  readonly onSeek: (version: number) => void;
}

function textOf({ first, last }: Row, { events, prose }: Props): string {
  if (last > first) return `${figure(last - first + 1)} things happen unseen.`;
  return prose[first - 1] ?? `${spelledOut(events[first - 1]?.type ?? '')}…`;
}

/** The fight in prose, or those lines of it that have every word of a search. */
export function Log(props: Props): ReactNode {
  const { events, head } = props;
  const [typed, type, search] = useAddressText('find');
  const all = useMemo(() => rowsOf(events, head), [events, head]);
  const words = wordsOf(search);
  const rows = words.length === 0 ? all : all.filter((row) => hasWords(textOf(row, props), words));
  return (
    <div className={classes.log}>
      <div className={classes.search}>
        <TextInput
          flex={1}
          size="xs"
          aria-label="Search the log"
          placeholder="Search the log"
          leftSection={<IconSearch size={14} />}
          rightSection={
            typed && <CloseButton size="sm" aria-label="Clear the search" onClick={() => type('')} />
          }
          value={typed}
          onChange={({ target }) => type(target.value)}
        />
        {words.length > 0 && (
          <Text size="xs" c="dimmed" className="figure" role="status">
            {figure(rows.length)} of {counted(all.length, 'line')}
          </Text>
        )}
      </div>
      {rows.length === 0 ? (
        <Empty title="No line matches">A line must have every word of the search.</Empty>
      ) : (
        <Lines key={search} {...props} rows={rows} words={words} />
      )}
    </div>
  );
}

/** Only the lines in view are drawn. */
function Lines(props: Props & Readonly<{ rows: readonly Row[]; words: string[] }>): ReactNode {
  const { events, prose, rows, version, firstBadVersion = Infinity } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [params, change] = useAddress();
  const opened = Number(params.get('line'));
  const nearest = Math.max(
    0,
    rows.findLastIndex(({ first }) => first <= version),
  );
  const lines = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 30,
    overscan: 12,
    useFlushSync: false,
  });
  const { isHeld, release, handlers } = useHold(props.isPaused ? `paused at ${version}` : 'running');
  // The line on show is kept in view as it grows, when it is opened or its prose arrives, and as the panel shrinks.
  const items = lines.getVirtualItems();
  const fit = [
    lines.measurementsCache[nearest]?.size,
    lines.scrollRect?.height,
    prose.length >= version,
  ].join();
  useEffect(() => {
    if (!isHeld) lines.scrollToIndex(nearest);
  }, [lines, nearest, fit, isHeld]);
  const { startIndex = 0, endIndex = Infinity } = lines.range ?? {};

  return (
    <>
      <div ref={scroller} className={classes.scroller} {...handlers}>
        <ol className={classes.lines} style={{ height: lines.getTotalSize() }} aria-label="Log">
          {items.map(({ index, start }) => {
            const row = rows[index];
            const isCurrent = row !== undefined && row.first <= version && version <= row.last;
            const event = row && events[(isCurrent ? version : row.first) - 1];
            if (!event) return null;
            const isOpen = opened === row.first;
            return (
              <li
                key={index}
                ref={lines.measureElement}
                data-index={index}
                aria-current={isCurrent || undefined}
                data-distrusted={row.last >= firstBadVersion || undefined}
                style={{ transform: `translateY(${start}px)` }}
              >
                <UnstyledButton
                  className={classes.line}
                  aria-expanded={isOpen}
                  data-heading={HEADINGS.has(event.type) || undefined}
                  data-concealed={event.type === 'Concealed' || undefined}
                  data-ahead={event.version > version || undefined}
                  onClick={() => {
                    change({ line: isOpen ? null : String(row.first) }, { replace: true });
                    release();
                    props.onSeek(event.version);
                  }}
                >
                  <span className={`figure ${classes.version}`}>{event.version}</span>
                  <Highlight component="span" inherit highlight={props.words}>
                    {textOf(row, props)}
                  </Highlight>
                </UnstyledButton>
                {row.first <= firstBadVersion && firstBadVersion <= row.last && (
                  <Text size="xs" fw={600} c="var(--harm)" px="sm" pb={4}>
                    This event fails a check.
                  </Text>
                )}
                {isOpen && <EventDetail event={event} />}
              </li>
            );
          })}
        </ol>
      </div>
      {isHeld && (nearest < startIndex || nearest > endIndex) && (
        <Button
          className={classes.back}
          size="xs"
          radius="xl"
          leftSection={nearest < startIndex ? <IconArrowUp size={14} /> : <IconArrowDown size={14} />}
          onClick={release}
        >
          {version === props.head ? 'Back to the latest' : `Back to event ${figure(version)}`}
        </Button>
      )}
    </>
  );
}
