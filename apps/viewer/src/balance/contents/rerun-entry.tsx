import { Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import type { BattleSummary, Rerun } from '@skald/client';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Time } from '../../lists/time';
import { Mishap } from '../../shell/notices';
import { battleTitle, outcomeOf, shortId } from '../../shell/wording';
import classes from './contents.module.css';

interface Props {
  readonly battle: BattleSummary;
  readonly rerun: UseQueryResult<Rerun> | undefined;
  readonly beforeHash: string;
}

export function RerunEntry({ battle, rerun, beforeHash }: Props): ReactNode {
  const { battleId, metadata, teams, createdAt, contentHash, practice } = battle;
  const report = rerun?.data;
  return (
    <Stack gap={4}>
      <Group gap="xs" style={{ rowGap: 2 }}>
        <Anchor size="sm" fw={600} c="inherit" underline="hover" component={Link} to={`/battles/${battleId}`}>
          {battleTitle(metadata, teams)}
        </Anchor>
        {rerun?.isPending && <Badge>Rerunning…</Badge>}
        {report && <Verdict {...report} />}
        <Text size="xs" c="dimmed">
          {shortId(battleId)} · <Time at={createdAt} />
          {practice && ' · practice'}
          {contentHash !== beforeHash && ` · played with other content, ${shortId(contentHash)}`}
        </Text>
      </Group>
      <Mishap title="It was not rerun" error={rerun?.error} onRetry={rerun?.refetch} />
      {report && <Divergence report={report} lastVersion={battle.version} />}
    </Stack>
  );
}

function Verdict({ differs, outcomeDiffers }: Rerun): ReactNode {
  if (outcomeDiffers) return <Badge color="red">Another winner</Badge>;
  return differs ? <Badge color="gold">Differs</Badge> : <Badge>The same</Badge>;
}

function Divergence({ report, lastVersion }: Readonly<{ report: Rerun; lastVersion: number }>): ReactNode {
  const { battleId, firstDifferentVersion: version, difference, botsFinished, illegalCommand } = report;
  if (version === null) return null;
  const handover = illegalCommand
    ? `At event ${illegalCommand.version} the recorded ${illegalCommand.type} is no longer legal (${illegalCommand.detail})`
    : 'The recorded commands ran out';
  return (
    <>
      <Text size="sm">
        <Anchor
          inherit
          component={Link}
          to={`/battles/${battleId}?version=${Math.min(version, lastVersion)}`}
        >
          First differs at event {version}
        </Anchor>
        : {difference}.
      </Text>
      <dl className={classes.sides}>
        {(['recorded', 'rerun'] as const).map((side) => (
          <div key={side}>
            <dt className="eyebrow">{side}</dt>
            <dd>{report[side].event ?? 'Nothing more happens.'}</dd>
            <dd>
              <b>{outcomeOf(report[side])}</b>
            </dd>
          </div>
        ))}
      </dl>
      {botsFinished && (
        <Text size="xs" c="dimmed">
          {handover}, so the bots finished.
        </Text>
      )}
    </>
  );
}
