import { SkaldError } from '@skald/client';
import type { BattleClient, BattleView, RulesetId } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useAccess } from '../access/credentials';
import type { Access } from '../access/credentials';
import type { Game } from '../games/game';
import { Names, useContentNames } from '../games/names';
import { tacticsGame } from '../games/tactics/tactics-game';
import { wargameGame } from '../games/wargame/wargame-game';
import { rulesOf } from '../replay/recording';
import { useRecording } from '../replay/use-recording';
import { Empty, Failure, Loading } from '../shell/notices';
import { figure } from '../shell/wording';
import { BattleScreen } from './battle-screen';

const GAMES: { readonly [R in RulesetId]: Game<R> } = { tactics: tacticsGame, wargame: wargameGame };

export function BattlePage(): ReactNode {
  const { battleId = '' } = useParams();
  const access = useAccess(battleId);
  const battle = useMemo(() => access.skald.battle(battleId), [access, battleId]);
  const view = useQuery({
    queryKey: ['battle', access.token, battleId],
    queryFn: ({ signal }) => battle.get({ signal }),
    gcTime: 0,
    staleTime: Infinity,
  });

  if (view.isPending) return <Loading what="the battle" />;
  if (view.isError) {
    return <Failure title="The battle did not load" error={view.error} onRetry={view.refetch} />;
  }
  const { ruleset, rulesVersion } = view.data;
  if (!Object.hasOwn(GAMES, ruleset)) {
    return <Empty title="No board for this battle">The viewer cannot draw the ruleset {ruleset}.</Empty>;
  }
  if (!rulesOf(GAMES[ruleset], rulesVersion)) {
    return (
      <Empty title="No board for this battle">
        This page lacks rules version {rulesVersion} of {ruleset}. If the server has just been upgraded,
        reload it.
      </Empty>
    );
  }
  return (
    <Recorded
      key={`${battleId} ${access.token ?? ''}`}
      access={access}
      battle={battle}
      ruleset={ruleset}
      view={view.data}
    />
  );
}

interface Props<R extends RulesetId> {
  readonly access: Access;
  readonly battle: BattleClient<R>;
  readonly ruleset: R;
  readonly view: BattleView;
}

function Recorded<R extends RulesetId>({ access, battle, ruleset, view }: Props<R>): ReactNode {
  const game: Game<R> = GAMES[ruleset];
  const feed = useRecording(battle, game, view.rulesVersion);
  const nameOf = useContentNames(access, view, game.namedKinds);
  const isCaughtUp = feed.head >= view.version;

  if (feed.error && (!isCaughtUp || (feed.error instanceof SkaldError && feed.error.status === 401))) {
    return (
      <Failure title="The battle cannot be replayed" error={feed.error} onRetry={() => location.reload()} />
    );
  }
  if (!isCaughtUp) return <Loading what={`event ${figure(feed.head + 1)} of ${figure(view.version)}`} />;
  return (
    <Names value={nameOf}>
      <BattleScreen {...feed} battle={battle} game={game} view={view} role={access.role} />
    </Names>
  );
}
