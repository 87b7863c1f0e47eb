import { Badge, Code, Text } from '@mantine/core';
import type { FeedEvent, FeedEventInContext } from '@skald/client';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { BattleLink } from '../battles/battle-link';
import classes from '../lists/lists.module.css';
import { Time } from '../lists/time';
import { shortId } from '../shell/wording';

const MAX_DIGEST = 70;
const HASH_OR_ID = /^[\da-f-]{36,}$/;

function subjectOf(event: FeedEvent): string {
  if ('battleId' in event) return event.battleId;
  return 'characterId' in event ? event.characterId : event.data.ruleset;
}

export function keyOfRow({ event }: FeedEventInContext): string {
  return `${subjectOf(event)} ${event.version} ${event.type}`;
}

/** The first of an event's plain fields. The feed has any ruleset's events, and knows none of them. */
function digestOf(data: object): string {
  const plain = Object.entries(data).filter(([, value]) => typeof value !== 'object');
  const text = plain
    .map(([name, value]) => `${name} ${String(value).replace(HASH_OR_ID, shortId)}`)
    .join(', ');
  return text.length > MAX_DIGEST ? `${text.slice(0, MAX_DIGEST)}…` : text;
}

export function FeedRow({
  row,
  onOpen,
}: Readonly<{ row: FeedEventInContext; onOpen: () => void }>): ReactNode {
  const { event, practice, inherited } = row;
  const [isOpen, setOpen] = useState(false);
  return (
    <li className={classes.entry}>
      <details
        onToggle={({ currentTarget: { open } }) => {
          setOpen(open);
          if (open) onOpen();
        }}
      >
        <summary>
          <b>{event.type}</b>{' '}
          {practice && (
            <Badge component="span" size="sm">
              Practice
            </Badge>
          )}{' '}
          {inherited && (
            <Badge component="span" size="sm">
              Inherited
            </Badge>
          )}{' '}
          <Text span size="xs" c="dimmed">
            {digestOf(event.data)}
          </Text>
        </summary>
        {isOpen && (
          <Code block mt="xs" mah={320} tabIndex={0} role="group" aria-label="Raw event">
            {JSON.stringify(row, null, 2)}
          </Code>
        )}
      </details>
      <SubjectLink {...row} />
      <Time at={event.at} hasSeconds />
    </li>
  );
}

function SubjectLink({ event, metadata }: FeedEventInContext): ReactNode {
  const id = subjectOf(event);
  if (event.type === 'ContentMadeCurrent') return <span>The content of {id}</span>;
  // Nothing is left to link to.
  if (event.type === 'BattleErased' || event.type === 'CharacterErased') return <span>{id}</span>;
  if ('battleId' in event) return <BattleLink battleId={id} version={event.version} title={metadata.title} />;
  return <Link to={`/characters/${id}`}>Character {shortId(id)}</Link>;
}
