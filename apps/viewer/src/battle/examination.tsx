import { Stack } from '@mantine/core';
import type { RulesetId, Rulesets } from '@skald/client';
import type { ReactNode } from 'react';
import { usePinned } from '../games/content';
import type { Moment } from '../games/game';
import { Empty } from '../shell/notices';
import { Vitals } from './roster';

type Props<R extends RulesetId> = Pick<Moment<R>, 'game' | 'state'> & { readonly id: string | undefined };

export function Examination<R extends RulesetId>({ game, state, id }: Props<R>): ReactNode {
  const { ruleset, content } = usePinned();
  const fighter = game.fightersOf(state).find((one) => one.id === id);
  if (fighter) {
    const examined = ruleset.examine(state, content, fighter.id) as Rulesets[R]['examination'] | undefined;
    return (
      <Stack p="sm" gap="sm">
        <Vitals fighter={fighter} size="lg" />
        {examined && <game.Sheet examined={examined} />}
      </Stack>
    );
  }
  const unseen = game.unseenOf?.(state).find((one) => one.id === id);
  if (unseen) {
    return <Empty title={`${unseen.name} is out of sight`}>{unseen.lastSeen ?? 'Not seen yet'}.</Empty>;
  }
  return id === undefined ? (
    <Empty title="Nobody is selected">Pick someone on the board or in a team to examine them.</Empty>
  ) : (
    <Empty title="Not here yet">They enter the battle at a later event.</Empty>
  );
}
