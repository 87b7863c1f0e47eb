import { Box, Code } from '@mantine/core';
import type { Stall } from '@skald/client';
import type { ReactNode } from 'react';
import { BattleRow } from '../battles/battle-list';
import classes from '../lists/lists.module.css';
import { Results, ShowOlder } from '../lists/results';
import { Time } from '../lists/time';
import { usePagedList } from '../lists/use-paged-list';
import { Empty } from '../shell/notices';
import { counted, sentence } from '../shell/wording';
import { Facts } from './facts';

const MEND_THE_BOT = 'Restart with a mended bot, or abort the battle.';
const REMEDIES = new Map([
  ['broken-ruleset', MEND_THE_BOT],
  ['rules-too-slow', MEND_THE_BOT],
  ['too-many-events', MEND_THE_BOT],
  ['log-tampered', 'Put the log back as it was, or the secret that sealed it.'],
  ['secret-retired', 'Put the old secret back.'],
  ['unknown-rules', 'Load that version of the rules.'],
]);

export function StalledPanel(): ReactNode {
  const list = usePagedList('battles', { stalled: true }, (skald, filter, signal) =>
    skald.battles(filter, { signal }),
  );
  return (
    <Results what="the stalled battles" query={list}>
      {(battles) => (
        <>
          {battles.length > 0 ? (
            <ul className={`panel ${classes.list}`} aria-label="Stalled battles">
              {battles.map((battle) => (
                <li key={battle.battleId}>
                  <BattleRow battle={battle} />
                  {battle.stalled && <Cause {...battle.stalled} />}
                </li>
              ))}
            </ul>
          ) : (
            <Empty title="No battle is stalled">
              A battle is listed here while a bot’s turn, a timer or its rewards keep failing.
            </Empty>
          )}
          <ShowOlder what="battles" list={list} />
        </>
      )}
    </Results>
  );
}

function Cause({ work, code, detail, since, failures, retryAt }: Stall): ReactNode {
  return (
    <Box px="md" pb="sm">
      <Facts
        of={{
          Failing: `${work === 'turn' ? 'A bot’s or the timer’s turn' : 'Paying its rewards'}, ${counted(failures, 'time')}`,
          Cause: (
            <>
              <Code>{code}</Code> {sentence(detail)}
            </>
          ),
          Since: <Time at={since} hasSeconds />,
          'Next try': <Time at={retryAt} hasSeconds />,
          'To mend it': REMEDIES.get(code),
        }}
      />
    </Box>
  );
}
