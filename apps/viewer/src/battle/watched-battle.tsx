import { Container, Paper, Stack, Title } from '@mantine/core';
import { SkaldError } from '@skald/client';
import type { RulesetId } from '@skald/client';
import type { BattleOpening } from '@skald/engine/rules';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { Sides } from '../board/teams';
import { PinnedRules } from '../games/content';
import type { Definitions } from '../games/content';
import type { Game } from '../games/game';
import { Names, namesIn } from '../games/names';
import { tacticsGame } from '../games/tactics/tactics-game';
import { wargameGame } from '../games/wargame/wargame-game';
import { outlineOf } from '../plain/outline';
import { PlainScreen } from '../plain/plain-screen';
import { Recording, rulesOf } from '../replay/recording';
import { ShownView } from '../secrets/views';
import { Failure, Loading } from '../shell/notices';
import type { Source } from '../verification/source';
import { standingOf } from '../verification/standing';
import { DistrustNotice } from '../verification/standing-marks';
import { useWatch } from '../verification/use-watch';
import { VerificationPanel } from '../verification/verification-panel';
import { BattleScreen } from './battle-screen';
import type { Sitting } from './sitting';

const GAMES: { readonly [R in RulesetId]: Game<R> } = { tactics: tacticsGame, wargame: wargameGame };

function gameOf({ ruleset, rulesVersion }: BattleOpening): Game<RulesetId> | undefined {
  const game = Object.hasOwn(GAMES, ruleset) ? (GAMES[ruleset as RulesetId] as Game<RulesetId>) : undefined;
  return game && rulesOf(game, rulesVersion) && game;
}

function recordingOf(opening: BattleOpening): Recording {
  return new Recording(gameOf(opening) ?? outlineOf(opening.rulesVersion), opening.rulesVersion);
}

type Props = Pick<Sitting, 'role' | 'teamId' | 'onRestart'> & { readonly source: Source };

/** A battle from a server or from a file, once the page has checked it. */
export function WatchedBattle({ source, role, teamId, onRestart }: Props): ReactNode {
  const watching = useWatch(source, recordingOf);
  if (!watching) return <Loading what="the battle" />;

  const { recording, definitions, verdict, error, setback } = watching;
  const isRevoked = error instanceof SkaldError && error.status === 401;
  if (isRevoked || (setback && !verdict)) {
    return (
      <Failure
        title="The battle cannot be replayed"
        error={isRevoked ? error : setback}
        onRetry={onRestart}
      />
    );
  }
  if (source.log && !verdict) return <Loading what="the battle, and checking its log" />;
  if (!recording) {
    return (
      <Container size={720} py="xl">
        <title>A damaged battle · Skald</title>
        <Stack>
          <Title order={1} size="h2">
            A damaged battle
          </Title>
          <DistrustNotice standing={standingOf(watching)} />
          <Paper className="panel">
            <VerificationPanel watching={watching} isOperator={role === 'operator'} onRestart={onRestart} />
          </Paper>
        </Stack>
      </Container>
    );
  }

  const game = gameOf(recording.opening);
  const sitting = { watching, recording, role, teamId, onRestart };
  return (
    <ShownView value={source.view}>
      {game && definitions ? (
        <WithRules sitting={sitting} game={game} definitions={definitions} />
      ) : (
        <PlainScreen sitting={sitting} />
      )}
    </ShownView>
  );
}

function WithRules({
  definitions,
  ...props
}: Readonly<{ sitting: Sitting; game: Game<RulesetId>; definitions: Definitions }>): ReactNode {
  const { rulesVersion, setup } = props.sitting.recording.opening;
  const ruleset = rulesOf(props.game, rulesVersion);
  const pinned = useMemo(
    () => ruleset && { ruleset, definitions, content: ruleset.contentFormat.compile(definitions) },
    [ruleset, definitions],
  );
  const nameOf = useMemo(() => namesIn(definitions), [definitions]);
  return (
    <PinnedRules value={pinned}>
      <Names value={nameOf}>
        <Sides value={setup.teams}>
          <BattleScreen {...props} />
        </Sides>
      </Names>
    </PinnedRules>
  );
}
