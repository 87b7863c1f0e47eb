import { SkaldError } from '@skald/client';
import type { BattleClient, BattleView, RulesetId } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { useParams, useSearchParams } from 'react-router';
import { useAccess } from '../access/credentials';
import type { Access } from '../access/credentials';
import { Sides } from '../board/teams';
import { Content, useDefinitions } from '../games/content';
import type { Game } from '../games/game';
import { Names, namesIn } from '../games/names';
import { tacticsGame } from '../games/tactics/tactics-game';
import { wargameGame } from '../games/wargame/wargame-game';
import { outlineOf } from '../plain/outline';
import { PlainScreen } from '../plain/plain-screen';
import { rulesOf } from '../replay/recording';
import { useRecording } from '../replay/use-recording';
import type { Progress } from '../replay/use-recording';
import { readBattle, ShownView } from '../secrets/views';
import { Failure, Loading } from '../shell/notices';
import { figure } from '../shell/wording';
import { BattleScreen } from './battle-screen';

const GAMES: { readonly [R in RulesetId]: Game<R> } = { tactics: tacticsGame, wargame: wargameGame };

export function BattlePage(): ReactNode {
  const { battleId = '' } = useParams();
  const access = useAccess(battleId);
  const wanted = useSearchParams()[0].get('view');
  const reading = useQuery({
    queryKey: ['battle', access.token, battleId, wanted],
    queryFn: ({ signal }) => readBattle(access, battleId, wanted, signal),
    gcTime: 0,
    staleTime: Infinity,
  });

  if (reading.isPending) return <Loading what="the battle" />;
  if (reading.isError) {
    return <Failure title="The battle did not load" error={reading.error} onRetry={reading.refetch} />;
  }
  const { battle, view } = reading.data;
  const { ruleset, rulesVersion } = view;
  const hasBoard = Object.hasOwn(GAMES, ruleset) && rulesOf(GAMES[ruleset], rulesVersion) !== undefined;
  const key = `${battleId} ${access.token ?? ''} ${view.view ?? ''}`;
  const props = { access, battle, ruleset, view };
  return (
    <ShownView key={key} value={view.view}>
      {hasBoard ? <WithBoard {...props} /> : <WithoutBoard {...props} />}
    </ShownView>
  );
}

interface Props<R extends RulesetId> {
  readonly access: Access;
  readonly battle: BattleClient<R>;
  readonly ruleset: R;
  readonly view: BattleView;
}

function WithBoard<R extends RulesetId>({ access, battle, ruleset, view }: Props<R>): ReactNode {
  const game: Game<R> = GAMES[ruleset];
  const feed = useRecording(battle, game, view.rulesVersion);
  const definitions = useDefinitions(access, view, game.contentKinds);
  const nameOf = useMemo(() => namesIn(definitions), [definitions]);
  return (
    whileCatchingUp(feed, view) ?? (
      <Content value={definitions}>
        <Names value={nameOf}>
          <Sides value={view.state.teams}>
            <BattleScreen {...feed} battle={battle} game={game} view={view} role={access.role} />
          </Sides>
        </Names>
      </Content>
    )
  );
}

function WithoutBoard({ access, battle, view }: Props<RulesetId>): ReactNode {
  const feed = useRecording(battle, outlineOf(view.rulesVersion), view.rulesVersion);
  return (
    whileCatchingUp(feed, view) ?? <PlainScreen {...feed} battle={battle} view={view} role={access.role} />
  );
}

function whileCatchingUp({ head, error }: Progress, { version }: BattleView): ReactNode {
  if (error && (head < version || (error instanceof SkaldError && error.status === 401))) {
    return <Failure title="The battle cannot be replayed" error={error} onRetry={() => location.reload()} />;
  }
  return head < version ? <Loading what={`event ${figure(head + 1)} of ${figure(version)}`} /> : undefined;
}
