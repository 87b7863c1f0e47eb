import { Group, Text } from '@mantine/core';
import type { BattleState, Envelope, LifecycleEvent } from '@skald/engine/rules';
import { use } from 'react';
import type { ReactNode } from 'react';
import { Sides, TeamMark } from '../board/teams';
import type { Result } from '../games/game';
import { outcomeOf, sentence, spelledOut } from '../shell/wording';
import classes from './ending.module.css';

const REASONS = new Map([
  ['aborted', 'the operator aborted it'],
  ['ended-by-operator', 'the operator ended it'],
  ['conceded', 'the other side conceded'],
]);

export interface EndingProps {
  readonly state: BattleState;
  readonly events: readonly Envelope[];
  /** For a game that the page knows. */
  readonly resultOf?: ((reason: string) => Result) | undefined;
}

/** Who won, why, and by what score. */
export function Ending({ state, events, resultOf }: EndingProps): ReactNode {
  const ending = events.findLast(({ type }) => type === 'BattleEnded') as
    Envelope<LifecycleEvent> | undefined;
  const reason = ending?.type === 'BattleEnded' ? ending.data.reason : 'ended';
  const teams = use(Sides);
  const result = resultOf?.(reason);
  return (
    <section className={classes.ending} aria-label="Result">
      <div className={classes.words}>
        <Text fw={700} size="sm">
          {outcomeOf(state)} in round {state.round}
        </Text>
        <Text size="xs" c="dimmed">
          {sentence(result?.why ?? REASONS.get(reason) ?? spelledOut(reason))}
        </Text>
      </div>
      {result && (
        <Group gap="0 14px" role="group" aria-label="Score">
          <span className="eyebrow">{result.counted}</span>
          {teams.map(({ id }, team) => (
            <Group key={id} gap={5} wrap="nowrap" fz="sm">
              <TeamMark team={team} />
              {id} <strong className={`figure ${classes.score}`}>{result.scoreOf(id)}</strong>
            </Group>
          ))}
        </Group>
      )}
    </section>
  );
}
