import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { figure, shortId } from '../shell/wording';

interface Props {
  readonly battleId: string;
  /** The event to open it at. */
  readonly version?: number;
  readonly title?: string | undefined;
}

export function BattleLink({ battleId, version, title }: Props): ReactNode {
  const name = `${title ?? 'Battle'} ${shortId(battleId)}`;
  return version === undefined ? (
    <Link to={`/battles/${battleId}`}>{name}</Link>
  ) : (
    <Link to={`/battles/${battleId}?version=${version}`}>
      {name}, event {figure(version)}
    </Link>
  );
}
